"""The fork server of a Python program, run as `python -c THIS SOURCE`; protocol.h has the messages.

It imports next to nothing for itself, since the program would find those modules already loaded.
"""
import atexit
import gc
import os
import sys

TYPE_CHECKING = False  # a type checker takes this name for true
if TYPE_CHECKING:
    from typing import TextIO

SOCKET = 3
REQUEST_BYTES = 4097
IS_CPYTHON = sys.implementation.name == "cpython"
# Importing these has no effect that depends on the time or the input, save the seeds drawn anew below.
PRELOADED = """array bisect cmath collections copy dataclasses datetime decimal enum fractions functools heapq
    itertools json math numpy operator queue random re statistics string threading typing""".split()


def preload(text: bytes) -> None:
    """Imports what the program's unindented import statements name."""
    for line in text.decode(errors="replace").splitlines():
        words = line.split("#")[0].replace(",", " ").replace(";", " ").split()
        if line.startswith(("import ", "from ")):
            for name in words[1:2] if words[0] == "from" else words[1:]:
                if name in PRELOADED:
                    try:
                        __import__(name)
                    except ImportError:
                        pass  # each run will meet it too


def has_company(child: int) -> bool:
    """Whether a process of the run's process group has outlived it."""
    try:
        os.getpriority(os.PRIO_PGRP, child)
    except ProcessLookupError:
        return False
    return True


def serve() -> "list[bytes]":
    """Returns only in a child, with its arguments."""
    os.write(SOCKET, b"\0")
    while True:
        request = os.read(SOCKET, REQUEST_BYTES)
        if not request:
            os._exit(1)
        child = os.fork()
        if child == 0:
            os.close(SOCKET)
            os.setpgid(0, 0)
            return request[1:].split(b"\0")[:-1]
        _, status, usage = os.wait4(child, 0)
        reply = status, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss, has_company(child)
        os.write(SOCKET, b"".join([number.to_bytes(8, sys.byteorder) for number in reply]))


def flush(stream: "TextIO | None") -> None:
    if stream is not None and not getattr(stream, "closed", False):
        stream.flush()


def leave(status: int) -> None:
    """What CPython does on its way out, without taking apart what the server has built."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush(sys.stdout)
    flush(sys.stderr)
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"]
    gc.collect()  # closes the program's files, and runs its finalisers
    flush(sys.stdout)
    flush(sys.stderr)
    os._exit(status)


SOURCE = sys.argv[1]
FOLDER = os.path.dirname(SOURCE)
if sys.path[:1] == [""]:
    sys.path[0] = FOLDER
with open(SOURCE, "rb") as file:
    TEXT = file.read()
CODE = compile(TEXT, SOURCE, "exec", dont_inherit=True)
# A module of its own may stand in for a library's, and may hold files that only a full exit closes.
MODULES_OF_ITS_OWN = len([name for name in os.listdir(FOLDER) if name.endswith(".py")]) > 1
if not MODULES_OF_ITS_OWN:
    preload(TEXT)
if IS_CPYTHON:
    gc.collect()
    gc.freeze()

sys.argv = [SOURCE] + [os.fsdecode(argument) for argument in serve()]
SERVER = sys.modules["__main__"]
sys.modules["__main__"] = type(sys)("__main__")
vars(sys.modules["__main__"]).update(
    __file__=SOURCE, __cached__=None, __builtins__=__builtins__, __annotations__={},
    __loader__=SERVER.__loader__)
if "numpy.random" in sys.modules:
    sys.modules["numpy.random"].seed()  # `random` does so by itself
QUICK_EXIT = IS_CPYTHON and not MODULES_OF_ITS_OWN
STATUS = 0
try:
    exec(CODE, vars(sys.modules["__main__"]))
except SystemExit as ending:
    if not QUICK_EXIT or not (ending.code is None or type(ending.code) is int and 0 <= ending.code < 256):
        raise
    STATUS = ending.code or 0
if QUICK_EXIT:
    leave(STATUS)
