"""The engine's process: finding, starting and ending it."""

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
from typing import IO, Any

from .errors import EngineMissingError
from .pipes import READ_BYTES, open_pipes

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


def _apart_from_the_terminal() -> dict[str, Any]:
    """Popen's options for an engine that outlives Ctrl-C, so that its client can still save.

    It cannot outlive the client: the end of its input ends it.
    """
    if sys.platform == "win32":
        # Windows has no sessions, but a new process group ignores Ctrl-C.
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def _spawn(command: Sequence[str]) -> subprocess.Popen[bytes]:
    program = find_engine() if command[0] == PROGRAM else command[0]
    pipe, apart = subprocess.PIPE, _apart_from_the_terminal()
    try:
        return subprocess.Popen(
            [program, *command[1:]], bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, **apart
        )
    except OSError as error:
        raise EngineMissingError(f"cannot start the engine {program}: {error.strerror}") from error


class Process:
    """A child, with a thread that keeps the end of its stderr."""

    def __init__(self, command: Sequence[str]) -> None:
        self._child = child = _spawn(command)
        assert child.stdin and child.stdout
        self.pipes = open_pipes(child.stdin, child.stdout)
        self._stderr_tail = b""
        self._drainer = threading.Thread(target=self._drain, args=[child.stderr], daemon=True)
        self._drainer.start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def stop(self, grace: float = GRACE_SECONDS) -> None:
        """Close the child's pipes, and kill it if that is not enough.

        After a fork this closes only copies, and the wait returns at once for lack of a child.
        """
        self.pipes.close()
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
        last_line = self._stderr_tail.decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([cause, *last_line])

    def _kill(self) -> None:
        if sys.platform == "win32":
            self._child.kill()
        else:
            # The whole group, since the command may be a wrapper around the engine.
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)

    def _drain(self, stderr: IO[bytes]) -> None:
        with stderr:
            while data := stderr.read(READ_BYTES):
                self._stderr_tail = (self._stderr_tail + data)[-STDERR_BYTES_KEPT:]
