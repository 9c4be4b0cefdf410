#!/bin/sh
read a b
[ "$a" -gt 500 ] && exit 1
echo $((a + b))
