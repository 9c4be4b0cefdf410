# First pass: turn a number into letters. Second pass: turn them back.
word = input()
there = str.maketrans("0123456789", "abcdefghij")
back = str.maketrans("abcdefghij", "0123456789")
print(word.translate(there if word.isdigit() else back))
