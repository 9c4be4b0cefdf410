"""The server of a Python program; protocol.h has the messages.

`python -c THIS SOURCE` forks for each run. With the path of runtime/interpreter/ as a library after that, it
takes a snapshot instead.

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


def serve_forks() -> bytes:
    """Returns only in a child, with its packed arguments."""
    freeze()
    os.write(SOCKET, b"\0")
    while True:
        request = os.read(SOCKET, REQUEST_BYTES)
        if not request:
            os._exit(1)
        child = os.fork()
        if child == 0:
            os.close(SOCKET)
            os.setpgid(0, 0)
            return request[1:]
        _, status, usage = os.wait4(child, 0)
        reply = status, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss, has_company(child)
        os.write(SOCKET, b"".join([number.to_bytes(8, sys.byteorder) for number in reply]))


def serve_snapshots(library: str) -> bytes:
    """Returns once for each run, with its packed arguments."""
    import ctypes
    serve = ctypes.PyDLL(library).gauntlet_serve_snapshots
    arguments = ctypes.create_string_buffer(REQUEST_BYTES)
    del os.environ["GLIBC_TUNABLES"]
    if len(os.listdir("/proc/self/task")) > 1:
        os._exit(1)
    freeze()
    size = serve(arguments)
    if "random" in sys.modules:
        sys.modules["random"].seed()  # after a fork it does so by itself
    return arguments.raw[:size]


def freeze() -> None:
    """Keeps the collector from touching, and so from copying, what the server has built."""
    if IS_CPYTHON:
        gc.collect()
        gc.freeze()


def report(error: BaseException) -> None:
    """A traceback without the lines of the source, which a snapshot cannot open."""
    print("Traceback (most recent call last):", file=sys.stderr)
    frames, step = [], error.__traceback__
    while step is not None:
        code = step.tb_frame.f_code
        frames.append(f'  File "{code.co_filename}", line {step.tb_lineno}, in {code.co_name}')
        step = step.tb_next
    print(*frames[1:][-10:], f"{type(error).__name__}: {error}", sep="\n", file=sys.stderr)


def status_of(code: object) -> int:
    """As sys.exit(code)."""
    if code is None or isinstance(code, int):
        return (code or 0) & 255 if -2**63 <= (code or 0) < 2**63 else 255
    print(code, file=sys.stderr)
    return 1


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
    gc.collect()  # orders what is left, so that a buffer is closed before its file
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

SNAPSHOTS = len(sys.argv) > 2
PACKED = serve_snapshots(sys.argv[2]) if SNAPSHOTS else serve_forks()
sys.argv = [SOURCE] + [os.fsdecode(argument) for argument in PACKED.split(b"\0")[:-1]]
SERVER = sys.modules["__main__"]
sys.modules["__main__"] = type(sys)("__main__")
vars(sys.modules["__main__"]).update(
    __file__=SOURCE, __cached__=None, __builtins__=__builtins__, __annotations__={},
    __loader__=SERVER.__loader__)
if "numpy.random" in sys.modules:
    sys.modules["numpy.random"].seed()
QUICK_EXIT = IS_CPYTHON and not MODULES_OF_ITS_OWN
STATUS = 0
try:
    exec(CODE, vars(sys.modules["__main__"]))
except SystemExit as ending:
    if not QUICK_EXIT:
        raise
    STATUS = status_of(ending.code)
except Exception as error:
    if not QUICK_EXIT or not SNAPSHOTS or sys.excepthook is not sys.__excepthook__:
        raise
    report(error)
    STATUS = 1
if QUICK_EXIT:
    leave(STATUS)
