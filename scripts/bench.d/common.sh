# shellcheck shell=bash
# What the topics share. It is not executable, so it is no topic itself.
set -euo pipefail

# build TARGET...
build() { cmake --build build --target "$@" >&2; }

# medians BINARY REPETITIONS SECONDS: runs a Google Benchmark binary with its repetitions in random order.
# Prints "NAME MICROSECONDS [LABEL or COUNTER]" for each benchmark's medians, and "NAME_BigO FIT" for each fit.
medians() {
    "$1" --benchmark_repetitions="$2" --benchmark_min_time="$3" --benchmark_enable_random_interleaving \
        --benchmark_format=csv | awk -F , '
        { gsub(/"/, "") }
        $9 == "true" { print "error: " $1 ": " $10 >"/dev/stderr"; exit 1 }
        sub(/_median$/, "", $1) { print $1, $4, $8 $11; found = 1 }
        $1 ~ /_BigO$/ { print $1, $5 }
        END { if (!found) exit 1 }'
}

# For topics that measure in rounds, and keep their figures in files of the current folder.
field() { sed -n "s/.*\"$1\": *\([0-9.e+-]*\).*/\1/p" report.json | sed -n 1p; }
median() { sort -g | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }
calculate() { awk "BEGIN { printf \"$1\", $2 }"; }

# record NAME BASELINE COMMAND...: appends the command's rate, and its ratio to the baseline, to two files.
record() {
    local measured
    measured=$("${@:3}")
    echo "$measured" >>"$1.rate"
    calculate '%f\n' "$measured / $2" >>"$1.ratio"
}
