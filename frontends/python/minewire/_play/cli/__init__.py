"""The command line: its arguments, the first game, and the choice of frontend."""
