"""The version, which only Cargo.toml states. pyproject.toml has setuptools ask this module."""

import re
from pathlib import Path

IMPORT_ROOT = Path(__file__).resolve().parents[2]


def version() -> str:
    """A checkout and an sdist have Cargo.toml. An install has the metadata made from it."""
    if IMPORT_ROOT.match("frontends/python"):
        manifest = (IMPORT_ROOT.parents[1] / "Cargo.toml").read_text(encoding="utf-8")
        return str(re.findall(r'^version = "(.+)"', manifest, re.MULTILINE)[0])
    from importlib import metadata  # It is slow to import, and a game seldom needs it.

    return metadata.version("minewire")
