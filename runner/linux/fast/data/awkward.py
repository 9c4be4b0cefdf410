# Does what the first word of its input says, with the number after it.
import atexit
import collections, os, random
import sys
import threading
import time

what, n = input().split()
n = int(n)
if what == "state":
    collections.seen = getattr(collections, "seen", 0) + 1
    print(collections.seen, __name__, sys.argv, __file__, sys.path[0], sorted(globals()))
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
