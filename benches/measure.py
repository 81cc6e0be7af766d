"""What the benchmarks share: a plain pipe client, timers and the table's rows."""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
ENGINE = os.environ.get("MINEWIRE_ENGINE", str(ROOT / "target" / "release" / "minewire"))


class Row(NamedTuple):
    work: str
    ours: str
    peer: str = ""
    result: str = ""


Benchmark = Callable[[], Iterator[Row]]
"""Its docstring gives its goal."""


def line(**fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


class Piped:
    """A program that answers each line with a line."""

    def __init__(self, *command: str) -> None:
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self.input, self.output = self._process.stdin, self._process.stdout

    def __enter__(self) -> Piped:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def ask(self, request: bytes) -> bytes:
        self.input.write(request)
        self.input.flush()
        return self.output.readline()

    def memory(self, kind: str) -> float:
        """In MiB: `VmRSS` is the memory that it holds now, and `VmHWM` the most it has held."""
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(status.split(f"{kind}:")[1].split()[0]) / 1024


def seconds(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def medians(rounds: int, *timers: Callable[[], float]) -> list[float]:
    """Each timer's median. They take turns, so that a slow moment falls on all alike."""
    times = [[timer() for timer in timers] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times)]


def median_seconds(rounds: int, work: Callable[..., object], *arguments: object) -> float:
    return statistics.median(seconds(work, *arguments) for _ in range(rounds))


def run_on(path: Path, command: Sequence[str]) -> float:
    """The seconds that a command takes with a file as its input and its output thrown away."""
    with path.open("rb") as requests:
        return seconds(
            lambda: subprocess.run(command, stdin=requests, stdout=subprocess.DEVNULL, check=True)
        )


@contextmanager
def one_core() -> Iterator[None]:
    """Pins this process, and those that it starts, to one core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def micro(time: float) -> str:
    return f"{time * 1e6:,.1f} µs"


def milli(time: float) -> str:
    return f"{time * 1e3:,.2f} ms"
