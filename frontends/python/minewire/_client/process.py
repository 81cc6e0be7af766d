"""The engine's process: finding it, its three pipes, and its end."""

from __future__ import annotations

import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from .errors import EngineMissingError

PROGRAM = "minewire"
GRACE_SECONDS = 2.0
STDERR_BYTES_KEPT = 500


def find_engine() -> str:
    """Prefer the engine that was installed with this package to any other on PATH."""
    if named := os.environ.get("MINEWIRE_ENGINE"):
        return named
    folders = [
        sysconfig.get_path("scripts"),
        sysconfig.get_path("scripts", f"{os.name}_user"),
        *os.get_exec_path(),
    ]
    if found := shutil.which(PROGRAM, path=os.pathsep.join(folders)):
        return found
    raise EngineMissingError(
        f"the engine is missing: put {PROGRAM} on PATH, or its path in MINEWIRE_ENGINE"
    )


def _spawn(command: Sequence[str]) -> subprocess.Popen[bytes]:
    program = find_engine() if command[0] == PROGRAM else command[0]
    pipe = subprocess.PIPE
    try:
        # In a session of its own the engine outlives a Ctrl-C or a hang-up, so that its client can
        # still ask for a save. It cannot outlive the client: the end of its input ends it.
        return subprocess.Popen(
            [program, *command[1:]], stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
    except OSError as error:
        raise EngineMissingError(f"cannot start the engine {program}: {error.strerror}") from error


class Process:
    """A child with a thread on each pipe, so that neither side can block the other."""

    def __init__(self, command: Sequence[str]) -> None:
        self._child = child = _spawn(command)
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._inbox: SimpleQueue[bytes] = SimpleQueue()
        self._stderr_tail = b""
        self._drainer = threading.Thread(target=self._drain, args=[child.stderr], daemon=True)
        self._drainer.start()
        threading.Thread(target=self._write, args=[child.stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[child.stdout], daemon=True).start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def send(self, data: bytes) -> None:
        self._outbox.put(data)

    def receive(self, seconds: float) -> bytes | None:
        """The next line; empty at the end of the output, and None if none came in time."""
        try:
            return self._inbox.get(timeout=seconds)
        except Empty:
            return None

    def stop(self, grace: float = GRACE_SECONDS) -> None:
        """End the child's input, and kill it if that is not enough."""
        self._outbox.put(None)
        try:
            self._child.wait(grace)
        except subprocess.TimeoutExpired:
            self._kill()
            self._child.wait()

    def cause_of_death(self) -> str:
        """How a stopped child ended, with the last line of its stderr."""
        self._drainer.join(GRACE_SECONDS)
        status = self._child.returncode
        cause = f"killed by signal {-status}" if status < 0 else f"exit status {status}"
        last_words = self._stderr_tail.decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([cause, *last_words])

    def _kill(self) -> None:
        if sys.platform == "win32":
            self._child.kill()
        else:
            # The whole group, since the command may be a wrapper around the engine.
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)

    def _write(self, stdin: IO[bytes]) -> None:
        # A broken pipe needs no report from here: the reader finds the output at its end.
        with suppress(OSError), stdin:
            while (data := self._outbox.get()) is not None:
                stdin.write(data)
                stdin.flush()

    def _read(self, stdout: IO[bytes]) -> None:
        with stdout:
            while (line := stdout.readline()).endswith(b"\n"):
                self._inbox.put(line)
        self._inbox.put(b"")

    def _drain(self, stderr: IO[bytes]) -> None:
        with stderr:
            while data := os.read(stderr.fileno(), 1 << 16):
                self._stderr_tail = (self._stderr_tail + data)[-STDERR_BYTES_KEPT:]
