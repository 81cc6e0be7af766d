"""The tarball of `npm pack`, installed in a project that holds only the tests in project/."""

import json
import os
import shlex
import shutil
from pathlib import Path

import pytest

from javascript_package import ONE_PACKAGE, PACKAGE, built_package
from support import ENGINE, ROOT, npm_install, require, succeed

pytestmark = ONE_PACKAGE


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    package = built_package()
    version = json.loads((package / "package.json").read_text())["version"]
    folder = tmp_path_factory.mktemp("javascript") / "project"
    source = Path(__file__).with_name("project")
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(ROOT / "protocol" / "reply.schema.json", folder)
    succeed("npm", "install", "--ignore-scripts", package / f"minewire-{version}.tgz", cwd=folder)
    return folder


@pytest.mark.parametrize("name", ["client", "death", "parity"])
def test_in_node(project, name):
    succeed("node", f"{name}.test.js", cwd=project)


def test_in_a_vite_page(project, monkeypatch):
    require("chromium")
    monkeypatch.setenv("CHROMIUM", shutil.which("chromium"))
    succeed("node", "vite.test.js", cwd=project)


def test_the_webassembly_passes_the_conformance_transcripts(project):
    engine = shlex.join(["node", os.fspath(project / "serve.js")])
    succeed(ENGINE, "transcript", "check", "--engine", engine, "protocol/transcripts", cwd=ROOT)


@pytest.mark.parametrize("module", ["nodenext", "preserve"])
def test_the_types_catch_mistakes(project, module):
    options = ["--strict", "--noEmit", "--target", "es2022", "--lib", "es2022", "--module", module]
    succeed(project / "node_modules" / ".bin" / "tsc", *options, "types.ts", cwd=project)


def test_the_guide_s_programs_run(project):
    guide = (ROOT / "docs" / "javascript.md").read_text()
    programs = [block.split("```")[0] for block in guide.split("```js\n")[1:]]
    printed = [succeed("node", "--input-type=module", "-e", each, cwd=project) for each in programs]
    assert printed == ["won\n", "out_of_bounds row\n"]


def test_the_package_has_the_engine_s_version():
    version = json.loads((PACKAGE / "package.json").read_text())["version"]
    same = succeed(ENGINE, "--version", cwd=ROOT).split()[-1] == version
    assert same, "run `npm run copy-version` in frontends/javascript"


def test_the_types_are_those_of_the_schemas(tmp_path):
    require("node", "npm")
    copy = tmp_path / PACKAGE.relative_to(ROOT)
    shutil.copytree(ROOT / "protocol", tmp_path / "protocol")
    shutil.copytree(PACKAGE / "scripts", copy / "scripts")
    for name in ("package.json", "package-lock.json"):
        shutil.copy(PACKAGE / name, copy)
    npm_install(copy)
    succeed("node", "scripts/generate.js", "fresh.ts", cwd=copy)
    same = (copy / "fresh.ts").read_text() == (PACKAGE / "src" / "protocol.ts").read_text()
    assert same, "run `npm run generate` in frontends/javascript"


def test_lock_files_suit_any_registry():
    patterns = ["frontends/*", "frontends/examples/*", "tests/*", "tests/*/*"]
    locks = [lock for folder in patterns for lock in ROOT.glob(f"{folder}/package-lock.json")]
    assert PACKAGE / "package-lock.json" in locks
    for lock in locks:
        packages = json.loads(lock.read_text())["packages"].values()
        assert [each for each in packages if "://" in each.get("resolved", "")] == [], lock
