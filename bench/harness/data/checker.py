import sys

with open(sys.argv[2]) as output, open(sys.argv[3]) as answer:
    sys.exit(output.read().split() != answer.read().split())
