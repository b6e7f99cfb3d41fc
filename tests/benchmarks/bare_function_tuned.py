"""The bare function with the garbage collector off while it starts, as Platewise's have it."""

import gc
from importlib import import_module

gc.disable()
handler = import_module("bare_function").handler
gc.freeze()
gc.enable()
