import sys

n = int(open(sys.argv[1]).read())
a, b = map(int, open(sys.argv[2]).read().split())
assert a + b == n
