from contextlib import ExitStack

import pytest

from minewire import Engine
from support import WatchedEngine
from terminal import Terminal


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The data folder, which does not exist yet. No test touches the real one."""
    monkeypatch.setenv("MINEWIRE_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "LINES", "COLUMNS", "DISPLAY", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def engine():
    with Engine() as engine:
        yield engine


@pytest.fixture
def watched(tmp_path):
    return WatchedEngine(tmp_path)


@pytest.fixture
def terminal():
    """Starts the game in a terminal of its own."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Terminal(*arguments, **options))
