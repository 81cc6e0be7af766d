"""The engine's process: how it is found, started, written to, read from and ended.

Neither side of a pipe ever blocks the other. An exception may cut any call short, and lose or
repeat some of the child's earlier output. Whatever is sent afterwards still arrives whole, and so
do the replies to it.
"""

from __future__ import annotations

import io
import os
import select
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Any

from .errors import EngineMissingError

# The pipes

READ_BYTES = 1 << 16


def open_pipes(stdin: IO[bytes], stdout: IO[bytes]) -> PolledPipes | ThreadedPipes:
    """Wrap a child's `stdin` and `stdout`, which must be unbuffered."""
    return (PolledPipes if hasattr(select, "poll") else ThreadedPipes)(stdin, stdout)


class PolledPipes:
    """These pipes do all their work on the caller's thread, using `poll`."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        os.set_blocking(stdin.fileno(), False)
        self._stdin, self._stdout, self._stdout_number = stdin, stdout, stdout.fileno()
        self._readable, self._either = select.poll(), select.poll()
        self._readable.register(stdout, select.POLLIN)
        self._either.register(stdout, select.POLLIN)
        self._either.register(stdin, select.POLLOUT)
        self._unsent: bytes | memoryview = b""
        self._lines: deque[bytes] = deque()
        self._unfinished_line: list[bytes] = []

    def send(self, data: bytes | memoryview) -> None:
        """Start to write `data`, in place of anything still unsent. `receive` writes the rest."""
        try:
            written = self._stdin.write(data) or 0
        except (OSError, ValueError):
            # A broken or closed pipe is reported by `receive`, which finds the output at its end.
            written = len(data)
        self._unsent = memoryview(data)[written:] if written < len(data) else b""

    def receive(self, seconds: float) -> bytes | None:
        """Return the next line, or None if none came in time.

        Raise EOFError at the output's end.
        """
        deadline = time.monotonic() + seconds
        while not self._lines:
            if seconds <= 0:
                return None
            for number, _ in (self._either if self._unsent else self._readable).poll(seconds * 1e3):
                if number == self._stdout_number:
                    self._read()
                else:
                    self.send(self._unsent)
            seconds = deadline - time.monotonic()
        return self._lines.popleft()

    def close(self) -> None:
        self._stdin.close()
        self._stdout.close()

    def _read(self) -> None:
        try:
            data = self._stdout.read(READ_BYTES)
        except ValueError as closed:
            raise EOFError from closed
        if not data:
            raise EOFError
        *lines, rest = data.split(b"\n")
        if lines and self._unfinished_line:
            lines[0] = b"".join([*self._unfinished_line, lines[0]])
            self._unfinished_line = []
        self._lines += lines
        if rest:
            self._unfinished_line.append(rest)


class ThreadedPipes:
    """These pipes are for Windows, which cannot poll a pipe, so a thread waits on each one."""

    def __init__(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        self._outbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._inbox: SimpleQueue[bytes | None] = SimpleQueue()
        self._ended = False
        threading.Thread(target=self._write, args=[stdin], daemon=True).start()
        threading.Thread(target=self._read, args=[stdout], daemon=True).start()

    def send(self, data: bytes) -> None:
        self._outbox.put(data)

    def receive(self, seconds: float) -> bytes | None:
        ended = self._ended
        with suppress(Empty):
            if line := self._inbox.get(timeout=seconds):
                return line
            ended = True
        if ended:
            raise EOFError
        return None

    def close(self) -> None:
        self._outbox.put(None)

    def _write(self, stdin: io.RawIOBase) -> None:
        with suppress(OSError), io.BufferedWriter(stdin) as writer:
            while (data := self._outbox.get()) is not None:
                writer.write(data)
                writer.flush()

    def _read(self, stdout: io.RawIOBase) -> None:
        with io.BufferedReader(stdout, READ_BYTES) as reader:
            while (line := reader.readline()).endswith(b"\n"):
                self._inbox.put(line)
        # An interrupt may lose the None, so the flag marks the end as well.
        self._ended = True
        self._inbox.put(None)


# The process

PROGRAM = "minewire"
GRACE_SECONDS = 2.0
MAX_STDERR_BYTES = 500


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


def _detach_options() -> dict[str, Any]:
    """Return Popen's options for an engine that survives Ctrl-C, so that its client can save.

    The engine cannot outlive the client, because it exits when its input ends.
    """
    if sys.platform == "win32":
        # Windows has no sessions, but a new process group ignores Ctrl-C.
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def _spawn(command: Sequence[str]) -> subprocess.Popen[bytes]:
    program = find_engine() if command[0] == PROGRAM else command[0]
    pipe, apart = subprocess.PIPE, _detach_options()
    try:
        return subprocess.Popen(
            [program, *command[1:]], bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, **apart
        )
    except OSError as error:
        raise EngineMissingError(f"cannot start the engine {program}: {error.strerror}") from error


class Process:
    """This class runs the child process, with a thread that keeps the end of its stderr."""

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
        """Return how a stopped child ended, with the last line of its stderr."""
        self._drainer.join(GRACE_SECONDS)
        status = self._child.returncode
        cause = f"killed by signal {-status}" if status < 0 else f"exit status {status}"
        last_line = self._stderr_tail.decode(errors="replace").strip().splitlines()[-1:]
        return ": ".join([cause, *last_line])

    def _kill(self) -> None:
        if sys.platform == "win32":
            self._child.kill()
        else:
            # The whole group is killed, since the command may be a wrapper around the engine.
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)

    def _drain(self, stderr: IO[bytes]) -> None:
        with stderr:
            while data := stderr.read(READ_BYTES):
                self._stderr_tail = (self._stderr_tail + data)[-MAX_STDERR_BYTES:]
