"""These tests call the static and shared C libraries from C, C++ and ctypes."""

import json
import os
import re
import shlex
import sys
from pathlib import Path

import pytest
from jsonschema import validate

from support import ENGINE, ROOT, require, succeed

# One worker builds the library.
pytestmark = pytest.mark.xdist_group("c")

HERE = Path(__file__).parent
TRANSCRIPTS = ROOT / "protocol" / "transcripts"
SHARED_LIBRARY = "libminewire.dylib" if sys.platform == "darwin" else "libminewire.so"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT / 'frontends' / 'c'}"]
VALGRIND = ["valgrind", "--quiet", "--error-exitcode=99", "--leak-check=full"]


@pytest.fixture(scope="module")
def libraries():
    """Build both libraries, and return their folder."""
    require("cargo", "cc")
    # With the options that tests/run gives the Rust tests, the engine is not compiled again.
    as_tested = ["--profile=test", "--package=minewire", "--features=minewire/training", "--tests"]
    succeed("cargo", "build", "--locked", "--package=minewire-c", "--lib", *as_tested, cwd=ROOT)
    return Path(os.environ.get("CARGO_TARGET_DIR") or ROOT / "target").resolve() / "debug"


@pytest.fixture
def build(libraries, tmp_path):
    def link(source, shared=False, compiler=("cc", "-std=c99")):
        program = tmp_path / source.stem
        library = [libraries / "libminewire.a", "-lm"]
        if shared:
            library = [f"-L{libraries}", "-lminewire", f"-Wl,-rpath,{libraries}"]
        succeed(*compiler, *STRICT, "-o", program, source, *library)
        return program

    return link


def check_transcripts(*command):
    engine = shlex.join(map(str, command))
    succeed(ENGINE, "transcript", "check", "--timeout=300", "--engine", engine, TRANSCRIPTS)


def test_the_static_library_passes_the_transcripts(build):
    check_transcripts(build(HERE / "serve.c"))


def test_the_shared_library_passes_the_transcripts_through_ctypes(libraries):
    check_transcripts(sys.executable, HERE / "serve.py", libraries / SHARED_LIBRARY)


def test_the_transcripts_leave_valgrind_nothing_to_report(build, tmp_path):
    """One process gets every request, since `transcript check` ignores an engine's status."""
    require("valgrind")
    lines = [line for file in TRANSCRIPTS.iterdir() for line in file.read_bytes().splitlines()]
    requests = [line[2:] for line in lines if line.startswith(b"> ")]
    (tmp_path / "requests").write_bytes(b"\n".join(requests))
    # Optimised safe Rust may test an empty `Option`'s payload and discard the result, which
    # valgrind takes for a use. The next test keeps that check, and it runs all the unsafe code.
    command = [*VALGRIND, "--undef-value-errors=no", build(HERE / "serve.c")]
    replies = succeed("sh", "-c", '"$@" < requests', "sh", *command, cwd=tmp_path)
    assert replies.count("\n") == len(requests)


def test_a_wrong_argument_gets_a_refusal(build):
    require("valgrind")
    printed = succeed(*VALGRIND, build(HERE / "misuse.c", shared=True))
    *refusals, state = map(json.loads, printed.splitlines())
    expected = [
        ("bad_request", "engine is NULL"),
        ("bad_request", "engine is NULL"),
        ("bad_json", "request is NULL"),
        ("bad_json", "blank"),
        ("bad_json", "blank"),
        ("bad_json", "UTF-8"),
        ("bad_json", "trailing"),
        ("bad_request", "ok"),
        ("no_game", "new"),
    ]
    assert [each["error"]["code"] for each in refusals] == [code for code, _ in expected]
    schema = json.loads((ROOT / "protocol" / "reply.schema.json").read_text())
    validate(refusals, {"$defs": schema.pop("$defs"), "items": schema})
    for refusal, (_, words) in zip(refusals, expected):
        assert words in refusal["error"]["message"]
    assert (state["status"], state["id"]) == ("ready", "\0")


@pytest.mark.parametrize(("compiler", "file"), [("cc", "game.c"), ("c++", "game.cpp")])
def test_the_guide_s_program_prints_what_the_guide_shows(build, tmp_path, compiler, file):
    require(compiler)
    blocks = dict(re.findall(r"```(c|json)\n(.*?)```", (ROOT / "docs" / "c.md").read_text(), re.S))
    (tmp_path / file).write_text(blocks["c"])
    assert succeed(build(tmp_path / file, shared=True, compiler=[compiler])) == blocks["json"]
