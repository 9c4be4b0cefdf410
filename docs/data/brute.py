# The largest sum of a non-empty subarray, by trying them all.
n = int(input())
a = list(map(int, input().split()))
print(max(sum(a[i:j + 1]) for i in range(n) for j in range(i, n)))
