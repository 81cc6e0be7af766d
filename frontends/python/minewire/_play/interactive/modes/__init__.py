"""What can be on screen: the game, the viewer, the history, statistics and the analysis board."""
