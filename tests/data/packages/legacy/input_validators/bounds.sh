#!/bin/sh
read a b || exit 43
case "$a$b" in *[!0-9]* | "") echo "not two numbers" >&2; exit 43 ;; esac
most=${1:-1000}
[ -n "$b" ] && [ "$a" -le "$most" ] && [ "$b" -le "$most" ] && exit 42
echo "a number is above $most" >&2
exit 43
