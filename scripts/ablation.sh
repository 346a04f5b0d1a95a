#!/usr/bin/env bash
# What each part of the search is worth on 9x9: each added to plain UCT by itself, and then the
# second thread and the management of a clock. These go by time, so run nothing else. A rerun resumes.
# Usage: scripts/ablation.sh FOLDER [GAMES]      with mokumado on the PATH, on two cores or more
set -euo pipefail

folder=${1:?usage: $0 FOLDER [GAMES]}
games=${2:-100}
configs=$(printf %q "$(dirname "$0")/../configs")

play() {
    mokumado match "mokumado $2" "mokumado $3" --games "$games" --out "$folder/$1" "${@:4}"
}

brisk="--threads 1 --seconds 0.02"
plain="$brisk --config $configs/plain-uct.toml"
play prior "$brisk --config $configs/biased-uct.toml" "$plain"
play playouts "$plain --set playout_policy=learned" "$plain"
# RAVE takes over the exploring from UCB1.
play rave "$plain --set rave=3000 --set ucb=0 --set prior_games=14" "$plain"
play window "$plain --set window=blend" "$plain"
play all "$brisk" "$plain"

play threads "--threads 2 --seconds 0.03" "--threads 1 --seconds 0.06" --parallel 1
# A limit on playouts switches the early stop off, so the second engine takes the same time for
# each move until its clock runs low.
play clock "--threads 1 --set lag=0" "--threads 1 --set lag=0 --seconds 0.06 --playouts 1000000" \
    --clock "absolute 2"
