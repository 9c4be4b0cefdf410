int n in 1..1e5
int a[n] in -1e9..1e9
