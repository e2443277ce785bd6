"""The commands of `yardzee`. Each is a function of its name that returns the exit status."""
