int n in 1..10000
