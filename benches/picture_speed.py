"""Reading a screenshot."""

from __future__ import annotations

import base64
import json
from collections.abc import Iterator

from measure import ENGINE, ROOT, Piped, Row, line, median_seconds, milli, one_core

PICTURE = ROOT / "benches" / "picture.png"
ROUNDS = 21


def screenshot() -> Iterator[Row]:
    """A 1920×1080 screenshot in under 150 ms."""
    data = base64.b64encode(PICTURE.read_bytes()).decode()
    request = line(cmd="inspect", data=data, encoding="base64")
    with one_core(), Piped(ENGINE) as engine:
        reply = json.loads(engine.ask(request))
        assert (reply["rows"], reply["cols"], reply["doubtful"]) == (16, 30, []), reply
        time = median_seconds(ROUNDS, engine.ask, request)
    yield Row("`inspect` of a 1920×1080 PNG of an expert game", milli(time))


BENCHMARKS = [screenshot]
