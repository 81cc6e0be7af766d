"""The WebAssembly engine in Node, beside the native one."""

from __future__ import annotations

import gzip
import json
import os
import subprocess
from collections.abc import Iterator

from measure import ENGINE, ROOT, Row, milli, one_core

PACKAGE = ROOT / "frontends" / "javascript"


def webassembly() -> Iterator[Row]:
    """Under 600 KB gzipped, and within 2× of the native engine's time."""
    if not os.environ.get("MINEWIRE_PACKAGE_BUILT"):
        subprocess.run(["npm", "run", "prepack"], cwd=PACKAGE, stdout=subprocess.PIPE, check=True)
    module = (PACKAGE / "dist" / "minewire.wasm").read_bytes()
    yield Row("The WebAssembly module, gzipped", f"{len(gzip.compress(module)) / 1000:,.0f} KB")

    command = ["node", str(ROOT / "benches" / "wasm_speed.js")]
    with one_core():
        timings = subprocess.check_output(command, env={**os.environ, "MINEWIRE_ENGINE": ENGINE})
    for work, wasm, native in map(json.loads, timings.splitlines()):
        result = f"{wasm / native:.2f}× the time"
        yield Row(f"{work}, mean, in WebAssembly", milli(wasm), f"native {milli(native)}", result)


BENCHMARKS = [webassembly]
