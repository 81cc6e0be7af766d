"""What the client raises."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .. import wire


class EngineError(Exception):
    """Every error that the client raises derives from this one."""


class EngineMissingError(EngineError):
    """The engine could not be found or started."""


class EngineDiedError(EngineError):
    """The engine has ended, or wrote something other than a reply and was ended."""


class EngineTimeoutError(EngineError):
    """The engine did not reply in time, and was ended."""


class RequestError(EngineError):
    """The engine refused a request. Nothing has changed, and the engine goes on."""

    def __init__(
        self, code: str, message: str, field: str | None = None, cell: wire.Cell | None = None
    ) -> None:
        super().__init__(code, message, field)
        self.code = code
        self.message = message
        self.field = field
        self.cell = cell

    def __str__(self) -> str:
        return self.message


def raise_if_refused(reply: Mapping[str, Any]) -> None:
    if not reply["ok"]:
        error = reply["error"]
        raise RequestError(error["code"], error["message"], error.get("field"), error.get("cell"))
