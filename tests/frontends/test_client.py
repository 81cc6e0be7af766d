"""The Python client, against the real engine."""

import doctest
import gc
import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import minewire
from minewire import (
    Engine,
    EngineDiedError,
    EngineMissingError,
    EngineTimeoutError,
    RequestError,
    wire,
)
from support import EXAMPLE, EXAMPLE_AFTER_OPENS, EXAMPLE_OPENS, PATIENCE, ROOT, wait_until_gone

LAYOUT = ["*..", "...", "..*"]


def has_shape(reply, shape):
    """The reply has the fields that its type promises, and none that the type leaves out."""
    return shape.__required_keys__ <= reply.keys() <= {"ok", "cmd", *shape.__annotations__}


def test_the_example_in_the_package_runs():
    assert doctest.testmod(minewire) == (0, 2)


def test_the_examples_in_the_manual_run():
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert results.attempted > 0
    assert results.failed == 0


def test_every_command_has_a_method(engine):
    renamed = {"import": "import_", "close": "close_game"}
    hello = engine.hello()
    assert has_shape(hello, wire.Hello)
    for command in hello["commands"]:
        assert callable(getattr(engine, renamed.get(command, command)))


def test_the_worked_example(engine):
    engine.new(layout=EXAMPLE.read_text().split())
    for cell in EXAMPLE_OPENS:
        engine.open(*cell)
    assert engine.state()["board"] == EXAMPLE_AFTER_OPENS
    assert engine.restart()["status"] == "ready"
    assert engine.open(0, 4)["status"] == "lost"


def test_playing(engine):
    assert has_shape(engine.new(layout=LAYOUT), wire.Snapshot)
    assert has_shape(engine.open(0, 1), wire.MoveReply)
    assert engine.flag(0, 0, "question")["changed"] == [{"row": 0, "col": 0, "cell": "?"}]
    assert engine.flag(0, 0)["mines_left"] == 1
    assert engine.chord(0, 1)["safe_left"] == 2
    assert engine.undo()["safe_left"] == 6
    assert engine.pause()["paused"]
    assert not engine.resume()["paused"]
    assert [move["cmd"] for move in engine.history()] == ["open", "flag", "flag"]
    assert all(has_shape(move, wire.PastMove) for move in engine.history())
    assert has_shape(engine.open(2, 2)["result"], wire.Result)


def test_new_passes_on_every_choice(engine):
    choices = {"rows": 8, "cols": 12, "mines": 0, "first_click": "any", "win_by_flags": True}
    assert choices.items() <= engine.new(**choices, seed=0).items()
    assert engine.open(0, 0)["result"]["seed"] == 0
    assert {"mines": 99, "no_guess": True}.items() <= engine.new("expert", no_guess=True).items()


def test_solving(engine):
    assert engine.analyze(board=["1#", "##"], mines=1)["probabilities"][1] == pytest.approx(
        [1 / 3] * 2
    )
    assert engine.hint(data=b"3x1x1\nH1H\n")["risk"] == 0.5
    assert engine.analyze(data="3x1x1\n1HH\n")["safe_cells"] == [{"row": 0, "col": 2}]
    engine.new(layout=LAYOUT)
    engine.open(0, 2)
    assert has_shape(engine.analyze(budget=1000), wire.Analysis)
    assert has_shape(engine.hint(budget=1000), wire.Hint)
    engine.open(0, 0)
    review = engine.review(budget=1000)
    assert has_shape(review, wire.Review)
    assert [has_shape(move, wire.GradedMove) for move in review["moves"]] == [True, True]


def test_keeping_and_exchanging(engine):
    engine.import_("\r\n".join(LAYOUT).encode("utf-16"))
    engine.open(0, 1)
    with Engine() as other:
        assert other.load(json.loads(json.dumps(engine.save())))["board"] == ["#1#", "###", "###"]
        assert other.export("grid").split() == LAYOUT
    assert engine.import_(engine.export("mbf"), "mbf", win_by_flags=True)["win_by_flags"]


def test_games_are_kept_apart_by_name(engine):
    engine.new("expert", game="a")
    engine.new("beginner", game="b")
    engine.close_game(game="b")
    assert engine.state(game="a")["mines"] == 99
    with pytest.raises(RequestError) as refusal:
        engine.state(game="b")
    assert refusal.value.code == "no_game"


def test_a_refusal_is_raised_with_its_code_and_the_game_goes_on(engine):
    engine.new(layout=LAYOUT)
    with pytest.raises(RequestError, match="row 3") as refusal:
        engine.open(3, 0)
    assert (refusal.value.code, refusal.value.field) == ("out_of_bounds", "row")
    assert engine.open(0, 1)["status"] == "playing"


def test_a_batch_far_larger_than_both_pipes(engine):
    engine.new()
    replies = engine.batch({"id": n, "cmd": "flag", "row": n % 10, "col": 0} for n in range(50_000))
    assert [(reply["id"], reply["ok"]) for reply in replies] == [
        (n, n % 10 < 9) for n in range(50_000)
    ]
    assert engine.batch([]) == []


def test_threads_get_their_own_replies(engine):
    with ThreadPoolExecutor(4) as pool:
        ids = pool.map(lambda n: engine.request("hello", id=n)["id"], range(200))
    assert list(ids) == list(range(200))


def test_an_interrupted_request_does_not_shift_later_replies(engine):
    def interrupt():
        engine.while_waiting = None
        os.kill(engine.pid, signal.SIGCONT)
        raise KeyboardInterrupt

    engine.while_waiting = interrupt
    os.kill(engine.pid, signal.SIGSTOP)
    with pytest.raises(KeyboardInterrupt):
        engine.hello()
    assert engine.new()["cmd"] == "new"


def test_a_missing_engine(tmp_path, monkeypatch):
    with pytest.raises(EngineMissingError, match="nowhere"):
        Engine(tmp_path / "nowhere")
    monkeypatch.delenv("MINEWIRE_ENGINE")
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sysconfig.get_path", lambda *_: str(tmp_path))
    with pytest.raises(EngineMissingError, match="PATH"):
        Engine()


def test_a_killed_engine(engine):
    os.kill(engine.pid, signal.SIGKILL)
    for _ in range(2):
        with pytest.raises(EngineDiedError, match="signal 9"):
            engine.hello()


def test_a_death_is_reported_with_the_last_of_much_stderr():
    script = "yes noise | head -c 1000000 >&2; echo >&2; echo the cause >&2; exit 3"
    with Engine(["sh", "-c", script]) as engine, pytest.raises(EngineDiedError) as death:
        engine.hello()
    assert "exit status 3: the cause" in str(death.value)


@pytest.mark.parametrize("program", ["cat", "yes"])
def test_a_program_that_is_no_engine(program):
    with Engine(program) as engine, pytest.raises(EngineDiedError, match="not a reply"):
        engine.hello()


def test_an_engine_that_hangs_is_ended_even_if_it_reads_nothing():
    with Engine(timeout=0.2) as engine:
        os.kill(engine.pid, signal.SIGSTOP)
        with pytest.raises(EngineTimeoutError):
            engine.batch([{"cmd": "hello"}] * 50_000)
        wait_until_gone(engine.pid)


@pytest.mark.parametrize("end", [Engine.close, Engine.quit])
def test_an_ended_engine_is_gone(engine, end):
    end(engine)
    wait_until_gone(engine.pid)
    with pytest.raises(EngineDiedError, match="closed"):
        engine.hello()


def test_a_forgotten_engine_is_ended():
    pid = Engine().pid
    gc.collect()
    wait_until_gone(pid)


@pytest.mark.parametrize("end", ["pass", "os.kill(os.getpid(), 9)"])
def test_the_engine_does_not_outlive_its_client(end):
    script = f"import os, minewire; e = minewire.Engine(); print(e.pid, flush=True); {end}"
    client = subprocess.run(
        [sys.executable, "-c", script],
        cwd=ROOT / "frontends" / "python",
        capture_output=True,
        timeout=PATIENCE,
    )
    assert client.stderr == b""
    wait_until_gone(int(client.stdout))
