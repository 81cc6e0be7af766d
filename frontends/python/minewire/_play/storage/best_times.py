"""The best time for each size and rule, in a plain text file."""

from __future__ import annotations

import datetime
import os
import re
import sys
from pathlib import Path
from typing import NamedTuple

from ..model.board import Category, Setup
from ..model.wording import aligned
from . import files

FILE_NAME = "best-times.txt"
HEADING = "# minewire best times: ROWSxCOLS MINES RULES SECONDS DATE"
# The decimal point is required, so that 141.020 cut short is never taken for 14 seconds.
LINE = re.compile(
    r"""\s* (?P<rows>\d{1,9}) x (?P<cols>\d{1,9})
        \s+ (?P<mines>\d{1,9})
        \s+ (?P<rules>[a-z][a-z+-]*)
        \s+ (?P<seconds>\d{1,12} \. \d{1,3})
        (?: \s+ (?P<date>\S+) (?:\s.*)? )? \s*""",
    re.VERBOSE | re.IGNORECASE,
)


class BestTime(NamedTuple):
    category: Category
    ms: int
    date: str

    @classmethod
    def parse(cls, line: str) -> BestTime | None:
        match = LINE.fullmatch(line)
        if match is None:
            return None
        rows, cols, mines = map(int, match.group("rows", "cols", "mines"))
        ms = round(float(match["seconds"]) * 1000)
        return cls(Category(rows, cols, mines, match["rules"].lower()), ms, match["date"] or "")

    def fields(self) -> list[str]:
        rows, cols, mines, rules = self.category
        return [f"{rows}x{cols}", str(mines), rules, f"{self.ms / 1000:.3f}", self.date]


def default_path() -> Path:
    """Return the file beside the program, as in a portable copy, or else the data folder's."""
    for program in (os.path.abspath(sys.argv[0]), os.path.realpath(sys.argv[0])):
        portable = Path(program).with_name(FILE_NAME)
        if os.path.isfile(portable):
            return portable
    return files.data_folder() / FILE_NAME


class BestTimes:
    def __init__(self, path: Path) -> None:
        self._path = path

    def enter(self, setup: Setup, ms: int) -> int | None:
        """Keep this time if it is the best of its kind. Return the best before it, if any."""
        record = BestTime(Category.of(setup), ms, datetime.date.today().isoformat())
        previous: BestTime | None = None

        def with_record(text: str) -> str:
            nonlocal previous
            lines = files.split_lines(text) or [HEADING]
            previous = _records(lines).get(record.category)
            if previous is not None and previous.ms <= ms:
                return text
            kept = [line for line in lines if previous is None or BestTime.parse(line) != previous]
            return files.join_lines([*kept, " ".join(record.fields())])

        files.rewrite(self._path, with_record)
        return None if previous is None else previous.ms

    def table(self) -> list[str]:
        """Return the records as aligned lines, followed by a warning for each damaged line."""
        lines = files.split_lines(files.read(self._path))
        rows = [record.fields() for record in sorted(_records(lines).values())]
        heading = ["Size", "Mines", "Rules", "Seconds", "Date"]
        table = aligned([heading, *rows], "<><><") if rows else ["No best times yet."]
        return table + [
            f"Line {number} of {self._path.name} is damaged and was skipped."
            for number, line in enumerate(lines, 1)
            if line.strip() and not line.lstrip().startswith("#") and not BestTime.parse(line)
        ]


def _records(lines: list[str]) -> dict[Category, BestTime]:
    """Return the best time of each category, since files joined by hand may hold several."""
    slowest_first = sorted(filter(None, map(BestTime.parse, lines)), reverse=True)
    return {record.category: record for record in slowest_first}
