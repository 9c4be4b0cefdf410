#!/bin/sh
read -r n <"$1"; read -r a b
right=42
case $a in zero) exit 0 ;; "" | *[!0-9]*) exit $((right + 1)) ;; esac
[ $((a + b)) = "$n" ] && exit $right
echo "$a + $b is not $n" >"$3judgemessage.txt"
exit $((right + 1))
