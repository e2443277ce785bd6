"""A second reader, which knows only top faces. It is asked about a throw when the cube reader is in doubt."""
