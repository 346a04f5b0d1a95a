#!/usr/bin/env bash
# The table of docs/performance.md, against whichever of pachi and leela are on the PATH.
# Both sides count playouts, so the machine's load cannot favour either. The counts below suit an
# Intel Xeon at 2 GHz. On another CPU, change them until the reports show the wanted times, with
# ours no more than theirs.
# PERCENT plays that share of each match. A rerun resumes, also with a higher one.
# Usage: scripts/strength.sh FOLDER [PERCENT [MATCH...]]      with mokumado and gnugo on the PATH
set -euo pipefail

folder=${1:?usage: $0 FOLDER [PERCENT [MATCH...]]}
percent=${2:-100}
wanted=" ${*:3} "
# KataGo counts large boards better.
referee=${REFEREE:-gnugo --mode gtp --chinese-rules}

declare -A commands=(
    [pachi]="pachi -d 0 -t =N threads=1,resign_threshold=0.1"
    [leela]="leela -g -q --nonets --nobook --noponder -t 1 -p N"
)

play() {
    local peer=$1 size=$2 seconds=$3 games=$4 ours=$5 theirs=$6
    local name=$peer-$size-$seconds
    if [[ $wanted != "  " && $wanted != *" $name "* ]]; then
        return
    elif ! command -v "$peer" >/dev/null; then
        echo "$name: $peer is not on the PATH, so this match is left out"
        return
    fi
    mokumado match "mokumado --threads 1 --playouts $ours" "${commands[$peer]/N/$theirs}" \
        --size "$size" --games $((2 * ((games * percent + 199) / 200))) \
        --referee "$referee" --out "$folder/$name"
}

#    peer size seconds games  ours theirs
play pachi   9    0.25   200  2250   1450
play leela   9    0.25   200  2100   1700
play pachi  13     0.4    60  1550    900
play leela  13     0.4    60  1550   1600
play pachi  19     0.6    40   950    560
play leela  19     0.6    40   950   1250
play pachi   9       1   100  9500   9600
