"""What the frontends' tests share."""

import json
import os
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from minewire._play.storage.history import History

ROOT = Path(__file__).resolve().parents[2]
ENGINE = os.environ.setdefault("MINEWIRE_ENGINE", str(ROOT / "target" / "release" / "minewire"))
PLAY = [sys.executable, "-W", "error::DeprecationWarning", str(ROOT / "frontends" / "play")]
PATIENCE = 60

FIXTURES = ROOT / "tests" / "fixtures" / "frontends"
REPLAYS = ROOT / "tests" / "fixtures" / "replays"
REVIEWS = ROOT / "tests" / "fixtures" / "review"
EXAMPLE = ROOT / "tests" / "fixtures" / "worked-example.txt"
EXAMPLE_OPENS = [(0, 0), (8, 0), (5, 5)]
EXAMPLE_AFTER_OPENS = [
    "1####1000",
    "#####2000",
    "#####1000",
    "####31000",
    "####20000",
    "####20000",
    "####10000",
    "###210000",
    "1##100000",
]
# These opens win the example: one that floods, and then each safe cell that the flood leaves.
EXAMPLE_WIN = [(5, 5), (0, 0), (8, 0)] + [
    (row, col)
    for row, line in enumerate(EXAMPLE.read_text().split())
    for col, cell in enumerate(line)
    if cell == "." and EXAMPLE_AFTER_OPENS[row][col] == "#"
]
# With all cells but one mined, the first open wins, whatever the seed.
INSTANT_WIN = ["-r", "3", "-c", "3", "-m", "8"]
ESCAPE_ATTACK = "\x1b]0;owned\x07"


def require(*tools):
    """Skip the test if a tool is missing, except in CI, which must run everything."""
    for tool in tools:
        if shutil.which(tool) is None:
            missing(f"{tool} is not installed")


def missing(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def succeed(*command, cwd=None, env=None):
    """Run a tool, such as a compiler or an installer, that must not fail. Return its output."""
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=1800)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def npm_install(project):
    require("node", "npm")
    install = ["npm", "ci", "--ignore-scripts"]
    installed = subprocess.run(install, cwd=project, capture_output=True, text=True)
    if installed.returncode != 0:
        missing(f"npm could not install the packages of {project.name}:\n{installed.stderr}")


def wait_until(condition, describe=lambda: "", between=lambda: time.sleep(0.02)):
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting\n{describe()}"
        between()
    return value


def run_play(*arguments, answers=(), command=PLAY, **options):
    return subprocess.run(
        [*command, *map(str, arguments)],
        input="".join(f"{answer}\n" for answer in answers),
        capture_output=True,
        text=True,
        errors="surrogateescape",
        timeout=PATIENCE,
        **options,
    )


def stored_games(home):
    """Return the records in the history, newest first."""
    return History(home / "history.sqlite", pytest.fail).records()


def opens(cells):
    return [f"open {row} {col}" for row, col in cells]


def fill_the_disk():
    """Simulate a full disk, as a `preexec_fn`: a file can be made, but holds only 16 bytes."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))


def process_state(pid):
    """Return the state that `ps` gives: T for stopped, Z for a zombie, and "" if it is gone."""
    listing = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return listing.stdout.strip()[:1]


def wait_until_gone(pid):
    wait_until(lambda: process_state(pid) in ("", "Z"), lambda: f"process {pid} is an orphan")


class WatchedEngine:
    """This runs the real engine, so that a test can learn its process ID and what it was sent."""

    def __init__(self, folder):
        self._pid_file = folder / "engine.pid"
        self.transcript = folder / "engine.transcript"

    def arguments(self, *engine_arguments):
        script = f'echo $$ > {shlex.quote(str(self._pid_file))}; exec "$@"'
        engine = [os.environ["MINEWIRE_ENGINE"], "--record", str(self.transcript)]
        return ["--engine", shlex.join(["sh", "-c", script, "sh", *engine, *engine_arguments])]

    @property
    def pid(self):
        return int(self._pid_file.read_text())

    @contextmanager
    def stopped(self):
        """Stop the engine's process for a while, to stand for a very slow engine."""
        os.kill(self.pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(self.pid, signal.SIGCONT)

    def requests(self):
        """Wait for the engine to end, and return every request that it was sent."""
        wait_until_gone(self.pid)
        lines = self.transcript.read_text().splitlines()
        return [json.loads(line[2:]) for line in lines if line.startswith("> ")]

    def moves(self):
        """Wait for the engine to end, and return the opens, flags and chords that were tried."""
        moves = (one for one in self.requests() if "row" in one and "lenient" not in one)
        return [(one["cmd"], one["row"], one["col"]) for one in moves]
