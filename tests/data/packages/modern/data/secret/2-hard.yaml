output_validator_args: [no_halves]
