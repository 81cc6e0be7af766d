"""Writing to a child and reading its lines, without either side blocking the other.

An exception may cut any call short, and lose or repeat some of the child's earlier output. What is
sent afterwards still arrives whole, and so do the replies to it.
"""

from __future__ import annotations

import io
import os
import select
import threading
import time
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

READ_BYTES = 1 << 16


def open_pipes(stdin: IO[bytes], stdout: IO[bytes]) -> PolledPipes | ThreadedPipes:
    """`stdin` and `stdout` must be unbuffered."""
    return (PolledPipes if hasattr(select, "poll") else ThreadedPipes)(stdin, stdout)


class PolledPipes:
    """Does all its work on the caller's thread."""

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
        """The next line, or None if none came in time. The end of the output raises EOFError."""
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
    """The same for Windows, which cannot poll a pipe: a thread waits on each one."""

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
        # The flag outlasts an interrupt that loses the None.
        self._ended = True
        self._inbox.put(None)
