#!/bin/sh
read n <"$1"
echo "$n"
read twice
[ "$twice" = $((2 * n)) ] && exit 42
exit 43
