"""Writes the Python types of the protocol, made from its schemas, to the file that is named."""

from __future__ import annotations

import json
import sys
import textwrap
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

PROTOCOL = Path(__file__).resolve().parents[2] / "protocol"
WIDTH = 100
HEADER = '''\
"""The protocol's values and replies, as types. At run time they are plain strings and dicts.

protocol/README.md says what every field means. A newer engine may send more fields.
This file is generated from the protocol's schemas by `protocol/generate`. Do not edit it.
"""

from typing import Any, Literal, TypedDict

Save = dict[str, Any]
'''
SCALARS = {"integer": "int", "number": "float", "string": "str", "boolean": "bool"}
ENVELOPE = ("id", "ok", "cmd")

# The client's methods return these replies whole, under these names for their types.
REPLIES = {
    "HelloReply": "Hello",
    "StateReply": "Snapshot",
    "OpenReply": "MoveReply",
    "AnalyzeReply": "Analysis",
    "HintReply": "Hint",
    "ExplainReply": "Explanation",
    "EvaluateReply": "Evaluation",
    "ReviewReply": "Review",
    "StatsReply": "Stats",
    "GenerateReply": "Generated",
    "RateReply": "Rating",
    "InspectReply": "Inspection",
    "ImportReply": "Imported",
}
# These types occur only in requests, or in the one field of a reply that a method returns.
OTHERS = ("Preset", "Format", "Effort", "PastMove", "MousePoint")
RENAMED = {**REPLIES, "Dimensions": "Size", "GameResult": "Result"}
# Programs are checked against these released types, which the schemas would give otherwise.
FIXED = {("Hello", "limits"): "dict[str, int]", ("GradedMove", "cmd"): 'Literal["open", "chord"]'}
# A file in one of these formats is bytes, and in any other it is text.
BINARY_FORMATS = ("avf", "rmv", "evf", "mvf", "evfs", "image")


def definitions(side: str) -> dict[str, Schema]:
    schema = json.loads((PROTOCOL / f"{side}.schema.json").read_text(encoding="utf-8"))
    return dict(schema["$defs"])


def enum_values(schema: Schema) -> list[str]:
    """Return the values of an enum, in any of the ways that a schema lists them."""
    choices = [value for choice in schema.get("oneOf", []) for value in enum_values(choice)]
    return [*schema.get("enum", []), *([schema["const"]] if "const" in schema else []), *choices]


def literal(name: str, values: list[str]) -> str:
    """Return an alias for some strings, laid out as ruff would."""
    items = ", ".join(map(json.dumps, values))
    if len(f"{name} = Literal[{items}]") <= WIDTH:
        return f"{name} = Literal[{items}]\n"
    return f"{name} = Literal[\n" + "".join(f'    "{value}",\n' for value in values) + "]\n"


def docstring(text: str) -> str:
    lines = textwrap.wrap(f'"""{text}', WIDTH - 3, initial_indent="    ", subsequent_indent="    ")
    return "\n".join(lines) + ('"""\n\n' if len(lines) == 1 else '\n    """\n\n')


class Module:
    """This class collects the declarations, and puts each after those that it uses."""

    def __init__(self) -> None:
        self.definitions = {**definitions("request"), **definitions("reply")}
        self.aliases: dict[str, str] = {}
        self.classes: dict[str, str] = {}

    def declare(self, title: str) -> str:
        """Declare one of the schemas' definitions, and return its name in Python."""
        name, schema = RENAMED.get(title, title), self.definitions[title]
        if values := enum_values(schema):
            self.aliases[name] = literal(name, values)
        elif "properties" not in schema:
            return self.annotation(schema)
        elif name not in self.classes:
            fields = [f for f in schema["properties"] if title not in REPLIES or f not in ENVELOPE]
            self.declare_class(name, schema, fields)
        return name

    def declare_class(self, name: str, schema: Schema, fields: list[str]) -> None:
        required = optional = ""
        for field in fields:
            kind = FIXED.get((name, field)) or self.annotation(schema["properties"][field])
            if field in schema.get("required", []):
                required += f"    {field}: {kind}\n"
            else:
                optional += f"    {field}: {kind}\n"
        # Python 3.9 has no `NotRequired`, so the optional fields go in a base class.
        base = f"_Optional{name}" if optional else "TypedDict"
        if optional:
            self.classes[base] = f"class {base}(TypedDict, total=False):\n{optional}"
        described = docstring(schema["description"]) if "description" in schema else ""
        self.classes[name] = f"class {name}({base}):\n{described}{required}".rstrip() + "\n"

    def annotation(self, schema: Schema) -> str:
        if "$ref" in schema:
            return self.declare(schema["$ref"].rpartition("/")[2])
        if schema["type"] == "array":
            return f"list[{self.annotation(schema['items'])}]"
        if schema["type"] == "object":
            return f"dict[str, {self.annotation(schema['additionalProperties'])}]"
        return SCALARS[schema["type"]]

    def declare_progress(self) -> None:
        """Declare `Progress`, which has the fields that a snapshot and a move's reply share."""
        snapshot, moved = self.definitions["StateReply"], self.definitions["OpenReply"]
        shared = [f for f in moved["properties"] if f in snapshot["properties"]]
        schema = {**moved, "description": "How a game stands. It has a `result` once it is over."}
        self.declare_class("Progress", schema, [f for f in shared if f not in ENVELOPE])

    def declare_kinds_of_format(self) -> None:
        formats = enum_values(self.definitions["Format"])
        for name, is_binary in (("TextFormat", False), ("BinaryFormat", True)):
            values = [value for value in formats if (value in BINARY_FORMATS) == is_binary]
            self.aliases[name] = literal(name, values)


def source() -> str:
    module = Module()
    for title in (*OTHERS, *REPLIES):
        module.declare(title)
    module.declare_progress()
    module.declare_kinds_of_format()
    return "\n\n".join([HEADER + "".join(module.aliases.values()), *module.classes.values()])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(source(), encoding="utf-8")
