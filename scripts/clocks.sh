#!/usr/bin/env bash
# Forty fast games of the engine against itself, ten on each kind of clock, with 50 ms of lag
# charged to each move. Eight engines share the cores, so all are busy. Fails on a loss on time.
# Usage: scripts/clocks.sh FOLDER      with mokumado on the PATH. A rerun resumes.
set -euo pipefail

folder=${1:?usage: $0 FOLDER}
engine="mokumado --threads 2 --no-resign"
status=0

play() {
    local name=$1 size=$2 clock=$3 flags=${4:-} report
    report=$(mokumado match "$engine $flags" "$engine" --size "$size" --clock "$clock" --lag 0.05 \
        --games 10 --parallel 4 --out "$folder/$name")
    echo "$report"
    grep -q 'losses on time: A 0, B 0' <<<"$report" || status=1
}

play absolute 19 "absolute 30"
play byoyomi 9 "byoyomi 2 0.3 1" --ponder
play canadian 13 "canadian 2 1.5 10"
play fischer 13 "fischer 5 0.1"
exit $status
