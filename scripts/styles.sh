#!/usr/bin/env bash
# The margins of each style against the same opponent, in games played to the count: one match as
# the stronger player, and one from far behind. A rerun resumes.
# Usage: scripts/styles.sh FOLDER [GAMES]      with mokumado on the PATH
set -euo pipefail

folder=${1:?usage: $0 FOLDER [GAMES]}
games=${2:-200}

play() {
    local style=$1 level=$2 stones=$3
    mokumado match "mokumado --threads 1 --playouts 400 --no-resign --style $style" \
        "mokumado --level $level --no-resign" --handicap "$stones" \
        --games "$games" --out "$folder/$style-giving-$stones"
}

for style in balanced safe points; do
    play "$style" 5 0
done
for style in balanced tricky points; do
    play "$style" 7 3
done
