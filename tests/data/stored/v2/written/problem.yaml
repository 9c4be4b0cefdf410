name: 'Problem'
validator_flags: case_sensitive
limits:
  memory: 256
  output: 64
