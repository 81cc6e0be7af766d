"""A client for minewire, the headless Minesweeper engine.

>>> from minewire import Engine
>>> with Engine() as engine:
...     snapshot = engine.new(layout=["*..", "...", "..*"])
...     engine.open(0, 1)["changed"]
[{'row': 0, 'col': 1, 'cell': '1'}]

The shapes of the replies are in `minewire.wire`.
"""

from ._client.engine import Engine
from ._client.errors import (
    EngineDiedError,
    EngineError,
    EngineMissingError,
    EngineTimeoutError,
    RequestError,
)

__all__ = [
    "Engine",
    "EngineDiedError",
    "EngineError",
    "EngineMissingError",
    "EngineTimeoutError",
    "RequestError",
]
