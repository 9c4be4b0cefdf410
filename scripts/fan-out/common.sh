# shellcheck shell=bash
# What the fan-out scripts share. Sourcing it reads SHARDS OUT [OPTION…], readies the shards' folders, and sets:
#   shard_command  to be followed by --shard I/N --out "$out.shard-I"
#   merge_command
if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ || -z $2 ]]; then
    echo "usage: $0 SHARDS OUT [arguments of gauntlet nightly, but for --seed, --shard and --out]" >&2
    exit 2
fi
shards=$1
out=$(realpath -m -- "$2")
shift 2
gauntlet=$(command -v "${GAUNTLET:-gauntlet}") || {
    echo "$0: gauntlet is not on PATH; GAUNTLET may name it" >&2
    exit 2
}

# They lie beside OUT, because findings are filed by the path from there to their problem.
shard_folders=()
for ((shard = 1; shard <= shards; ++shard)); do shard_folders+=("$out.shard-$shard"); done

# Each shard starts with all earlier findings and baselines, and with no run to resume.
start_night() {
    local folder
    for folder in "${shard_folders[@]}"; do
        rm -rf "$folder/runs" "$folder/baselines"
        mkdir -p "$folder"
        if [[ -d $out/findings ]]; then cp -R "$out/findings" "$folder"; fi
        if [[ -d $out/baselines ]]; then cp -R "$out/baselines" "$folder"; fi
    done
    mkdir -p "$out"
    echo "${SEED:-$(date +%s)}" >"$out/seed"
}
if [[ " $* " != *" --resume "* || ! -s $out/seed ]]; then start_night; fi

# shellcheck disable=SC2034
shard_command=("$gauntlet" nightly "$@" --resume --seed "$(<"$out/seed")")
# shellcheck disable=SC2034
merge_command=("$gauntlet" merge "${shard_folders[@]}" --out "$out"
    --html "$out/report.html" --junit "$out/report.xml" --markdown "$out/report.md")
