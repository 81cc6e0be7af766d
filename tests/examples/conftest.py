"""These fixtures build each example once, outside the work tree, and return its command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from running import EXAMPLES

from support import ROOT, missing, npm_install, require, succeed


@pytest.fixture(scope="session")
def typescript(tmp_path_factory):
    """Build a copy of the example beside a copy of the npm package. It needs no WebAssembly."""
    root = tmp_path_factory.mktemp("typescript")
    products = shutil.ignore_patterns("build", "dist", "node_modules", "target", "*.tgz")
    for folder in ("javascript", "examples/typescript"):
        shutil.copytree(ROOT / "frontends" / folder, root / folder, ignore=products)
    project = root / "examples" / "typescript"
    npm_install(project)
    succeed("npm", "run", "build", cwd=project)
    return ["node", project / "dist" / "play.js"]


@pytest.fixture(scope="session")
def c(tmp_path_factory):
    require("cc")
    probe = subprocess.run(
        ["cc", "-E", "-"], input=b"#include <cjson/cJSON.h>\n", capture_output=True
    )
    if probe.returncode != 0:
        missing("cJSON's headers are not installed")

    program = tmp_path_factory.mktemp("c") / "play"
    flags = ["-std=c11", "-O2", "-g", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    succeed("cc", *flags, "-o", program, *(EXAMPLES / "c").glob("*.c"), "-lcjson")
    return [program]


@pytest.fixture
def shell():
    require("jq")
    return [EXAMPLES / "shell" / "play.sh"]


@pytest.fixture
def python(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "frontends" / "python"))
    return [sys.executable, EXAMPLES / "python" / "bot.py"]


@pytest.fixture
def example(request):
    """Return the command of the example that `for_examples` names."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def engine_script(tmp_path, monkeypatch):
    """Puts a shell script in the engine's place. In it, `$engine` is the real one."""

    def install(body):
        script = tmp_path / "engine.sh"
        script.write_text(f"#!/bin/sh\nengine=$REAL_ENGINE\n{body}\n")
        script.chmod(0o755)
        monkeypatch.setenv("REAL_ENGINE", os.environ["MINEWIRE_ENGINE"])
        monkeypatch.setenv("MINEWIRE_ENGINE", str(script))

    return install


@pytest.fixture
def engine_on_path(tmp_path, monkeypatch):
    """The engine is `minewire` on PATH, and nothing else names it."""
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "minewire").symlink_to(Path(os.environ["MINEWIRE_ENGINE"]).resolve())
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.delenv("MINEWIRE_ENGINE")
