"""Settings for the whole run."""

import compileall
import os
from pathlib import Path

import pytest


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a screen or a timer, so one more worker keeps the cores busy."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(scope="session", autouse=True)
def bytecode():
    """The game is started hundreds of times, and compiling it is most of a start.

    It is compiled here, because a game on a simulated full disk would cut its bytecode short.
    """
    compileall.compile_dir(Path(__file__).parents[1] / "frontends" / "python", quiet=1)
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"


@pytest.fixture(scope="session", autouse=True)
def quick_npm():
    """npm asks the registry only for what it lacks, also when a package's own script runs it."""
    settings = {"prefer_offline": "true", "audit": "false", "update_notifier": "false"}
    os.environ.update({f"npm_config_{name}": value for name, value in settings.items()})


def pytest_configure(config):
    """Whatever a later Python will refuse in this package fails now."""
    for category in ("DeprecationWarning", "PendingDeprecationWarning"):
        config.addinivalue_line("filterwarnings", f"error::{category}:minewire")
