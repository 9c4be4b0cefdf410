#!/bin/sh
read a b
while [ "$a" -gt 500 ]; do :; done
echo $((a + b))
