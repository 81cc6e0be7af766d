"""minewire-play: three frontends that draw what the engine says and decide nothing.

Each layer uses only those before it:

- `errors` and `version`: what reaches the player as one line, and the release's number.
- `model`: a mirror of the engine's game, its results, hints and statistics, and their wording.
- `storage`: the player's files and the history of games.
- `session`: the game being played, and what is stored when it changes, ends or is replaced.
- `interactive`: the parts of a mode: its cursor, menus, dialogs, hints and read-only `Scene`.
- `modes`: what keys and buttons do in the game, the viewer, the lists, analysis and practice.
- `controller`: the one object that the curses and window frontends talk to.
- `text_ui`, `curses_ui`, `window_ui`: input and drawing.
- `cli`: the command line.
"""
