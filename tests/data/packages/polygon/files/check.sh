#!/bin/sh
read got <"$2"
read right <"$3"
[ "$got" = "$right" ] && exit 0
echo "expected $right" >&2
exit 1
