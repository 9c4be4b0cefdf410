int n in 2..10^6
perm p[n]
require not sorted(p)
