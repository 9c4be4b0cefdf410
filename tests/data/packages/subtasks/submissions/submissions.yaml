partially_accepted/two_digits.sh:
  score: 60
  secret/wide:
    score: [30, 50]
