"""Every stated limit is reached, then passed by one, in bounded memory."""

import json
import sys

import pytest
from piping import MIB, Piped, line

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's RLIMIT_AS")


@pytest.fixture(scope="module")
def limits():
    with Piped() as engine:
        return engine.ask(cmd="hello")["limits"]


def assert_past(reply, limit):
    assert reply["error"]["code"] == "too_large"
    assert str(limit) in reply["error"]["message"]


def test_sides(limits):
    with Piped(memory=64 * MIB) as engine:
        rows, cols = limits["rows"], limits["cols"]
        assert engine.ask(cmd="new", layout=["." * cols] * rows)["ok"]
        assert_past(engine.ask(cmd="new", rows=rows + 1, cols=1, mines=0), rows)
        assert_past(engine.ask(cmd="new", rows=1, cols=cols + 1, mines=0), cols)
        assert_past(engine.ask(cmd="new", layout=["."] * (rows + 1)), rows)
        assert_past(engine.ask(cmd="analyze", board=["#" * (cols + 1)], mines=0), cols)
        assert engine.ask(cmd="state")["rows"] == rows


@pytest.mark.parametrize("field", ["id", "game"])
def test_names_are_measured_in_bytes(limits, field):
    longest = "é" * (limits["name_bytes"] // 2)
    with Piped(memory=64 * MIB) as engine:
        assert engine.ask(cmd="new", **{field: longest})["ok"]
        assert_past(engine.ask(cmd="new", **{field: longest + "e"}), limits["name_bytes"])


def test_lines(limits):
    longest = b'{"cmd":"state"}'.ljust(limits["line_bytes"])
    with Piped(memory=128 * MIB) as engine:
        engine.ask(cmd="new")
        for chunks in [[longest, b" \n"], [longest] * 10 + [b"\n"]]:
            engine.send(*chunks)
            assert_past(engine.reply(), limits["line_bytes"])
        engine.send(longest, b"\r\n")
        assert engine.reply()["status"] == "ready"


@pytest.mark.parametrize(
    ("start", "filling", "end"),
    [
        (b'{"cmd":"new","layout":', b"[", b""),
        (b'{"cmd":"new","layout":[', b'"",', b'""]}'),
        (b'{"cmd":"new",', b'"":0,', b'"":0}'),
        (b'{"cmd":"new","seed":', b"9", b"}"),
        (b'{"cmd":"load","save":{', b'"":0,', b'"format":1}}'),
        (b'{"cmd":"import","data":"', b".\\n", b'"}'),
        (b'{"cmd":"import","data":"', b"1", b'"}'),
        (b'{"cmd":"import","data":"9x9:', b"a\\n", b'"}'),
        (b'{"cmd":"import","data":"9x9x9\\n', b"H\\n", b'"}'),
    ],
)
def test_a_full_line_of_junk_is_one_error(limits, start, filling, end):
    with Piped(memory=256 * MIB) as engine:
        engine.ask(cmd="new")
        engine.send(start, filling * ((limits["line_bytes"] - 99) // len(filling)), end, b"\n")
        assert len(engine.reply()["error"]["message"]) < 300
        assert engine.ask(cmd="state")["ok"]


def test_games(limits):
    with Piped(memory=256 * MIB) as engine:
        engine.accept_all([line(cmd="new", game=str(k)) for k in range(limits["games"])])
        assert_past(engine.ask(cmd="new", game="more"), limits["games"])
        assert engine.ask(cmd="new", game="0")["ok"]
        assert engine.ask(cmd="close", game="0")["ok"]
        assert engine.ask(cmd="new", game="more")["ok"]


def test_cells(limits):
    largest = {"cmd": "new", "rows": 1024, "cols": 1024, "mines": 1}
    with Piped(memory=256 * MIB) as engine:
        engine.accept_all(
            [line(**largest, game=str(k)) for k in range(limits["total_cells"] // MIB)]
        )
        assert_past(engine.ask(cmd="new", layout=["."]), limits["total_cells"])
        assert engine.ask(cmd="close", game="0")["ok"]
        assert engine.ask(**largest)["ok"]


def test_moves_and_the_largest_save(limits):
    flag = {"cmd": "flag", "row": 1023, "col": 1023}
    # Long pauses and far cells take the most bytes that a move can.
    with Piped("--clock-step", 2**53 // limits["moves"], memory=768 * MIB) as engine:
        engine.ask(cmd="new", rows=1024, cols=1024, mines=500_000)
        engine.ask(cmd="open", row=0, col=0)
        engine.accept_all([line(**flag)] * (limits["moves"] - 1))
        assert_past(engine.ask(**flag), limits["moves"])
        save = engine.ask(cmd="save")["save"]
        assert len(json.dumps(save)) < 24 * MIB

        whole, rest = divmod(limits["total_moves"], limits["moves"])
        engine.accept_all([line(cmd="load", save=save, game=str(k)) for k in range(1, whole)])
        engine.ask(cmd="new", game="rest")
        one_more = {"cmd": "flag", "row": 0, "col": 0, "game": "rest"}
        engine.accept_all([line(**one_more)] * rest)
        assert_past(engine.ask(**one_more), limits["total_moves"])
        assert_past(engine.ask(cmd="load", save=save, game="more"), limits["total_moves"])
        assert engine.ask(cmd="undo")["ok"]
        assert engine.ask(**one_more)["ok"]


@pytest.mark.parametrize("side", [21, 1023])
def test_the_budget(limits, side):
    lattice = ["".join("3" if r & c & 1 else "#" for c in range(side)) for r in range(side)]
    with Piped(memory=1024 * MIB) as engine:
        fields = {"board": lattice, "mines": side * side * 9 // 32, "budget": limits["budget"] + 1}
        assert engine.ask(cmd="hint", **fields)["exact"] is False


def test_a_recording_of_the_longest_replies_is_checked_in_bounded_memory(tmp_path):
    recording = tmp_path / "floods.txt"
    flood = [line(cmd="new", rows=1024, cols=1024, mines=1, seed=1), line(cmd="open", row=0, col=0)]
    with Piped("--record", recording) as engine:
        engine.accept_all(flood * 2)
    assert recording.stat().st_size > 60 * MIB
    with Piped("transcript", "check", recording, memory=384 * MIB) as check:
        assert check.ending() == (0, "")
        assert check.stdout.read() == b"1 passed, 0 failed\n"
