"""The games and positions that are measured: real ones if they are at hand, else a bot's."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from measure import ENGINE, ROOT, line
from minewire import Engine, wire

Request = dict[str, object]


def real_data(name: str) -> Path | None:
    path = Path(os.environ.get("MINEWIRE_TEST_DATA", ROOT.parent / "shared" / "data")) / name
    if path.exists():
        return path
    print(f"{path} is missing, so a bot's games stand in for it", file=sys.stderr)
    return None


def bot_game(engine: Engine, seed: int) -> Iterator[tuple[Request, list[str]]]:
    """Each request of a no-guess expert game that flags every mine, with the board after it."""
    requests: list[Request] = [
        {"cmd": "new", "preset": "expert", "no_guess": True, "seed": seed},
        {"cmd": "open", "row": 3, "col": 3},
    ]
    while True:
        for request in requests:
            if engine.batch([request])[0]["ok"]:
                yield request, engine.state()["board"]
        state = engine.state()
        if state["status"] != "playing":
            return
        proofs = engine.analyze()
        mines = [at for at in proofs["mine_cells"] if state["board"][at["row"]][at["col"]] == "#"]
        requests = [{"cmd": "flag", **cell} for cell in mines]
        requests += [{"cmd": "open", **cell} for cell in proofs["safe_cells"]]


def bot_games(count: int) -> list[list[tuple[Request, list[str]]]]:
    with Engine([ENGINE]) as engine:
        return [list(bot_game(engine, seed)) for seed in range(count)]


@cache
def million_moves() -> list[bytes]:
    """Whole games, over and over. Real players' wasted clicks are sent too, and refused."""
    if path := real_data("games.jsonl"):
        games = [json.loads(game) for game in path.read_text().splitlines()]
        scripts = [[{"cmd": "new", "layout": game["layout"]}, *game["moves"]] for game in games]
    else:
        scripts = [[request for request, _ in game] for game in bot_games(20)]
    once = [line(**request) for script in scripts for request in script]
    return (once * (1_000_000 // len(once) + 1))[:1_000_000]


def expert_positions() -> list[str]:
    """Each is 16 rows of 30 cells, joined, on a board with 99 mines."""
    if path := real_data("positions/expert.txt"):
        return path.read_text().split()
    return [
        "".join(board).replace("F", "#") for game in bot_games(60) for _, board in game[1:-1:10]
    ]


def expert_hints(engine: Engine, games: int) -> Iterator[wire.Hint]:
    """Plays classic expert games by the hints, and yields each hint before following it."""
    for seed in range(games):
        status = engine.new("expert", seed=seed)["status"]
        while status in ("ready", "playing"):
            hint = engine.hint()
            yield hint
            status = engine.open(hint["row"], hint["col"])["status"]


def expert_replays(scratch: Path) -> list[Path]:
    """Files of whole expert games. A bot's are written to the folder `scratch`."""
    folders = filter(None, map(real_data, ["replays", "rawvf"]))
    kinds = {".avf", ".rmv", ".evf", ".mvf", ".rawvf"}
    files = sorted(file for folder in folders for file in folder.iterdir() if file.suffix in kinds)
    with Engine([ENGINE]) as engine:
        for seed in range(0 if files else 20):
            list(bot_game(engine, seed))
            files.append(scratch / f"{seed}.evf")
            files[-1].write_bytes(engine.export("evf"))
        games = {file: engine.import_(file.read_bytes()) for file in files}
    expert = {"rows": 16, "cols": 30, "mines": 99}.items()
    return [file for file, game in games.items() if "result" in game and expert <= game.items()]
