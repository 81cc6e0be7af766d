"""Windows, macOS and Tk 9, from their documented behaviour."""

import sys
from types import SimpleNamespace

import pytest

from minewire._play.cli.arguments import split_command
from support import ROOT, missing, run_play

WITHOUT_UNIX_SIGNALS = f"""
import signal, sys
del signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP, signal.SIGWINCH, signal.SIGCONT
sys.path.insert(0, {str(ROOT / "frontends" / "python")!r})
from minewire._play.cli.main import main
sys.exit(main())
"""
CONTROL = 4


@pytest.fixture
def inputs():
    try:
        from minewire._play.window_ui import inputs
    except ImportError:
        missing("this Python has no Tk")
    return inputs


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r"C:\tools\minewire.exe", [r"C:\tools\minewire.exe"]),
        ("win32", r'"C:\My Tools\m.exe" C:\O' + "'Neil#1", [r"C:\My Tools\m.exe", "C:\\O'Neil#1"]),
        ("linux", r"my\ engine 'a b' #1", ["my engine", "a b", "#1"]),
    ],
)
def test_the_engines_command_is_split_as_the_system_would(platform, command, words):
    assert split_command(command, platform) == words


def test_with_curses_but_no_unix_signals_the_game_is_text(terminal):
    command = [sys.executable, "-c", WITHOUT_UNIX_SIGNALS]
    terminal(command=command).see("Flag(1) or Open(2):")
    assert "try --ui text" in run_play("--ui", "curses", command=command).stderr


@pytest.mark.parametrize(
    ("system", "version", "number", "state", "button"),
    [
        ("aqua", 8.6, 1, CONTROL, "right"),
        ("aqua", 9.0, 1, CONTROL, "right"),
        ("x11", 8.6, 1, CONTROL, "left"),
        ("aqua", 8.6, 2, 0, "right"),
        ("aqua", 9.0, 2, 0, "middle"),
        ("aqua", 9.0, 3, 0, "right"),
    ],
)
def test_which_button_flags(inputs, system, version, number, state, button):
    assert inputs.button(SimpleNamespace(num=number, state=state), system, version) == button


def test_a_touchpads_pixels_add_up_to_cells(inputs):
    def packed(x, y):
        return x << 16 | y & 0xFFFF

    touchpad = inputs.Touchpad()
    assert [touchpad.step(packed(0, -20)) for _ in range(3)] == [(0, 0), (1, 0), (1, 0)]
    assert touchpad.step(packed(-65, 31)) == (-1, 2)
