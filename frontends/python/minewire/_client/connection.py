"""Requests out and replies back, in order, with a time-out."""

from __future__ import annotations

import json
import threading
import weakref
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from .errors import EngineDiedError, EngineTimeoutError
from .process import Process

TICK_SECONDS = 0.1


class Connection:
    def __init__(self, command: Sequence[str], timeout: float | None) -> None:
        self.process = Process(command)
        self._timeout = timeout
        self._turn = threading.Lock()
        self._replies_owed = 0
        self._end: str | None = None
        weakref.finalize(self, self.process.stop)

    def exchange(
        self, requests: Iterable[Mapping[str, Any]], while_waiting: Callable[[], None] | None
    ) -> list[dict[str, Any]]:
        lines = [json.dumps(dict(request), separators=(",", ":")) + "\n" for request in requests]
        data = "".join(lines).encode()
        with self._turn:
            if self._end is not None:
                raise EngineDiedError(self._end)
            # An exchange cut short, as by Ctrl-C, leaves replies that nobody wants any more.
            unwanted = self._replies_owed
            self._replies_owed += len(lines)
            self.process.send(data)
            replies = [self._next_reply(while_waiting) for _ in range(self._replies_owed)]
        return replies[unwanted:]

    def close(self) -> None:
        self._end = self._end or "the engine has been closed"
        self.process.stop()

    def _next_reply(self, while_waiting: Callable[[], None] | None) -> dict[str, Any]:
        line = self._next_line(while_waiting)
        self._replies_owed -= 1
        if not line:
            self.process.stop()
            self._end = f"the engine died ({self.process.cause_of_death()})"
            raise EngineDiedError(self._end)
        with suppress(ValueError):
            reply = json.loads(line)
            if isinstance(reply, dict) and "ok" in reply:
                return reply
        excerpt = line[:60].decode(errors="replace").strip()
        raise EngineDiedError(self._give_up(f"the engine wrote {excerpt!r}, which is not a reply"))

    def _next_line(self, while_waiting: Callable[[], None] | None) -> bytes:
        # Ticks are counted, not read off a clock, so that time spent suspended is no time-out.
        waited = 0.0
        while (line := self.process.receive(TICK_SECONDS)) is None:
            waited += TICK_SECONDS
            if self._timeout is not None and waited >= self._timeout:
                why = f"the engine gave no reply in {self._timeout:g} seconds"
                raise EngineTimeoutError(self._give_up(why))
            if while_waiting is not None:
                while_waiting()
        return line

    def _give_up(self, why: str) -> str:
        self.process.stop(grace=0)
        self._end = why
        return why
