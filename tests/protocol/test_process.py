"""The engine as a process: what happens at the other end of its pipes, and to its files."""

import contextlib
import os
import pty
import select
import subprocess

import pytest
from piping import Piped, line

from support import ENGINE, PATIENCE

BIG_STATES = line(cmd="new", rows=1024, cols=1024, mines=1) + line(cmd="state") * 20


def test_quit_ends_it_with_its_input_still_open():
    with Piped() as engine:
        assert engine.ask(cmd="quit") == {"ok": True, "cmd": "quit"}
        assert engine.ending() == (0, "")


def test_a_client_that_dies_mid_line_gets_an_error_and_a_clean_exit():
    with Piped() as engine:
        engine.send(b'{"cmd":"ne')
        engine.stdin.close()
        assert engine.reply()["error"]["code"] == "bad_json"
        assert engine.ending() == (0, "")


def test_a_closed_stdout_ends_it_with_its_input_still_open():
    with Piped() as engine:
        engine.stdout.close()
        engine.send(line(cmd="hello"))
        assert engine.ending() == (0, "")


def test_a_client_that_stops_reading_loses_no_reply_when_it_reads_again():
    with Piped() as engine:
        engine.send(BIG_STATES)
        engine.stdin.close()
        select.select([engine.stdout], [], [], PATIENCE)
        assert engine.poll() is None
        assert len(engine.stdout.readlines()) == 21
        assert engine.ending() == (0, "")


def test_a_client_that_stops_reading_and_then_dies_leaves_no_orphan():
    with Piped() as engine:
        engine.send(BIG_STATES)
        engine.stdout.read(1)
        engine.stdout.close()
        assert engine.ending() == (0, "")


def test_a_reply_is_sent_while_half_of_the_next_line_waits():
    with Piped() as engine:
        engine.send(line(cmd="hello") + b'\n{"cmd":')
        assert select.select([engine.stdout], [], [], PATIENCE)[0]
        assert engine.reply()["cmd"] == "hello"


def test_replies_are_sent_before_long_work():
    hopeless = line(cmd="new", rows=2, cols=5, mines=1, no_guess=True)
    with Piped() as engine:
        engine.send(hopeless + line(cmd="open", row=0, col=0))
        first_write = os.read(engine.stdout.fileno(), 1 << 16)
        engine.kill()
    assert first_write.startswith(b'{"ok":true,"cmd":"new"')
    assert b"gave_up" not in first_write


def test_a_person_at_a_terminal_is_greeted_once_and_a_hang_up_is_a_clean_exit():
    terminal, device = pty.openpty()
    with Piped(stdin=device) as engine:
        os.close(device)
        for _ in range(2):
            os.write(terminal, line(cmd="hello"))
            assert engine.reply()["ok"]
        os.close(terminal)
        status, said = engine.ending()
    assert status == 0
    assert said.count("minewire-play") == 1
    assert '{"cmd":"new"}' in said
    assert "minewire:" not in said


def test_selfplay_shows_its_progress_only_on_a_terminal():
    arguments = ["selfplay", "--games", 20]
    terminal, device = pty.openpty()
    with Piped(*arguments) as piped:
        assert piped.ending() == (0, "")
    shown = b""
    with Piped(*arguments, stderr=device, env={"TERM": "xterm"}), contextlib.suppress(OSError):
        os.close(device)
        while chunk := os.read(terminal, 4096):
            shown += chunk
    os.close(terminal)
    assert b"/20 games" in shown


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")
@pytest.mark.parametrize("arguments", [[], ["generate"]])
def test_a_full_disk_behind_stdout_is_one_clear_line(arguments):
    with open("/dev/full", "wb") as full, Piped(*arguments, stdout=full) as engine:
        said = engine.communicate(line(cmd="hello"), PATIENCE)[1].decode()
    assert engine.returncode == 1
    assert said.count("\n") == 1
    assert "No space left" in said


def test_a_full_disk_ends_the_recording_but_not_the_game(tmp_path):
    recording = tmp_path / "game.txt"
    with Piped("--record", recording, disk=1000) as engine:
        engine.ask(cmd="new", layout=["*.."])
        engine.accept_all([line(cmd="flag", row=0, col=0)] * 20)
        assert engine.ask(cmd="open", row=0, col=2)["status"] == "won"
        engine.stdin.close()
        status, said = engine.ending()
    assert (status, said.count("recording stopped")) == (1, 1)
    assert recording.read_text().count("\n< ") > 2
    subprocess.run([ENGINE, "transcript", "check", "--exact", recording], check=True)


def test_a_full_disk_leaves_a_transcript_as_it_was(tmp_path):
    transcript = tmp_path / "hello.txt"
    transcript.write_text('> {"cmd":"hello"}\n')
    with Piped("transcript", "update", tmp_path, disk=100) as update:
        status, said = update.ending()
    assert status == 1
    assert "left as it was" in said
    assert [file.read_text() for file in tmp_path.iterdir()] == ['> {"cmd":"hello"}\n']
