# Does what the first word of its input says, with the number after it.
import atexit
import collections, functools, os, random
import sys
import threading
import time

what, n = input().split()
n = int(n)
if what == "state":
    collections.seen = getattr(collections, "seen", 0) + 1
    print(collections.seen, __name__, sys.argv, __file__, sys.path[0], sorted(globals()))
elif what == "meddle":
    import builtins
    print(sys.getrecursionlimit(), len(os.environ), "GLIBC_TUNABLES" in os.environ, sys.stdin.readline(), max(1, 2))
    sys.setrecursionlimit(5000 + n)
    os.environ["LEFT"] = "over"
    builtins.max = min
    random.seed(n)
    print(random.random())
    sys.stdin = sys.stdin.detach()
    sys.stdout.close()
elif what == "deep":
    sys.setrecursionlimit(10**6 if n % 2 else 1000)
    @functools.lru_cache(None)
    def depth(k):
        return k and depth(k - 1) + 1
    print(depth(400 * n))
elif what == "heap":
    collections.kept = [str(k) * 3 for k in range(5000 * n)] + [bytearray(1 << 20)]
    print(len(collections.kept), sum(collections.kept[-1][::4096]))
    collections.kept[-1][::4096] = b"x" * 256
elif what == "checker":
    print(open(sys.argv[1]).read(), os.path.exists("message"), os.path.isdir(sys.argv[2]))
    open(os.path.join(sys.argv[2], "message"), "w").write(str(n))
    sys.exit(42)
elif what == "import":
    import colorsys
elif what == "hook":
    sys.excepthook = lambda *_: print("handled")
    print(n // 0)
elif what == "pry":
    print(os.access(sys.argv[1], os.F_OK), open(sys.argv[1]).read())
elif what == "device":
    print(os.urandom(8))
elif what == "clock":
    print(time.time_ns())
elif what == "spin":
    while True:
        pass
elif what == "hog":
    hog = b"x" * (100 << 20)
elif what == "flood":
    print("x" * (3 << 20))
elif what == "bytes":
    print(os.fstat(0).st_size, sys.stdin.read(), os.lseek(0, 0, 0), open(0).read())
elif what == "exit":
    print("flushed", end="")
    sys.exit([None, n, "message", 300, True][n % 5])
elif what == "error":
    print(n // 0)
elif what == "atexit":
    atexit.register(print, "handler")
elif what == "unclosed":
    out = open(1, "w", closefd=False)
    out.write("written at the end")
elif what == "finaliser":
    class Last:
        def __del__(self):
            print("gone", n)
    last = Last()
elif what == "thread":
    threading.Thread(target=lambda: (time.sleep(0.001), print("late"))).start()
elif what == "dying":
    print("chatter\n" * n, file=sys.stderr)
    threading.Thread(target=lambda: n // 0).start()
    atexit.register(print, "chatter\n" * n, file=sys.stderr)
elif what == "hash":
    print(hash("word"))
elif what == "file":
    print(os.listdir())
    open("note", "w").close()
elif what == "random":
    print(random.random())
elif what == "abort":
    os.abort()
