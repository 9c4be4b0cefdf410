n = int(input())
a = list(map(int, input().split()))
assert 1 <= n == len(a) <= 10 and all(abs(value) <= 1000 for value in a)
