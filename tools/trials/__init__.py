"""Trials on systems that are built for the purpose. They take minutes, and need root."""
