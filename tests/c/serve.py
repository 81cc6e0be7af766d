"""This program answers each line through ctypes. Its argument is the shared library."""

import ctypes
import sys

library = ctypes.CDLL(sys.argv[1])
library.minewire_new.restype = ctypes.c_void_p
library.minewire_ask.argtypes = [ctypes.c_void_p, ctypes.c_char_p]
library.minewire_ask.restype = ctypes.c_char_p
library.minewire_free.argtypes = [ctypes.c_void_p]

engine = library.minewire_new()
for line in sys.stdin.buffer:
    sys.stdout.buffer.write(library.minewire_ask(engine, line.removesuffix(b"\n")) + b"\n")
    sys.stdout.flush()
library.minewire_free(engine)
