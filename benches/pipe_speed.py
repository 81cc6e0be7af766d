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

from measure import ENGINE, Piped, Row, line, medians, micro, milli, one_core, run_on, seconds
from workloads import bot_games, million_moves

FLAG = line(cmd="flag", row=8, col=8)


def rows() -> Iterator[Row]:
    moves = million_moves()
    with one_core(), tempfile.TemporaryDirectory() as folder:
        yield round_trip()
        yield start()
        yield throughput(moves, Path(folder))
        yield flag_and_undo(Path(folder))
    yield from flood()
    yield many_games()
    yield long_run(moves)
    yield leaks(moves)


def round_trip() -> Row:
    with Piped(ENGINE) as engine, Piped("cat") as cat, Piped("/usr/games/stockfish") as fish:
        engine.ask(line(cmd="new", preset="expert", seed=1))
        engine.ask(line(cmd="open", row=0, col=0))
        assert b'"ok":true' in engine.ask(FLAG)
        fish.output.readline()
        trips = [(engine, FLAG), (cat, FLAG), (fish, b"isready\n")]
        ours, peer, chess = medians(300, *(partial(median_trip, *trip) for trip in trips))
    result = f"{ours / peer:.2f}× (Stockfish's `isready`: {chess / peer:.2f}×)"
    return Row("Round trip of a `flag`", micro(ours), f"`cat` {micro(peer)}", result, "≤ 1.2×")


def median_trip(program: Piped, request: bytes) -> float:
    return medians(500, partial(seconds, program.ask, request))[0]


def start() -> Row:
    def first_reply(program: str) -> float:
        started = time.perf_counter()
        with Piped(program) as piped:
            piped.ask(line(cmd="hello"))
            return time.perf_counter() - started

    ours, peer = medians(500, partial(first_reply, ENGINE), partial(first_reply, "/bin/cat"))
    return Row(
        "Start to first reply", milli(ours), f"`cat` {milli(peer)}", f"{ours / peer:.2f}×", "≤ 1.5×"
    )


def throughput(moves: list[bytes], folder: Path) -> Row:
    path = folder / "moves"
    path.write_bytes(b"".join(moves))
    ours, peer = medians(
        5, partial(run_on, path, [ENGINE]), partial(run_on, path, ["jq", "-c", "."])
    )
    result = f"{peer / ours:.2f}× as fast"
    return Row(
        "A million pipelined moves", f"{ours:.2f} s", f"`jq -c .` {peer:.2f} s", result, "≥ 3×"
    )


def flag_and_undo(folder: Path) -> Row:
    pairs = 500_000

    def script(side: int, pairs: int) -> Path:
        place = partial(random.Random(side).randrange, 1, side)
        begin = line(cmd="new", rows=side, cols=side, mines=side * side // 2, seed=1)
        moves = (
            line(cmd="flag", row=place(), col=place()) + line(cmd="undo") for _ in range(pairs)
        )
        path = folder / f"{side}-{pairs}"
        path.write_bytes(begin + line(cmd="open", row=0, col=0) + b"".join(moves))
        return path

    # Dealing is timed alone too, and taken off.
    scripts = [script(side, count) for side in (1024, 9) for count in (pairs, 0)]
    times = medians(11, *(partial(run_on, path, [ENGINE]) for path in scripts))
    large, small = times[0] - times[1], times[2] - times[3]
    ours, peer = f"{large / pairs * 1e9:.0f} ns", f"on 9×9 {small / pairs * 1e9:.0f} ns"
    return Row("`flag` and `undo` on 1,024×1,024", ours, peer, f"{large / small:.2f}×", "≤ 1.5×")


def flood() -> Iterator[Row]:
    memory = {}

    def flood_once(rows: int, cols: int) -> float:
        with Piped(ENGINE) as engine:
            engine.ask(line(cmd="new", rows=rows, cols=cols, mines=1, seed=1))
            taken = seconds(send_ahead, engine, [line(cmd="open", row=0, col=0)], 1)
            memory[rows] = engine.memory("VmHWM")
            return taken

    large, small = medians(21, partial(flood_once, 1000, 1000), partial(flood_once, 250, 400))
    work, most, less = "Flooding a million cells", memory[1000], memory[250]
    yield Row(
        f"{work}: time",
        milli(large),
        f"100,000 cells {milli(small)}",
        f"{large / small:.1f}×",
        "≤ 12×",
    )
    peer, goal = f"100,000 cells {less:.1f} MiB", "≤ 12×, < 150 MiB"
    yield Row(f"{work}: memory", f"{most:.1f} MiB", peer, f"{most / less:.1f}×", goal)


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


def many_games() -> Row:
    halves = [[request for request, _ in game[: len(game) // 2]] for game in bot_games(20)]
    requests = [line(**request, game=str(k)) for k in range(10_000) for request in halves[k % 20]]
    with Piped(ENGINE) as engine:
        send_ahead(engine, requests, len(requests))
        held = f"{engine.memory('VmHWM'):.1f} MiB"
    return Row("10,000 expert games, each half played", held, "", "", "< 100 MiB")


def long_run(moves: list[bytes]) -> Row:
    held = []
    with Piped(ENGINE) as engine:
        for _ in range(10):
            send_ahead(engine, moves, len(moves))
            held.append(engine.memory("VmRSS"))
    ours, peer = f"{held[-1]:.2f} MiB", f"after one million {held[0]:.2f} MiB"
    return Row(
        "Memory after ten million requests", ours, peer, f"{held[-1] / held[0]:.2f}×", "flat"
    )


def leaks(moves: list[bytes]) -> Row:
    thinking = [line(cmd=cmd) for cmd in ("hint", "analyze", "save", "undo", "review", "restart")]
    requests = b"".join(moves[:5000] + thinking)
    command = ["valgrind", "--leak-check=full", ENGINE]
    report = subprocess.run(
        command, input=requests, capture_output=True, check=True
    ).stderr.decode()
    assert re.search(r"heap usage: [1-9]", report), "valgrind saw no allocation"
    lost = re.findall(r"(?:definitely|indirectly|possibly) lost: ([\d,]+)", report)
    total = sum(int(amount.replace(",", "")) for amount in lost)
    return Row("Lost under valgrind, 5,000 requests", f"{total} bytes", "", "", "none")
