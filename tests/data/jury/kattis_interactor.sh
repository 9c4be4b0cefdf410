#!/bin/sh
# Guess the number in at most 7 tries.
read -r secret <"$1"
for try in 1 2 3 4 5 6 7; do
    read -r guess || exit 43
    [ "$guess" = "$secret" ] && { echo "="; exit 42; }
    [ "$guess" -lt "$secret" ] && echo "more" || echo "less"
done
echo "too many guesses" >&2
exit 43
