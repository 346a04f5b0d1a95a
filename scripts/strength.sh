#!/usr/bin/env bash
# The matches of docs/performance.md, against whichever of gnugo and pachi are on the PATH.
# They are played by the clock, so run nothing else. A rerun resumes.
# Usage: scripts/strength.sh FOLDER [PACHI_PLAYOUTS]      with mokumado on the PATH
set -euo pipefail

folder=${1:?usage: $0 FOLDER [PACHI_PLAYOUTS]}
# Pachi's clock is too coarse for such short moves. Raise this until its CPU time is at least ours.
pachi_playouts=${2:-3600}

play() {
    local name=$1 opponent=$2 size=$3 seconds=$4 games=$5 flags=${6:-}
    if ! command -v "${opponent%% *}" >/dev/null; then
        echo "$name: ${opponent%% *} is not on the PATH, so this match is left out"
        return
    fi
    mokumado match "mokumado --threads 1 --seconds $seconds $flags" "$opponent" "${@:7}" \
        --size "$size" --games "$games" --out "$folder/$name"
}

gnugo="gnugo --mode gtp --level 10 --chinese-rules --positional-superko"
play pachi-9 "pachi -d 0 -t =$pachi_playouts threads=1,resign_threshold=0.1" 9 0.25 100
# Played to the count, so that it also tests passing and marking.
play gnugo-9 "$gnugo --never-resign" 9 0.25 100 --no-resign --referee "$gnugo"
play gnugo-19 "$gnugo" 19 0.6 20
