"""The protocol path: latency, throughput, and memory under load."""

from __future__ import annotations

import random
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from measure import (
    ENGINE,
    Piped,
    Row,
    line,
    median_seconds,
    medians,
    micro,
    milli,
    one_core,
    run_on,
    seconds,
)
from workloads import bot_games, million_moves

FLAG = line(cmd="flag", row=8, col=8)


def round_trip() -> Iterator[Row]:
    """At most 1.3× cat."""
    stockfish = "/usr/games/stockfish"
    with one_core(), Piped(ENGINE) as engine, Piped("cat") as cat, Piped(stockfish) as fish:
        engine.ask(line(cmd="new", preset="expert", seed=1))
        engine.ask(line(cmd="open", row=0, col=0))
        assert b'"ok":true' in engine.ask(FLAG)
        fish.output.readline()
        trips = [(engine, FLAG), (cat, FLAG), (fish, b"isready\n")]
        timers = (partial(median_seconds, 500, piped.ask, request) for piped, request in trips)
        ours, peer, chess = medians(300, *timers)
    result = f"{ours / peer:.2f}× (Stockfish's `isready`: {chess / peer:.2f}×)"
    yield Row("Round trip of a `flag`", micro(ours), f"`cat` {micro(peer)}", result)


def start() -> Iterator[Row]:
    """At most 1.5× cat."""

    def first_reply(program: str) -> float:
        started = time.perf_counter()
        with Piped(program) as piped:
            piped.ask(line(cmd="hello"))
            return time.perf_counter() - started

    with one_core():
        ours, peer = medians(500, partial(first_reply, ENGINE), partial(first_reply, "/bin/cat"))
    yield Row("Start to first reply", milli(ours), f"`cat` {milli(peer)}", f"{ours / peer:.2f}×")


def throughput() -> Iterator[Row]:
    """At least 2× as fast as jq."""
    with one_core(), tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "moves"
        path.write_bytes(b"".join(million_moves()))
        commands = [ENGINE], ["jq", "-c", "."]
        ours, peer = medians(7, *(partial(run_on, path, command) for command in commands))
    result = f"{peer / ours:.2f}× as fast"
    yield Row("A million pipelined moves", f"{ours:.2f} s", f"`jq -c .` {peer:.2f} s", result)


def flag_and_undo() -> Iterator[Row]:
    """At most 1.5× as long on the largest board as on a small one."""
    pairs = 500_000
    with one_core(), tempfile.TemporaryDirectory() as folder:
        # Dealing is timed alone too, and taken off.
        scripts = [undo_script(folder, side, count) for side in (1024, 9) for count in (pairs, 0)]
        times = medians(7, *(partial(run_on, path, [ENGINE]) for path in scripts))
    large, small = times[0] - times[1], times[2] - times[3]
    ours, peer = f"{large / pairs * 1e9:.0f} ns", f"on 9×9 {small / pairs * 1e9:.0f} ns"
    yield Row("`flag` and `undo` on 1,024×1,024", ours, peer, f"{large / small:.2f}×")


def undo_script(folder: str, side: int, pairs: int) -> Path:
    place = partial(random.Random(side).randrange, 1, side)
    begin = line(cmd="new", rows=side, cols=side, mines=side * side // 2, seed=1)
    moves = (line(cmd="flag", row=place(), col=place()) + line(cmd="undo") for _ in range(pairs))
    path = Path(folder) / f"{side}-{pairs}"
    path.write_bytes(begin + line(cmd="open", row=0, col=0) + b"".join(moves))
    return path


def flood() -> Iterator[Row]:
    """Ten times the cells take at most 12× the time and memory, and under 150 MiB."""
    memory = {}

    def flood_once(rows: int, cols: int) -> float:
        with Piped(ENGINE) as engine:
            engine.ask(line(cmd="new", rows=rows, cols=cols, mines=1, seed=1))
            taken = seconds(send_ahead, engine, [line(cmd="open", row=0, col=0)], 1)
            memory[rows] = engine.memory("VmHWM")
            return taken

    large, small = medians(21, partial(flood_once, 1000, 1000), partial(flood_once, 250, 400))
    work, peer, most, less = "Flooding a million cells", "100,000 cells", memory[1000], memory[250]
    yield Row(f"{work}: time", milli(large), f"{peer} {milli(small)}", f"{large / small:.1f}×")
    yield Row(f"{work}: memory", f"{most:.1f} MiB", f"{peer} {less:.1f} MiB", f"{most / less:.1f}×")


def send_ahead(engine: Piped, requests: Iterable[bytes], count: int) -> None:
    """Sends that many requests from another thread, and drops their replies."""

    def send() -> None:
        engine.input.writelines(requests)
        engine.input.flush()

    sender = threading.Thread(target=send)
    sender.start()
    while count:
        replies = engine.output.read1(1 << 16)  # type: ignore[attr-defined]
        assert replies, "the engine ended"
        count -= replies.count(b"\n")
    sender.join()


def many_games() -> Iterator[Row]:
    """Under 100 MiB."""
    halves = [[request for request, _ in game[: len(game) // 2]] for game in bot_games(20)]
    requests = [line(**request, game=str(k)) for k in range(10_000) for request in halves[k % 20]]
    with Piped(ENGINE) as engine:
        send_ahead(engine, requests, len(requests))
        held = f"{engine.memory('VmHWM'):.1f} MiB"
    yield Row("10,000 expert games, each half played", held)


def long_run() -> Iterator[Row]:
    """Memory does not grow."""
    moves, held = million_moves(), []
    with Piped(ENGINE) as engine:
        for _ in range(10):
            send_ahead(engine, moves, len(moves))
            held.append(engine.memory("VmRSS"))
    ours, peer = f"{held[-1]:.2f} MiB", f"after one million {held[0]:.2f} MiB"
    yield Row("Memory after ten million requests", ours, peer, f"{held[-1] / held[0]:.2f}×")


def leaks() -> Iterator[Row]:
    """None."""
    others = [line(cmd=cmd) for cmd in ("hint", "analyze", "save", "undo", "review", "restart")]
    requests = b"".join(million_moves()[:5000] + others)
    command = ["valgrind", "--leak-check=full", ENGINE]
    report = subprocess.run(
        command, input=requests, capture_output=True, check=True
    ).stderr.decode()
    assert re.search(r"heap usage: [1-9]", report), "valgrind saw no allocation"
    lost = re.findall(r"(?:definitely|indirectly|possibly) lost: ([\d,]+)", report)
    total = sum(int(amount.replace(",", "")) for amount in lost)
    yield Row("Lost under valgrind, 5,000 requests", f"{total} bytes")


BENCHMARKS = [round_trip, start, throughput, flag_and_undo, flood, many_games, long_run, leaks]
