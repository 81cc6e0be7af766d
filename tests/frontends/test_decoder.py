"""Bytes from a terminal, whole and in pieces."""

import random

import pytest

from minewire._play.curses_ui.decoder import Decoder, Mouse, Paste, Wheel
from support import FIXTURES

CASES = [
    (b"f \r\t\x7f", ["f", " ", "enter", "tab", "backspace"]),
    (b"\x1b[A\x1bOB\x1b[5~\x1b[[A\x1b[21~", ["up", "down", "pageup", "f1", "f10"]),
    (b"\x1b", ["escape"]),
    (b"\x1b\x1b[C", ["escape", "right"]),
    (b"\x1bg", ["alt-g"]),
    (b"\x1b[<0;1;1M\x1b[<0;300;2m", [Mouse("press", 0, 0, "left"), Mouse("release", 1, 299)]),
    (b"\x1b[<2;5;6M\x1b[<1;5;6M", [Mouse("press", 5, 4, "right"), Mouse("press", 5, 4, "middle")]),
    (b"\x1b[<16;1;1M", [Mouse("press", 0, 0, "left")]),
    (b"\x1b[<32;7;8M", [Mouse("drag", 7, 6)]),
    (b"\x1b[<64;1;1M\x1b[<69;1;1M", [Wheel(-1, 0), Wheel(0, 1)]),
    (b'\x1b[M"\xff!\x1b[M#q!', [Mouse("press", 0, 222, "right"), Mouse("release", 0, 80)]),
    ((FIXTURES / "mouse-tilt.bin").read_bytes(), [Wheel(0, 1)]),
    ((FIXTURES / "mouse-negative.bin").read_bytes(), [Mouse("drag", 4, -4)]),
    (b"\x1b[<0;3;-1m\x1b[<0;1234567;-1m", [Mouse("release", -2, 2)]),
    ("é☃".encode(), ["é", "☃"]),
    (b"\x1b[200~n\r\x1b[A\xc3\xa9\x1b[201~f", [Paste("n\r\x1b[Aé"), "f"]),
    # What means nothing here must not fall apart into keys that do.
    (b"\x1b[1;5A\x1b[15~\x1b[<128;1;1M\x1b[?1;2c" + "\u202e".encode(), []),
    (b"\x1b[<0;12", []),
]


def decode(pieces):
    decoder = Decoder()
    return [event for piece in pieces for event in decoder.feed(piece)] + decoder.flush()


@pytest.mark.parametrize(("data", "events"), CASES)
def test_decoding(data, events):
    assert decode([data]) == events
    assert decode(bytes([byte]) for byte in data) == events


def test_noise_does_not_disturb_what_follows_it():
    source = random.Random(1)
    for _ in range(2000):
        noise = bytes(source.choices(b"\x1b\x1b[[<<MmO;;0123~\x00\xff", k=12))
        assert decode([noise, b"xxxx\x1b[A"])[-1] == "up"
