accept_score: 70
grader_flags: min
