"""Requests out and replies back, in order, with a time-out."""

from __future__ import annotations

import json
import operator
import os
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, SupportsIndex

from .errors import EngineDiedError, EngineError, EngineTimeoutError
from .process import Process

TICK_SECONDS = 0.1


def _as_integer(value: object) -> int:
    if isinstance(value, SupportsIndex):
        return operator.index(value)
    raise TypeError(f"a request cannot hold a value of {type(value)}")


_encode = json.JSONEncoder(separators=(",", ":"), default=_as_integer).encode
_decode = json.JSONDecoder().decode


class Connection:
    """An exception, such as Ctrl-C's, may cut an exchange short between any two instructions.

    So no count of what was written or read can be trusted after one. A flag is set for as long as
    an exchange lasts, and an exchange that finds it still set first resynchronises.
    """

    def __init__(self, command: Sequence[str], timeout: float | None) -> None:
        self.process = Process(command)
        weakref.finalize(self, self.process.stop)
        self._pipes = self.process.pipes
        self._timeout = timeout
        self._owner_pid = os.getpid()
        self._lock = threading.RLock()
        self._in_exchange = False
        self._end_reason: str | None = None

    def exchange(
        self, requests: list[dict[str, Any]], while_waiting: Callable[[], None] | None
    ) -> list[dict[str, Any]]:
        if os.getpid() != self._owner_pid:
            raise EngineError(
                "an Engine cannot be used after a fork: start a new one in the child process"
            )
        data = "\n".join([*map(_encode, requests), ""]).encode()
        try:
            with self._lock:
                return self._exchange(data, len(requests), while_waiting)
        except BaseException:
            # An interrupt on the way out of the `with` leaves the lock held. Only its holder can
            # release an RLock, so this is harmless otherwise.
            with suppress(RuntimeError):
                self._lock.release()
            raise

    def close(self) -> None:
        self._end_reason = self._end_reason or "the engine has been closed"
        self.process.stop()

    def _exchange(
        self, data: bytes, count: int, while_waiting: Callable[[], None] | None
    ) -> list[dict[str, Any]]:
        if self._end_reason is not None:
            raise EngineDiedError(self._end_reason)
        if self._in_exchange:
            self._resynchronise(while_waiting)
        self._in_exchange = True
        self._pipes.send(data)
        replies: list[dict[str, Any]] = []
        while len(replies) < count:
            replies.append(self._parse(self._next_line(while_waiting)))
        self._in_exchange = False
        return replies

    def _resynchronise(self, while_waiting: Callable[[], None] | None) -> None:
        """Drop all output up to the reply to a request with a new `id`."""
        marker = os.urandom(16).hex().encode()
        # The first newline ends any half-written request, which the engine then refuses.
        self._pipes.send(b'\n{"cmd":"hello","id":"%s"}\n' % marker)
        while marker not in self._next_line(while_waiting):
            pass

    def _parse(self, line: bytes) -> dict[str, Any]:
        try:
            reply = _decode(line.decode())
        except ValueError:
            reply = None
        if isinstance(reply, dict) and "ok" in reply:
            return reply
        excerpt = line[:60].decode(errors="replace").strip()
        raise EngineDiedError(self._give_up(f"the engine wrote {excerpt!r}, which is not a reply"))

    def _next_line(self, while_waiting: Callable[[], None] | None) -> bytes:
        # Ticks are counted, not read off a clock, so that time spent suspended is no time-out.
        waited = 0.0
        while self._end_reason is None:
            try:
                if (line := self._pipes.receive(TICK_SECONDS)) is not None:
                    return line
            except EOFError:
                self._record_death()
                break
            waited += TICK_SECONDS
            if self._timeout is not None and waited >= self._timeout:
                why = f"the engine gave no reply in {self._timeout:g} seconds"
                raise EngineTimeoutError(self._give_up(why))
            if while_waiting is not None:
                while_waiting()
        raise EngineDiedError(self._end_reason)

    def _record_death(self) -> None:
        self.process.stop()
        self._end_reason = self._end_reason or f"the engine died ({self.process.cause_of_death()})"

    def _give_up(self, why: str) -> str:
        self._end_reason = why
        self.process.stop(grace=0)
        return why
