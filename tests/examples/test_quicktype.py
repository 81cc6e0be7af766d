"""These tests use quicktype's generated types, in which one type has every command's fields."""

import dataclasses
import importlib.util
import json
import shutil
from pathlib import Path

import pytest
from running import output

from minewire import Engine
from support import ENGINE, ROOT, npm_install

pytestmark = pytest.mark.xdist_group("quicktype")


@pytest.fixture(scope="module")
def types(tmp_path_factory):
    project = tmp_path_factory.mktemp("quicktype") / "project"
    shutil.copytree(Path(__file__).with_name("quicktype"), project)
    npm_install(project)
    source = project / "generated.py"
    source.write_text("\n".join(output(["node", "generate.js"], ROOT / "protocol", cwd=project)))
    spec = importlib.util.spec_from_file_location("generated", source)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def ask(engine, types, cmd, **fields):
    """Sends every field, the unset ones as null, as quicktype's types for Rust do."""
    request = types.Request(cmd=types.Cmd(cmd), **fields)
    nulls = dict.fromkeys(field.name for field in dataclasses.fields(request))
    assert {"layout", "row", "save", "budget"} <= nulls.keys()
    [reply] = engine.batch([nulls | request.to_dict()])
    assert reply["ok"], reply
    return types.Reply.from_dict(reply)


def test_a_save_survives_the_generated_types(types):
    with Engine([ENGINE, "--clock-step", "7"]) as first, Engine() as second:
        ask(first, types, "new", preset=types.Preset("expert"), seed=2**53 - 1, no_guess=True)
        ask(first, types, "open", row=3, col=3)
        ask(first, types, "flag", row=15, col=29, mark=types.Mark("question"))
        paused = ask(first, types, "pause")
        stored = json.dumps(ask(first, types, "save").to_dict())

        save = types.Reply.from_dict(json.loads(stored)).save
        loaded = ask(second, types, "load", save=save)
        assert dataclasses.replace(loaded, cmd=paused.cmd) == paused
        assert second.save() == first.save()


def test_the_generated_reply_type_keeps_every_field_of_every_transcript(types):
    transcripts = (ROOT / "protocol" / "transcripts").iterdir()
    lines = [line for path in transcripts for line in path.read_bytes().splitlines()]
    replies = [json.loads(line[2:]) for line in lines if line.startswith(b"< ")]
    assert len(replies) > 100
    for reply in replies:
        assert types.Reply.from_dict(reply).to_dict() == reply
