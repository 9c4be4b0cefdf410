cases t in 1..100 {
  blank
  int n in 1..10000
  int p[n] in 1..10^9 increasing
}
