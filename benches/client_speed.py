"""What the Python client adds to a call."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import partial

from measure import ENGINE, Piped, Row, median_seconds, medians, micro, one_core
from minewire import Engine


def call() -> Iterator[Row]:
    """At most 1.5× a bare loop that writes a line of JSON, reads one and parses it."""
    with one_core(), Engine([ENGINE]) as client, Piped(ENGINE) as piped:

        def bare_flag(row: int, col: int) -> object:
            piped.input.write(json.dumps({"cmd": "flag", "row": row, "col": col}).encode() + b"\n")
            piped.input.flush()
            return json.loads(piped.output.readline())

        client.new("expert")
        piped.ask(b'{"cmd":"new","preset":"expert"}\n')
        assert client.flag(8, 8) == bare_flag(8, 8)
        timers = (partial(median_seconds, 500, flag, 8, 8) for flag in (client.flag, bare_flag))
        ours, bare = medians(100, *timers)
    peer = f"`write`, `readline` and `json` {micro(bare)}"
    yield Row("A `flag` through the Python client", micro(ours), peer, f"{ours / bare:.2f}×")


BENCHMARKS = [call]
