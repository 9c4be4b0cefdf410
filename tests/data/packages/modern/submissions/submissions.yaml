accepted/modules:
  entrypoint: start.py
wrong_answer/{halves,thirds}.sh:
  message: halves are banned
  secret/*-easy:
    permitted: [AC]
  secret/*-hard:
    required: [WA]
