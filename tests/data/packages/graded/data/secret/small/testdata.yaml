accept_score: 30
grader_flags: min
input_validator_flags: "10"
