"""One install gives the engine, the game and the client, away from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from support import EXAMPLE, EXAMPLE_WIN, ROOT, missing, opens, require, run_play, succeed

# One after another, because they build in one folder.
pytestmark = pytest.mark.xdist_group("install")

TARGET = Path(os.environ.get("CARGO_TARGET_DIR") or ROOT / "target").resolve()
CLIENT = """
import importlib.metadata, minewire
with minewire.Engine() as engine:
    print(engine.hello()["version"], importlib.metadata.version("minewire"))
print(*importlib.metadata.requires("minewire"), sep="\\n")
"""
INSTALLED_FILES = "import importlib.metadata as m; print(*m.files('minewire'), sep='\\n')"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The files that git knows of, as they are now, committed to a repository of their own."""
    require("git", "cargo")
    if not (ROOT / ".git").exists():
        missing("this is not a git checkout")
    copy = tmp_path_factory.mktemp("repository")
    names = succeed("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).split("\0")
    for name in filter(lambda name: (ROOT / name).is_file(), names):
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        # With their times, so that Cargo compiles again only what has changed since the last run.
        shutil.copy2(ROOT / name, copy / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "test"]):
        succeed("git", *words, cwd=copy)
    return copy


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    # The three builds share their dependencies, and skip optimising, which would take minutes.
    monkeypatch.setenv("CARGO_TARGET_DIR", str(TARGET / "install-tests"))
    monkeypatch.setenv("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
    monkeypatch.setenv("CARGO_PROFILE_RELEASE_LTO", "false")
    # From Cargo 1.91 they also find the macros and build scripts compiled.
    monkeypatch.setenv("CARGO_BUILD_BUILD_DIR", str(TARGET))
    for name in ("MINEWIRE_ENGINE", "PYTHONPATH"):
        monkeypatch.delenv(name, raising=False)


def check_game(command):
    game = run_play("--board", EXAMPLE, answers=opens(EXAMPLE_WIN), command=command)
    assert "Congratulations!!!" in game.stdout, game.stderr


def check_install(scripts, python):
    program, version = succeed(scripts / "minewire", "--version").split()
    assert program == "minewire"
    assert succeed(scripts / "minewire-play", "--version") == f"minewire-play {version}\n"
    assert succeed(python, "-c", CLIENT).splitlines() == [
        f"{version} {version}",
        'gymnasium>=1.1; extra == "gym"',
        'numpy; extra == "gym"',
    ]
    files = succeed(python, "-c", INSTALLED_FILES).splitlines()
    assert {name for name in files if not re.search(r"\.pyc?$|\.dist-info/", name)} == {
        "../../../bin/minewire",
        "../../../bin/minewire-play",
        "minewire/py.typed",
    }
    check_game([scripts / "minewire-play"])


def check_sdist(sdist):
    with tarfile.open(sdist) as archive:
        paths = [Path(member.name).parts[1:] for member in archive if member.isfile()]
    folders = {path[:2] if path[0] == "frontends" else path[:1] for path in paths if path[1:]}
    frontends = {("frontends", name) for name in ("c", "javascript", "python")}
    assert folders == {("src",), ("benches",), *frontends}


def test_the_sdist_makes_a_wheel_that_pypi_would_take_and_pip_installs(repository, tmp_path):
    succeed(sys.executable, "-m", "build", "--installer=uv", "-o", tmp_path, repository)
    [sdist], [wheel] = tmp_path.glob("minewire-*.tar.gz"), tmp_path.glob("minewire-*.whl")
    check_sdist(sdist)
    assert re.search(r"-py3-none-(manylinux_|musllinux_|macosx_|win)", wheel.name)
    succeed(sys.executable, "-m", "venv", "venv")
    scripts = tmp_path / "venv" / "bin"
    succeed(scripts / "python", "-m", "pip", "install", wheel)
    check_install(scripts, scripts / "python")


def test_uv_installs_from_a_git_url(repository, tmp_path, monkeypatch):
    for name in ("UV_TOOL_DIR", "UV_TOOL_BIN_DIR", "UV_CACHE_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    url = f"git+{repository.as_uri()}"
    succeed(sys.executable, "-m", "uv", "tool", "install", "--python", sys.executable, url)
    check_install(tmp_path / "UV_TOOL_BIN_DIR", tmp_path / "UV_TOOL_DIR/minewire/bin/python")


def test_the_launcher_builds_the_engine_only_when_it_is_out_of_date(repository):
    launcher = [sys.executable, repository / "frontends" / "play"]

    def builds():
        done = subprocess.run([*launcher, "--version"], capture_output=True, text=True, check=True)
        return "Compiling minewire" in done.stderr

    (repository / "src" / "main.rs").touch()
    assert builds()
    assert not builds()
    check_game(launcher)
