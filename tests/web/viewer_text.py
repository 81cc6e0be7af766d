"""This program prints what Python's replay viewer says at the end of the game in a file."""

import sys

from headless import Headless
from minewire import Engine

with Engine() as engine:
    print(Headless(engine, "--board", sys.argv[1]).keys("v", "end").text)
