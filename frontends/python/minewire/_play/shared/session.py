"""All that a frontend is handed."""

from __future__ import annotations

from dataclasses import dataclass

from .best_times import BestTimes
from .game import Game, Setup
from .options import Options
from .saved_game import SavedGame


@dataclass
class Session:
    game: Game
    setup: Setup
    """What the next new game will be."""
    options: Options
    best_times: BestTimes
    saved_game: SavedGame
