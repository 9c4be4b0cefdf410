int n in 1..3; int a[n] in 0..9
