"""This test builds frontends/web, serves it as plain files, and runs the Playwright specs."""

import functools
import shutil
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from javascript_package import ONE_PACKAGE, built_package
from support import ROOT, npm_install, require, succeed

pytestmark = ONE_PACKAGE


def installed_copy(source, folder):
    products = shutil.ignore_patterns("dist", "node_modules", "test-results")
    shutil.copytree(source, folder, ignore=products)
    npm_install(folder)
    return folder


@pytest.fixture
def page_url(tmp_path):
    """Serve the page from a subfolder, which checks that its addresses are relative."""
    require("chromium", "firefox-esr")
    package = built_package()
    shutil.copytree(package / "dist", tmp_path / "javascript" / "dist")
    shutil.copy(package / "package.json", tmp_path / "javascript")
    web = installed_copy(ROOT / "frontends" / "web", tmp_path / "web")
    succeed("node_modules/.bin/vite", "build", cwd=web)

    handler = functools.partial(SimpleHTTPRequestHandler, directory=web)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/dist/"
        server.shutdown()


def test_the_page_in_browsers(page_url, tmp_path, monkeypatch):
    monkeypatch.setenv("PAGE_URL", page_url)
    monkeypatch.setenv("CHROMIUM", shutil.which("chromium"))
    monkeypatch.setenv("FIREFOX", shutil.which("firefox-esr"))
    monkeypatch.setenv("PYTHON", sys.executable)
    monkeypatch.setenv("REPOSITORY", str(ROOT))
    specs = installed_copy(Path(__file__).parent, tmp_path / "specs")
    succeed("node_modules/.bin/playwright", "test", "--max-failures=3", cwd=specs)
