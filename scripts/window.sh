#!/usr/bin/env bash
# The score window against plain wins and losses: in even games on 9x9, and with each giving GNU Go
# a handicap on 13x13. configs/pure-matoh.toml, the window as Leon Matoh proposed it, plays too.
# The games go by playouts, so the machine's load does not matter. A rerun resumes.
# Usage: scripts/window.sh FOLDER      with mokumado and gnugo on the PATH
set -euo pipefail
root=$(dirname "$0")/..

folder=${1:?usage: $0 FOLDER}

declare -A windows=(
    [blend]=""
    [win-loss]="--set window=win-loss"
    [pure-matoh]="--config $(printf %q "$root/configs/pure-matoh.toml")"
)

even() {
    local window=$1 games=$2 engine="mokumado --threads 1 --playouts 400"
    mokumado match "$engine ${windows[$window]}" "$engine ${windows[win-loss]}" \
        --games "$games" --out "$folder/even-$window"
}

handicap() {
    local window=$1 games=$2 stones=$3 playouts=$4
    mokumado match "mokumado --threads 1 --playouts $playouts --no-resign ${windows[$window]}" \
        "gnugo --mode gtp --level 0 --chinese-rules" --size 13 --handicap "$stones" \
        --opening-moves 0 --games "$games" --out "$folder/handicap-$stones-$window"
}

# The stones are such that plain wins and losses win about a third of the games.
for window in win-loss blend; do
    handicap "$window" 100 8 600
    handicap "$window" 100 9 2000
done
even blend 600
even pure-matoh 60
handicap pure-matoh 20 8 600
