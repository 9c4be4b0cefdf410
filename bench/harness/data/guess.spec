int secret in 1..1000000
