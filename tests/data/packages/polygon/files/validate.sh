#!/bin/sh
most=1000
[ "$4" = small ] && most=10
read a b
[ "$a" -ge 0 ] && [ "$b" -ge 0 ] && [ "$a" -le $most ] && [ "$b" -le $most ] || exit 3
