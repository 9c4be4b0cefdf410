def split(n, first):
    return first, n - first
