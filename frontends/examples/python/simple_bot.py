#!/usr/bin/env python3
"""A bot for `minewire match`: it opens what single counts prove safe, or else guesses."""

import json
import sys


def choose(board: list[str]) -> list[tuple[int, int]]:
    cells = {(row, col): char for row, line in enumerate(board) for col, char in enumerate(line)}
    covered = {cell for cell, char in cells.items() if not char.isdigit()}
    counts = [
        (int(char), covered & {(row + i, col + j) for i in (-1, 0, 1) for j in (-1, 0, 1)})
        for (row, col), char in cells.items()
        if char in "12345678"
    ]
    # If a count equals its number of covered neighbours, each of them is a mine.
    mines = {cell for count, near in counts if len(near) == count for cell in near}
    # If all of a count's mines are known, its other covered neighbours are safe.
    safe = {cell for count, near in counts if len(near & mines) == count for cell in near - mines}
    return sorted(safe) or [min(covered - mines)]


for request in sys.stdin:
    moves = [{"row": row, "col": col} for row, col in choose(json.loads(request)["board"])]
    print(json.dumps({"cells": moves}), flush=True)
