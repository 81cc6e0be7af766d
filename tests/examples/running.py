"""These helpers run programs for the examples' tests."""

import json
import os
import subprocess

import pytest

from support import PATIENCE, ROOT

EXAMPLES = ROOT / "frontends" / "examples"
LARGEST_SEED = 2**53 - 1

# This mark keeps the TypeScript tests on one worker, so that the example is built once.
ONE_BUILD = pytest.mark.xdist_group("typescript")


def for_examples(*names):
    """Run the test for each named example, with its command as the fixture `example`."""
    cases = [pytest.param(name, marks=[ONE_BUILD] * (name == "typescript")) for name in names]
    return pytest.mark.parametrize("example", cases, indirect=True)


def run(command, *arguments, **options):
    words = [str(word) for word in (*command, *arguments)]
    return subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE, **options)


def output(command, *arguments, **options):
    """Return the lines printed by a run that must succeed with nothing on stderr."""
    finished = run(command, *arguments, **options)
    assert (finished.returncode, finished.stderr) == (0, "")
    return finished.stdout.splitlines()


def error_line(command, *arguments):
    """Return the one line printed by a run that must fail."""
    finished = run(command, *arguments)
    assert (finished.returncode, finished.stdout) == (1, ""), finished.stderr
    assert len(finished.stderr.splitlines()) == 1, finished.stderr
    return finished.stderr


def selfplay_wins(preset, seed, games):
    """Ask the engine how many games its hints win, since that may change between releases."""
    arguments = ["selfplay", "--json", "--preset", preset, "--seed", seed, "--games", games]
    (line,) = output([os.environ["MINEWIRE_ENGINE"]], *arguments)
    return json.loads(line)["wins"]
