"""The Python client's methods, against the real engine."""

import doctest
import json

import pytest

import minewire
from minewire import Engine, RequestError, wire
from support import EXAMPLE, EXAMPLE_AFTER_OPENS, EXAMPLE_OPENS, ROOT

LAYOUT = ["*..", "...", "..*"]


def has_shape(reply, shape):
    """Return whether a reply has its type's required fields, and none that the type lacks."""
    return shape.__required_keys__ <= reply.keys() <= {"ok", "cmd", *shape.__annotations__}


def test_the_example_in_the_package_runs():
    assert doctest.testmod(minewire) == (0, 2)


def test_the_examples_in_the_manual_run():
    results = doctest.testfile(str(ROOT / "docs" / "python.md"), module_relative=False)
    assert results.attempted > 0
    assert results.failed == 0


def test_hello(engine):
    assert has_shape(engine.hello(), wire.Hello)


def test_the_worked_example(engine):
    engine.new(layout=EXAMPLE.read_text().split())
    for cell in EXAMPLE_OPENS:
        engine.open(*cell)
    assert engine.state()["board"] == EXAMPLE_AFTER_OPENS
    assert engine.restart()["status"] == "ready"
    assert engine.open(0, 4)["status"] == "lost"


def test_playing(engine):
    assert has_shape(engine.new(layout=LAYOUT), wire.Snapshot)
    assert has_shape(engine.open(0, 1), wire.MoveReply)
    assert engine.flag(0, 0, "question")["changed"] == [{"row": 0, "col": 0, "cell": "?"}]
    assert engine.flag(0, 0)["mines_left"] == 1
    assert engine.chord(0, 1)["safe_left"] == 2
    assert engine.undo()["safe_left"] == 6
    assert engine.pause()["paused"]
    assert not engine.resume()["paused"]
    assert [move["cmd"] for move in engine.history()] == ["open", "flag", "flag"]
    assert all(has_shape(move, wire.PastMove) for move in engine.history())
    assert has_shape(engine.open(2, 2)["result"], wire.Result)


def test_new_passes_on_every_choice(engine):
    choices = {"rows": 8, "cols": 12, "mines": 0, "first_click": "any", "win_by_flags": True}
    assert choices.items() <= engine.new(**choices, seed=0).items()
    assert engine.open(0, 0)["result"]["seed"] == 0
    assert {"mines": 99, "no_guess": True}.items() <= engine.new("expert", no_guess=True).items()


def test_solving(engine):
    assert engine.analyze(board=["1#", "##"], mines=1)["probabilities"][1] == pytest.approx(
        [1 / 3] * 2
    )
    assert engine.hint(data=b"3x1x1\nH1H\n")["risk"] == 0.5
    assert engine.analyze(data="3x1x1\n1HH\n")["safe_cells"] == [{"row": 0, "col": 2}]
    engine.new(layout=LAYOUT)
    engine.open(0, 2)
    assert has_shape(engine.analyze(budget=1000), wire.Analysis)
    assert has_shape(engine.hint(budget=1000), wire.Hint)
    engine.open(0, 0)
    review = engine.review(budget=1000)
    assert has_shape(review, wire.Review)
    assert [has_shape(move, wire.GradedMove) for move in review["moves"]] == [True, True]


def test_a_position_in_a_file_takes_its_format_and_total(engine):
    read = engine.analyze(data="###\n121\n", format="position", mines=2, echo=True)
    assert (read["board"], read["mines"]) == (["###", "121"], 2)
    [step] = engine.hint(data=b"###\n121\n", format="position", mines=2)["steps"]
    assert (step["safe"], len(step["counts"])) == ([{"row": 0, "col": 1}], 3)


def test_an_impossible_position_names_its_cell(engine):
    with pytest.raises(RequestError) as refusal:
        engine.analyze(board=["#3"], mines=1)
    assert refusal.value.cell == {"row": 0, "col": 1}


def test_evaluating(engine):
    position = {"board": ["##", "11"], "mines": 1}
    best = engine.evaluate(**position, top=1)
    assert (best["win_chance"], best["basis"], len(best["moves"])) == (0.5, "search", 1)
    hint = engine.hint(**position)
    assert hint["win_chance"] == 0.5
    assert engine.evaluate(**position, cells=[hint])["moves"] == best["moves"]
    assert [move["col"] for move in engine.evaluate(**position, cells=[(0, 1)])["moves"]] == [1]


def test_a_copy_and_its_statistics(engine):
    engine.new(layout=LAYOUT, game="a")
    engine.open(0, 1, game="a")
    engine.flag(0, 0, game="a")
    assert engine.copy("b", at=1, game="a")["board"] == ["#1#", "###", "###"]
    assert has_shape(engine.stats(game="a"), wire.Stats)
    assert [engine.stats(game=name)["right"] for name in "ab"] == [1, 0]


def test_a_binary_export_is_bytes_that_import_takes(engine):
    engine.new(layout=LAYOUT)
    engine.open(0, 1)
    engine.open(0, 0)
    replay = engine.export("evf")
    assert isinstance(replay, bytes)
    assert engine.import_(replay, game="again")["board"] == engine.state()["board"]


def test_saving_importing_and_exporting(engine):
    engine.import_("\r\n".join(LAYOUT).encode("utf-16"))
    engine.open(0, 1)
    with Engine() as other:
        assert other.load(json.loads(json.dumps(engine.save())))["board"] == ["#1#", "###", "###"]
        assert other.export("grid").split() == LAYOUT
    assert engine.import_(engine.export("mbf"), "mbf", win_by_flags=True)["win_by_flags"]


def test_games_are_kept_apart_by_name(engine):
    engine.new("expert", game="a")
    engine.new("beginner", game="b")
    engine.close_game(game="b")
    assert engine.state(game="a")["mines"] == 99
    with pytest.raises(RequestError) as refusal:
        engine.state(game="b")
    assert refusal.value.code == "no_game"


def test_a_refusal_is_raised_with_its_code_and_the_game_goes_on(engine):
    engine.new(layout=LAYOUT)
    with pytest.raises(RequestError, match="row 3") as refusal:
        engine.open(3, 0)
    assert (refusal.value.code, refusal.value.field) == ("out_of_bounds", "row")
    assert engine.open(0, 1)["status"] == "playing"


class Index:
    """Like NumPy's integers, this is not an `int` but has `__index__`."""

    def __init__(self, value):
        self._value = value

    def __index__(self):
        return self._value


def test_anything_with_index_is_an_integer(engine):
    snapshot = engine.new(rows=Index(4), cols=Index(5), mines=Index(0), seed=Index(2**53 - 1))
    assert (snapshot["rows"], snapshot["cols"], snapshot["mines"]) == (4, 5, 0)
    [flagged] = engine.batch([{"cmd": "flag", "row": Index(1), "col": Index(2)}])
    assert flagged["changed"] == [{"row": 1, "col": 2, "cell": "F"}]
    assert engine.flag(Index(1), Index(2))["mines_left"] == 0
    assert engine.open(Index(3), Index(4))["result"]["seed"] == 2**53 - 1


def test_a_value_that_is_not_json_is_named_and_nothing_is_sent(engine):
    with pytest.raises(TypeError, match="complex"):
        engine.batch([{"cmd": "new"}, {"cmd": "open", "row": 1j, "col": 0}])
    assert engine.batch([{"cmd": "state"}])[0]["error"]["code"] == "no_game"
