import importlib.util
from contextlib import ExitStack

import pytest

from desktop import Window, virtual_display
from headless import Headless
from minewire import Engine
from support import EXAMPLE, WatchedEngine, missing, require
from terminal import Terminal


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Return a data folder that does not exist yet, so that no test touches the real one."""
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
    """Yield a function that starts the game in a terminal of its own."""
    with ExitStack() as stack:
        yield lambda *arguments, **options: stack.enter_context(Terminal(*arguments, **options))


@pytest.fixture(scope="session")
def display(tmp_path_factory):
    require("Xvfb", "xdotool")
    if importlib.util.find_spec("_tkinter") is None:
        missing("this Python has no Tk")
    with virtual_display(tmp_path_factory.mktemp("display")) as display:
        yield display


@pytest.fixture
def window(display):
    """Yield a function that starts the game in a window."""
    with ExitStack() as stack:
        yield lambda *words, **options: stack.enter_context(Window(display, *words, **options))


@pytest.fixture(params=["terminal", "window"])
def frontend(request):
    """Run a test in curses, and then in the window. Both have `keys`, `paste` and `shows`."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def headless():
    """Yield a function that starts the game in this process, with nothing drawn."""
    with ExitStack() as stack:
        yield lambda *arguments: Headless(stack.enter_context(Engine()), *arguments)


@pytest.fixture
def on_layout(headless, tmp_path):
    def start(*rows):
        (tmp_path / "board").write_text("\n".join(rows))
        return headless("--board", tmp_path / "board")

    return start


@pytest.fixture
def two_games(engine, tmp_path):
    """Write an EVFS set of a win and a loss."""
    data = b"\0\0\0"
    for col in (2, 0):
        engine.new(layout=["*.."])
        engine.open(0, col)
        evf = engine.export("evf")
        data += b"game.evf\0" + len(evf).to_bytes(4, "big") + evf
    (tmp_path / "two.evfs").write_bytes(data)
    return tmp_path / "two.evfs"


@pytest.fixture
def slow_replay(tmp_path):
    """Write a loss of the worked example, in which the mouse wanders for 9 s before move 3."""
    events = ["0.00 lc (88 88)", "0.00 lr (88 88)", "1.00 lc (56 40)", "1.00 lr (56 40)"]
    events += ["4.00 mv (24 120)", "10.00 lc (56 88)", "10.00 lr (56 88)"]
    events += ["10.20 lc (72 8)", "10.20 lr (72 8)"]
    header = ["RawVF_Version: Rev6", "Width: 9", "Height: 9", "Mines: 10", "Mode: upk", "Board:"]
    board = EXAMPLE.read_text().replace(".", "0").split()
    (tmp_path / "slow.rawvf").write_text("\n".join([*header, *board, "Events:", *events, ""]))
    return tmp_path / "slow.rawvf"
