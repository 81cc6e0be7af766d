"""minewire-play: three frontends that draw what the engine says and decide nothing.

Each layer uses only those before it:

- `shared`: the mirror of the engine's game, the player's files, and the words for results.
- `interactive`: what keys, buttons and menus do, with no drawing.
- `text_ui`, `curses_ui`, `window_ui`: input and drawing.
- `arguments` and `main`: the command line.
"""
