"""An independent validator agrees with the engine about what the schemas allow."""

import itertools
import json

import pytest
from jsonschema import Draft202012Validator
from piping import Piped

from support import ROOT

SCHEMAS = {
    side: json.loads((ROOT / "protocol" / f"{side.lower()}.schema.json").read_text())
    for side in ("Request", "Reply")
}
TRANSCRIPTS = sorted((ROOT / "protocol" / "transcripts").iterdir())


def validate(instance, side, name):
    """Against the whole schema, and against the one definition that it should match."""
    schema = SCHEMAS[side]
    own = {"$defs": schema["$defs"], "$ref": f"#/$defs/{name.title()}{side}"}
    for each in (schema, own):
        Draft202012Validator(each).validate(instance)


@pytest.mark.parametrize("side", SCHEMAS)
def test_a_schema_is_valid_and_every_definition_is_described(side):
    Draft202012Validator.check_schema(SCHEMAS[side])
    assert [
        name for name, entry in SCHEMAS[side]["$defs"].items() if not entry.get("description")
    ] == []


@pytest.mark.parametrize("path", TRANSCRIPTS, ids=lambda path: path.name)
def test_each_reply_and_each_accepted_request_validates(path):
    requests = [line[2:] for line in path.read_bytes().splitlines() if line.startswith(b"> ")]
    assert requests
    with Piped() as engine:
        for request in requests:
            engine.send(request, b"\n")
            reply = engine.reply()
            validate(reply, "Reply", reply.get("cmd", "error"))
            if reply["ok"]:
                validate(json.loads(request), "Request", reply["cmd"])


def test_the_reply_schema_allows_what_a_later_release_may_add():
    validate(
        {"ok": False, "error": {"code": "new_code", "message": "", "more": 1}}, "Reply", "error"
    )
    validate({"ok": True, "cmd": "quit", "more": 1}, "Reply", "quit")


FIELDS = {
    "new": [
        {"preset": "expert"},
        {"preset": None},
        {"rows": 9.0, "cols": 9},
        {"rows": 0},
        {"mines": 5},
        {"seed": 2**53 - 1},
        {"seed": 2**53},
        {"first_click": "any"},
        {"first_click": "opening"},
        {"no_guess": True},
        {"layout": ["*1"]},
        {"layout": ["x"]},
        {"Rows": 9},
    ],
    "analyze": [
        {"game": ""},
        {"board": ["#"]},
        {"mines": 0},
        {"data": "1x1x0\nH"},
        {"data": None},
        {"encoding": "text"},
        {"budget": -1},
        {"id": 1.5},
    ],
}


@pytest.mark.parametrize("cmd", FIELDS)
def test_the_request_schema_is_as_strict_as_the_engine(cmd):
    validator = Draft202012Validator(SCHEMAS["Request"])
    with Piped() as engine:
        engine.ask(cmd="new")
        for parts in itertools.combinations([*FIELDS[cmd], {}, {}], 3):
            request = {"cmd": cmd, **parts[0], **parts[1], **parts[2]}
            assert engine.ask(**request)["ok"] == validator.is_valid(request), request
