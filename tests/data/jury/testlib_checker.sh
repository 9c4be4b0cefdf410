#!/bin/sh
# Any two numbers that add up to the input are right. Some outputs make the checker itself fail.
read -r n <"$1"; read -r a b <"$2"
case $a in
    fail) echo "the jury is wrong" >&2; exit 3 ;;
    crash) kill -SEGV $$ ;;
    hang) while :; do :; done ;;
    flood) head -c 50000000 /dev/zero >&2; exit 99 ;;
    "" | *[!0-9]*) echo "not a number" >&2; exit 2 ;;
esac
[ $((a + b)) = "$n" ] || { echo "$a + $b is not $n" >&2; exit 1; }
