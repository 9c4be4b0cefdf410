int n in 1..50; int a[n] in 0..1e9
