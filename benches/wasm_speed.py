"""The WebAssembly engine in Node, beside the native one."""

from __future__ import annotations

import gzip
import json
import os
import subprocess
from collections.abc import Iterator

from measure import ENGINE, ROOT, Row, milli, one_core

PACKAGE = ROOT / "frontends" / "javascript"
MODULES = {
    "The WebAssembly module": "minewire.wasm",
    "The module that also reads screenshots": "minewire-pictures.wasm",
}


def webassembly() -> Iterator[Row]:
    """Under 600 KB gzipped, within 2× of the native engine's time, and a screenshot in 500 ms."""
    if not os.environ.get("MINEWIRE_PACKAGE_BUILT"):
        subprocess.run(["npm", "run", "prepack"], cwd=PACKAGE, stdout=subprocess.PIPE, check=True)
    for name, file in MODULES.items():
        size = len(gzip.compress((PACKAGE / "dist" / file).read_bytes()))
        yield Row(f"{name}, gzipped", f"{size / 1000:,.0f} KB")

    command = ["node", str(ROOT / "benches" / "wasm_speed.js")]
    with one_core():
        timings = subprocess.check_output(command, env={**os.environ, "MINEWIRE_ENGINE": ENGINE})
    for work, wasm, native in map(json.loads, timings.splitlines()):
        result = f"{wasm / native:.2f}× the time"
        yield Row(f"{work}, in WebAssembly", milli(wasm), f"native {milli(native)}", result)


BENCHMARKS = [webassembly]
