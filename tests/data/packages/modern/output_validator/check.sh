read n <"$1"
read a b
case "$a$b" in *[!0-9]* | "") exit 43 ;; esac
if [ "$4" = no_halves ] && [ "$a" -eq $((n / 2)) ]; then echo "halves are banned here" >"$3judgemessage.txt"; exit 43; fi
[ $((a + b)) -eq "$n" ] && exit 42
echo "the parts do not add up" >"$3judgemessage.txt"
exit 43
