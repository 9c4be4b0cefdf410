import queue

a, b = map(int, open(0).read().split())
def check():
    if a < 0: raise ValueError("negative")  # crash
check()
print(a + b)
