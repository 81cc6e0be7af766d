"""The Python client's pipes and process: interrupts, threads, forks and engines that fail."""

import gc
import itertools
import os
import signal
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from minewire import Engine, EngineDiedError, EngineMissingError, EngineTimeoutError
from minewire._client.process import ThreadedPipes
from support import PATIENCE, ROOT, wait_until_gone


@pytest.fixture(params=["polled", "as-on-windows"])
def pipes(request, monkeypatch):
    if request.param == "as-on-windows":
        monkeypatch.setattr("minewire._client.process.open_pipes", ThreadedPipes)


@pytest.fixture
def engine(pipes):
    with Engine() as engine:
        yield engine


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


def interrupted_at(place, call):
    """Raise KeyboardInterrupt at `place` in the client, and return whether `call` got there.

    `place` is a function's name, or the number of instructions to let pass.
    """
    instructions = itertools.count()

    def trace(frame, event, _):
        frame.f_trace_opcodes = True
        if event == "opcode" and place in (next(instructions), frame.f_code.co_name):
            raise KeyboardInterrupt
        return trace if frame.f_globals["__name__"].startswith("minewire.") else None

    # Python 3.12 traces instructions only if some frame asked before `settrace`.
    sys._getframe().f_trace_opcodes = True
    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(previous)
    return False


def answers_in_step(engine, number):
    return engine.request("state", id=number)["id"] == number


# The large call overfills a pipe in each direction, so that it is written and read in parts.
CALLS = {
    "small": lambda engine: engine.flag(0, 0),
    "large": lambda engine: engine.batch(
        [{"cmd": "state", "game": "large"}, {"cmd": "hello", "padding": " " * 100_000}]
    ),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
@pytest.mark.parametrize("again", [False, True], ids=["once", "again-while-recovering"])
def test_an_interrupt_at_any_instruction_leaves_the_client_in_step(engine, call, again):
    engine.new()
    engine.new(rows=300, cols=300, mines=1, game="large")
    with ThreadPoolExecutor(1) as other_thread:
        for instruction in itertools.count():
            if again:
                assert interrupted_at("receive", lambda: call(engine))
            if not interrupted_at(instruction, lambda: call(engine)):
                break
            assert other_thread.submit(answers_in_step, engine, instruction).result(PATIENCE)
    assert instruction > 100


def test_real_signals_at_many_moments_leave_the_client_in_step(engine):
    engine.new()
    engine.new(rows=300, cols=300, mines=1, game="large")
    # A finalizer that ran now would swallow an interrupt.
    gc.collect()
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for number in range(600):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, (1 + number * 2) * 1e-6)
                for call in itertools.cycle([CALLS["small"]] * 8 + [CALLS["large"]]):
                    call(engine)
            assert answers_in_step(engine, number)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


def test_an_interrupt_while_the_engine_is_busy_keeps_the_move(engine):
    def interrupt():
        engine.while_waiting = None
        os.kill(engine.pid, signal.SIGCONT)
        raise KeyboardInterrupt

    engine.new()
    engine.while_waiting = interrupt
    os.kill(engine.pid, signal.SIGSTOP)
    with pytest.raises(KeyboardInterrupt):
        engine.flag(0, 0)
    assert engine.state()["board"][0][0] == "F"


def run_client(script, **options):
    """Run a Python program that must write nothing to stderr, and return its output."""
    client = subprocess.run(
        [sys.executable, "-W", "ignore::DeprecationWarning", "-c", textwrap.dedent(script)],
        cwd=ROOT / "frontends" / "python",
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        **options,
    )
    assert client.stderr == ""
    return client.stdout


def test_ctrl_c_does_not_reach_the_engine():
    script = """
        import os, signal, minewire
        # A handler is needed, since a background job and its children start with SIGINT ignored.
        signal.signal(signal.SIGINT, lambda *_: print("interrupted"))
        with minewire.Engine() as engine:
            engine.hello()
            os.killpg(0, signal.SIGINT)
            print(engine.hello()["name"])
    """
    assert run_client(script, start_new_session=True).split() == ["interrupted", "minewire"]


def test_on_windows_the_engine_gets_a_process_group_of_its_own(monkeypatch):
    popen = mock.Mock(side_effect=FileNotFoundError)
    with monkeypatch.context() as patch, pytest.raises(EngineMissingError):
        patch.setattr(sys, "platform", "win32")
        patch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
        patch.setattr(subprocess, "Popen", popen)
        Engine(r"C:\my tools\minewire.exe")
    assert popen.call_args.args == ([r"C:\my tools\minewire.exe"],)
    assert popen.call_args.kwargs["creationflags"] == 0x200


def test_use_after_a_fork_fails_at_once_and_leaves_the_parent_its_engine():
    script = """
        import os, sys, minewire
        with minewire.Engine(timeout=None) as engine:
            engine.new("expert")
            if os.fork() == 0:
                try:
                    engine.new("beginner")
                except minewire.EngineError as error:
                    print(error)
                with minewire.Engine() as own:
                    print(own.new()["mines"])
                sys.exit()
            os.wait()
            print(engine.state()["mines"])
    """
    error, in_child, in_parent = run_client(script).splitlines()
    assert "fork" in error
    assert (in_child, in_parent) == ("10", "99")


@pytest.mark.usefixtures("pipes")
def test_closing_from_another_thread_ends_a_call_that_waits():
    with Engine(["sh", "-c", "cat > /dev/null"], timeout=None) as engine:
        engine.while_waiting = lambda: threading.Thread(target=engine.close).start()
        with pytest.raises(EngineDiedError, match="closed"):
            engine.hello()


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


@pytest.mark.usefixtures("pipes")
def test_a_death_is_reported_with_the_last_of_much_stderr():
    script = "yes noise | head -c 1000000 >&2; echo >&2; echo the cause >&2; exit 3"
    with Engine(["sh", "-c", script]) as engine, pytest.raises(EngineDiedError) as death:
        engine.hello()
    assert "exit status 3: the cause" in str(death.value)


@pytest.mark.parametrize("program", ["cat", "yes"])
@pytest.mark.usefixtures("pipes")
def test_a_program_that_is_no_engine(program):
    with Engine(program) as engine, pytest.raises(EngineDiedError, match="not a reply"):
        engine.hello()


@pytest.mark.usefixtures("pipes")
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


@pytest.mark.usefixtures("pipes")
def test_a_forgotten_engine_is_ended():
    pid = Engine().pid
    gc.collect()
    wait_until_gone(pid)


@pytest.mark.parametrize("end", ["pass", "os.kill(os.getpid(), 9)"])
def test_the_engine_does_not_outlive_its_client(end):
    script = f"import os, minewire; e = minewire.Engine(); print(e.pid, flush=True); {end}"
    wait_until_gone(int(run_client(script)))
