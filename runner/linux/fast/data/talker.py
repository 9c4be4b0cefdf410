# The solution of talker.cpp.
what = input()
for _ in range(3):
    print(2 * int(input()) + (what == "wrong"), flush=True)
