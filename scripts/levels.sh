#!/usr/bin/env bash
# The ladder of levels: each against the one below on 9x9, three apart on 19x19, and two of them
# against GNU Go and two against a stand-in for a beginner, to anchor the ranks. A rerun resumes, also
# with more games.
# Usage: scripts/levels.sh FOLDER [GAMES_ON_9 [GAMES_ON_19]]      with mokumado, node and gnugo on the PATH
set -euo pipefail

folder=${1:?usage: $0 FOLDER [GAMES_ON_9 [GAMES_ON_19]]}
games_on_9=${2:-50}
games_on_19=${3:-2}

play() {
    local level=$1 name=$2 opponent=$3 size=$4 games=$5
    mokumado match "mokumado --level $level" "$opponent" \
        --size "$size" --games "$games" --out "$folder/$level-$name-on-$size"
}

for level in {1..10}; do
    play "$level" $((level - 1)) "mokumado --level $((level - 1))" 9 "$games_on_9"
done
for level in {4..10}; do
    play "$level" $((level - 3)) "mokumado --level $((level - 3))" 19 "$games_on_19"
done
beginner="$(dirname "$0")/beginner.mjs 'gnugo --mode gtp --level 1 --chinese-rules'"
for level in 0 1; do
    play "$level" beginner "$beginner" 9 "$games_on_9"
done
for level in 5 6; do
    play "$level" gnugo "gnugo --mode gtp --level 10 --chinese-rules" 9 30
done
