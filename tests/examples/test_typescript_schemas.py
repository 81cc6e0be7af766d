"""The schemas give TypeScript types, and Ajv a check, that catch real mistakes."""

import json
import shutil
from pathlib import Path

import pytest
from running import EXAMPLES, ONE_BUILD, error_line, output

pytestmark = ONE_BUILD


def test_the_generated_types_discriminate(typescript_project):
    folder = typescript_project / "checks"
    folder.mkdir()
    source = shutil.copy(Path(__file__).with_name("discrimination.ts"), folder)
    options = ["--strict", "--noEmit", "--skipLibCheck", "--module", "nodenext"]
    tsc = typescript_project / "node_modules" / ".bin" / "tsc"
    assert output([tsc], *options, source, cwd=typescript_project) == []


def test_a_reply_that_breaks_the_schema_is_caught(typescript, engine_script):
    engine_script("""read -r new; echo "$new" | "$engine" | sed 's/"ready"/"steady"/'""")
    assert "not a reply" in error_line(typescript, "beginner", 7)


@pytest.mark.parametrize(
    "project", [EXAMPLES / "typescript", Path(__file__).with_name("quicktype")]
)
def test_a_lock_file_suits_any_registry(project):
    lock = json.loads((project / "package-lock.json").read_text())
    assert [name for name, package in lock["packages"].items() if "resolved" in package] == []
