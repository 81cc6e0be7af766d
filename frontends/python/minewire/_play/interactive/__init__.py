"""What the curses and window frontends share: all but input and drawing."""
