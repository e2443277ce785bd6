"""The commands of `yardzee`, one to a file.

A command has `declare(parser)`, which adds its arguments, and `run(arguments)`, which returns the exit
status. A line in `kiosk.cli.COMMANDS` offers it.
"""
