#!/bin/sh
read n
[ "$n" -ge {{least}} ] && [ "$n" -le {{most.value}} ] && exit 42
exit 43
