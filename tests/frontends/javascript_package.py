"""Builds the npm package where it lies, once for a whole run of the tests."""

import functools
import os
import shutil
import subprocess
import uuid
from pathlib import Path

from filelock import FileLock

from support import ROOT, missing, require, succeed

PACKAGE = ROOT / "frontends" / "javascript"
TARGET = "wasm32-unknown-unknown"
# This file names the run of the tests for which the package was last built.
STAMP = PACKAGE / "wasm" / "target" / "packed-for"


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
    run = os.environ.get("PYTEST_XDIST_TESTRUNUID") or uuid.uuid4().hex
    STAMP.parent.mkdir(exist_ok=True)
    with FileLock(STAMP.with_suffix(".lock")):
        if not STAMP.exists() or STAMP.read_text() != run:
            pack()
            STAMP.write_text(run)
    return PACKAGE
