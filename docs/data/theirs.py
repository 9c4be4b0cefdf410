# duel, by counting cycles.
n = int(input())
p = [0, *map(int, input().split())]
for i in range(1, n + 1):
    n -= p[i] > 0
    while p[i]:
        p[i], i = 0, p[i]
print("Smokin Joe!" if n % 2 else "Oh No!")
