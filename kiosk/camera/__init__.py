"""Capture and reading, in a process that can be killed and started again."""
