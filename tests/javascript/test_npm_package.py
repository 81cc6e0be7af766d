"""These tests install the tarball of `npm pack` in a copy of project/, and run its tests."""

import json
import os
import shlex
import shutil
from pathlib import Path

import pytest

from javascript_package import ONE_PACKAGE, PACKAGE, built_package
from support import ENGINE, ROOT, npm_install, require, succeed

pytestmark = ONE_PACKAGE


def package_version():
    return json.loads((PACKAGE / "package.json").read_text())["version"]


def tarball():
    return built_package() / f"minewire-{package_version()}.tgz"


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("javascript") / "project"
    source = Path(__file__).with_name("project")
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copy(ROOT / "protocol" / "reply.schema.json", folder)
    shutil.copy(ROOT / "docs" / "images" / "window.png", folder / "screenshot.png")
    succeed("npm", "install", "--ignore-scripts", tarball(), cwd=folder)
    return folder


@pytest.mark.parametrize("name", ["client", "death", "loading", "parity"])
def test_in_node(project, name):
    succeed("node", f"{name}.test.js", cwd=project)


def test_with_bundlers(project, monkeypatch):
    require("chromium")
    monkeypatch.setenv("CHROMIUM", shutil.which("chromium"))
    succeed("node", "bundlers.test.js", cwd=project)


def test_the_webassembly_passes_the_conformance_transcripts(project):
    engine = shlex.join(["node", os.fspath(project / "serve.js")])
    succeed(ENGINE, "transcript", "check", "--engine", engine, "protocol/transcripts", cwd=ROOT)


@pytest.mark.parametrize("module", ["node16", "preserve", "commonjs"])
def test_the_types_catch_mistakes_in_either_kind_of_module(project, module):
    shutil.copy(project / "types.ts", project / "types.cts")
    options = ["--strict", "--noEmit", "--target", "es2022", "--lib", "es2022", "--module", module]
    succeed("node_modules/.bin/tsc", *options, "types.ts", "types.cts", cwd=project)


def test_the_tarball_is_fit_to_publish(project):
    succeed("node_modules/.bin/publint", "--strict", tarball(), cwd=project)


def test_the_guide_s_programs_run(project):
    guide = (ROOT / "docs" / "javascript.md").read_text()
    programs = [block.split("```")[0] for block in guide.split("```js\n")[1:]]
    printed = [succeed("node", "--input-type=module", "-e", each, cwd=project) for each in programs]
    assert printed == ["won\n", "250\n"]


def test_the_package_has_the_engine_s_version():
    same = succeed(ENGINE, "--version", cwd=ROOT).split()[-1] == package_version()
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
