"""Builds the npm package where it lies, once for a whole run of the tests."""

import fcntl
import functools
import os
import shutil
import subprocess
from pathlib import Path

from support import ROOT, missing, require

PACKAGE = ROOT / "frontends" / "javascript"
TARGET = "wasm32-unknown-unknown"
QUIETLY = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]


def succeed(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def environment():
    """MINEWIRE_WASM_RUST may name the `bin` of a second Rust, which has the target."""
    folders = [os.environ.get("MINEWIRE_WASM_RUST"), os.environ["PATH"]]
    variables = {**os.environ, "PATH": os.pathsep.join(filter(None, folders))}
    # Cargo locks its folder, so in the native one the two builds would wait for each other.
    variables.pop("CARGO_TARGET_DIR", None)
    return variables


def has_target():
    question = ["rustc", "--print", "target-libdir", "--target", TARGET]
    answer = subprocess.check_output(question, env=environment(), text=True)
    return Path(answer.strip()).is_dir()


def pack():
    shutil.rmtree(PACKAGE / "dist", ignore_errors=True)
    packed = subprocess.run(
        ["npm", "pack"], cwd=PACKAGE, env=environment(), capture_output=True, text=True
    )
    assert packed.returncode == 0, packed.stdout + packed.stderr


@functools.cache
def built_package():
    """The package's folder, with a fresh dist/. MINEWIRE_PACKAGE_BUILT trusts the one there."""
    require("node", "npm")
    if os.environ.get("MINEWIRE_PACKAGE_BUILT"):
        return PACKAGE
    if not has_target():
        missing(f"Rust has no WebAssembly target; get it with: rustup target add {TARGET}")

    this_run = os.environ.get("PYTEST_XDIST_TESTRUNUID")
    (PACKAGE / "build").mkdir(exist_ok=True)
    with (PACKAGE / "build" / "test-runs").open("a+") as runs:
        fcntl.flock(runs, fcntl.LOCK_EX)
        runs.seek(0)
        if this_run is None or runs.read() != this_run:
            pack()
            runs.truncate(0)
            runs.write(this_run or "")
    return PACKAGE
