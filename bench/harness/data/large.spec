int n in 10^6..10^6
int a[n] in -10^9..10^9
