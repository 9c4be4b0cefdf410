import os
import sys

given, folder, said = open(sys.argv[1]).read().strip(), sys.argv[3], sys.stdin.read().strip()
if os.path.exists(folder + "number"):  # the second pass
    sys.exit(42 if said == open(folder + "number").read() else 43)
if not said.isalpha():
    sys.exit(43)
open(folder + "number", "w").write(given)
open(folder + "nextpass.in", "w").write(said + "\n")
sys.exit(42)
