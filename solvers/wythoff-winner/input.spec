int q in 1..10^6
repeat q { int a in 0..10^18, b in 0..10^18 }
