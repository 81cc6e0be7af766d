"""Every example finds the engine, says in one line what went wrong, and leaves no orphan."""

import re
import shlex
import signal

import pytest
from running import LARGEST_SEED, error_line, for_examples, run

from support import process_state, require, wait_until_gone

pytestmark = for_examples("typescript", "c", "shell", "python")


@pytest.mark.usefixtures("engine_on_path")
def test_a_refusal_from_the_engine_on_path(example):
    assert '"expert"' in error_line(example, "exprt", 7)


def test_a_seed_that_is_too_large(example):
    assert str(LARGEST_SEED) in error_line(example, "beginner", LARGEST_SEED + 1)


@pytest.mark.parametrize("name", ["absent", "not-executable"])
def test_an_engine_that_cannot_start(example, tmp_path, monkeypatch, name):
    (tmp_path / "not-executable").touch()
    monkeypatch.setenv("MINEWIRE_ENGINE", str(tmp_path / name))
    assert f"cannot start the engine {tmp_path / name}" in error_line(example, "beginner", 7)


@pytest.mark.parametrize(
    "script",
    [
        pytest.param("exit 3", id="at-once"),
        # The script closes its input before it replies, so the example's next write must fail.
        pytest.param('read -r new; exec <&-; echo "$new" | "$engine"', id="before-a-write"),
        pytest.param('read -r new; echo "$new" | "$engine"; read -r next', id="before-a-reply"),
    ],
)
def test_an_engine_that_dies(example, engine_script, script):
    engine_script(script)
    assert re.search("the engine (has ended|died)", error_line(example, "beginner", 7))


@pytest.mark.parametrize("line", ["Welcome", "{}"])
def test_a_program_that_is_not_the_engine(example, engine_script, line):
    engine_script(f"read -r new; echo '{line}'; cat > /dev/null")
    assert "not a reply" in error_line(example, "beginner", 7)


@pytest.fixture
def pid_file(tmp_path):
    require("ps")
    return tmp_path / "engine.pid"


def test_the_engine_is_gone_before_the_example_exits(example, engine_script, pid_file):
    # The script lingers, and closes stderr so that only the example can be waiting for it.
    engine_script(f'echo $$ > {shlex.quote(str(pid_file))}; exec 2>&-; "$engine"; sleep 0.2')
    error_line(example, "exprt", 7)
    assert process_state(int(pid_file.read_text())) == ""


def test_the_engine_ends_when_the_example_is_killed(example, engine_script, pid_file):
    engine_script(f"""
        echo $$ > {shlex.quote(str(pid_file))}
        read -r new; kill -KILL $PPID; echo "$new" | "$engine"
        exec "$engine"
    """)
    assert run(example, "beginner", 7).returncode == -signal.SIGKILL
    wait_until_gone(int(pid_file.read_text()))
