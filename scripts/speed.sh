#!/usr/bin/env bash
# Whole-search simulations a second from the empty board, beside Pachi's. The two take turns, so
# that a change in the machine's speed reaches both, and each figure is the median of the turns.
# Usage: scripts/speed.sh [TURNS]      with mokumado and pachi on the PATH, and nothing else running
set -euo pipefail

turns=${1:-5}

pachi_speed() {
    local log
    log=$(printf 'boardsize %s\nclear_board\nkomi 7.5\ngenmove b\n' "$1" | pachi -t 2 threads=1 2>&1)
    if ! grep -q 'Loaded spatial dictionary' <<<"$log"; then
        echo "pachi did not load its pattern files" >&2
        return 1
    fi
    sed -n 's/.*(\([0-9]*\) games\/s,.*/\1/p' <<<"$log"
}

our_speed() {
    mokumado bench --size "$1" --threads "$2" --seconds 2 | awk '/simulations/ { print $2 }'
}

median() {
    printf '%s\n' "$@" | sort -n | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

printf '%5s %8s %9s %10s %11s %9s\n' size pachi '1 thread' '2 threads' 'over pachi' '2 over 1'
for size in 9 13 19; do
    theirs=() one=() two=()
    for _ in $(seq "$turns"); do
        theirs+=("$(pachi_speed "$size")")
        one+=("$(our_speed "$size" 1)")
        two+=("$(our_speed "$size" 2)")
    done
    echo "$size $(median "${theirs[@]}") $(median "${one[@]}") $(median "${two[@]}")" |
        awk '{ printf "%5d %8d %9d %10d %11.2f %9.2f\n", $1, $2, $3, $4, $3 / $2, $4 / $3 }'
done
