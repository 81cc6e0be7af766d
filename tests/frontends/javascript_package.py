"""Builds the npm package where it lies, once for a whole run of the tests."""

import functools
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import ROOT, missing, require, succeed

PACKAGE = ROOT / "frontends" / "javascript"
TARGET = "wasm32-unknown-unknown"

# Keeps the tests that need the package on one worker, which builds it.
ONE_PACKAGE = pytest.mark.xdist_group("javascript")


def environment():
    """MINEWIRE_WASM_RUST may name the `bin` of a second Rust, which has the target."""
    folders = [os.environ.get("MINEWIRE_WASM_RUST"), os.environ["PATH"]]
    return {**os.environ, "PATH": os.pathsep.join(filter(None, folders))}


def has_target():
    question = ["rustc", "--print", "target-libdir", "--target", TARGET]
    answer = subprocess.check_output(question, env=environment(), text=True)
    return Path(answer.strip()).is_dir()


def pack():
    shutil.rmtree(PACKAGE / "dist", ignore_errors=True)
    succeed("npm", "pack", cwd=PACKAGE, env=environment())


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
