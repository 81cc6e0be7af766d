"""Builds the npm package where it lies, once for a whole run of the tests."""

import functools
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import ROOT, missing, require

PACKAGE = ROOT / "frontends" / "javascript"
TARGET = "wasm32-unknown-unknown"
QUIETLY = ["--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]

# Keeps the tests that need the package on one worker, which builds it.
ONE_PACKAGE = pytest.mark.xdist_group("javascript")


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
    pack()
    return PACKAGE
