name: Sum
limits:
  memory: 128
  time_resolution: 0.2
validator_flags: float_tolerance 1e-6
