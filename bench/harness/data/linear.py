input()
best, least, prefix = float("-inf"), 0, 0
for value in map(int, input().split()):
    prefix += value
    best = max(best, prefix - least)
    least = min(least, prefix)
print(best)
