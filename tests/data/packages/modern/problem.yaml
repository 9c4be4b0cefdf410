problem_format_version: 2025-09
name:
  en: Split
limits:
  time_limit: 1.5
constants:
  most: 1000
  least: {value: 0, tex: zero}
