"""The player's files: options, best times, the saved game and the history."""
