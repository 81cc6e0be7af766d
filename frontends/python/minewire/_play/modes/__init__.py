"""What can be on screen, such as the game or the viewer, and the ways from one to another."""
