"""The client's types and methods agree with the protocol's schemas."""

import inspect
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any, Literal, get_args, get_origin, get_type_hints

import pytest

from minewire import Engine, wire
from support import ROOT

REQUESTS, REPLIES = (
    json.loads((ROOT / "protocol" / f"{side}.schema.json").read_text())["$defs"]
    for side in ("request", "reply")
)
COMMANDS = [
    entry["properties"]["cmd"]["const"]
    for name, entry in REQUESTS.items()
    if name.endswith("Request")
]
RENAMED = {"import": "import_", "close": "close_game"}
# Each of these methods returns one field of its reply, or nothing.
UNWRAPPED = {"history": "moves", "save": "save", "export": None, "close": None, "quit": None}
SCALARS = {"integer": int, "number": float, "string": str, "boolean": bool}


def method(command):
    return getattr(Engine, RENAMED.get(command, command))


def resolved(schema, definitions):
    return definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def names(schema):
    """Return the values of an enum, in either of the ways that a schema lists them."""
    return {*schema.get("enum", []), *(choice["const"] for choice in schema.get("oneOf", []))}


def check(kind, schema, path, envelope=()):
    schema = resolved(schema, REPLIES)
    if get_origin(kind) is Literal:
        # A review's moves share the history's enum, but hold no flag.
        assert {*get_args(kind), *["flag"] * (path == "review.moves.cmd")} == names(schema), path
    elif get_origin(kind) is list:
        check(*get_args(kind), schema["items"], path)
    elif get_origin(kind) is dict:
        values = get_args(kind)[1]
        assert schema["type"] == "object", path
        for value in schema.get("properties", {}).values() or [schema["additionalProperties"]]:
            if values is not Any:
                check(values, value, path)
    elif kind in SCALARS.values():
        assert (SCALARS[schema["type"]], names(schema)) == (kind, set()), path
    else:
        fields = get_type_hints(kind)
        assert {*fields, *envelope} == {*schema["properties"]}, path
        assert kind.__required_keys__ == {*schema["required"]} - {*envelope}, path
        for name, field in fields.items():
            check(field, schema["properties"][name], f"{path}.{name}")


@pytest.mark.parametrize("command", [name for name in COMMANDS if UNWRAPPED.get(name, True)])
def test_a_method_returns_the_type_of_its_reply(command):
    kind = eval(method(command).__annotations__["return"], {"wire": wire})
    schema = REPLIES[f"{command.title()}Reply"]
    if command in UNWRAPPED:
        check(kind, schema["properties"][UNWRAPPED[command]], command)
    else:
        check(kind, schema, command, envelope=["id", "ok", "cmd"])


@pytest.mark.parametrize("command", COMMANDS)
def test_a_method_takes_every_field_of_its_request(command):
    # The client sets `encoding` by the type of `data`, and `mouse_path` is a method of its own.
    hidden = {"id", "cmd", "encoding", "mouse"}
    fields = {*REQUESTS[f"{command.title()}Request"]["properties"]} - hidden
    assert {*inspect.signature(method(command)).parameters} - {"self"} == fields


@pytest.mark.parametrize("command", COMMANDS)
def test_a_method_is_typed_to_take_each_word_that_its_request_takes(command):
    fields = REQUESTS[f"{command.title()}Request"]["properties"]
    for name, annotation in method(command).__annotations__.items():
        kinds = [getattr(wire, kind) for kind in re.findall(r"wire\.(\w+)", annotation)]
        if name in fields and kinds and get_origin(kinds[0]) is Literal:
            [schema, *_] = fields[name].get("anyOf", [fields[name]])
            schema = resolved(schema.get("items", schema), REQUESTS)
            # `export` is typed with every format, though the engine writes only some.
            expected = REQUESTS["Format"] if command == "export" else schema
            assert {*get_args(kinds[0])} == names(expected), name


def test_the_committed_types_are_the_generated_ones(tmp_path):
    fresh = tmp_path / "wire.py"
    subprocess.run([sys.executable, ROOT / "frontends/python/generate_wire.py", fresh], check=True)
    assert fresh.read_text() == Path(wire.__file__).read_text()
