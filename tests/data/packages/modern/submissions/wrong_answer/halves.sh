#!/bin/sh
read n
echo $((n / 2)) $((n - n / 2))
