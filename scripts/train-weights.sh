#!/usr/bin/env bash
# Rebuilds the built-in weights and static evaluation in src/. docs/training.md lists the data.
# Run it again to resume. The stages are kept in WORK_FOLDER, where playouts.weights has the playouts
# before balancing. MOKUMADO names the program to use; by default this one is built.
# Usage: scripts/train-weights.sh DATA_FOLDER [WORK_FOLDER]
set -euo pipefail

data=$(realpath "${1:?usage: $0 DATA_FOLDER [WORK_FOLDER]}")
project=$(realpath "$(dirname "$0")/..")
work=${2:-$project/target/training}
mkdir -p "$work"

mokumado() {
    if [ -n "${MOKUMADO:-}" ]; then
        command "$MOKUMADO" "$@"
    else
        cargo run --quiet --release --manifest-path "$project/Cargo.toml" -- "$@"
    fi
}

stage() {
    local out="$work/$1.weights"
    shift
    [ -f "$out" ] || mokumado "$@" --out "$out"
}

labelled=("$data"/labelled/train-{9,13,19}.sgf.gz)
# The model-labelled games are few but alone show blunders and the clean-up, so they count twice.
games=("$data"/games/train-{9,13,19}.sgf.gz "${labelled[@]}" "${labelled[@]}")

stage playouts train "${games[@]}" --only playouts --rounds 4
stage balanced balance "${labelled[@]}" --weights "$work/playouts.weights" --positions 200000
stage whole train "${games[@]}" --only prior --weights "$work/balanced.weights" --grow 400
cp "$work/whole.weights" "$project/src/policy/model/default.weights"

mokumado train-evaluation "${labelled[@]}" --out "$project/src/evaluation/default.evaluation" \
    --valid "$data"/labelled/valid-9.sgf.gz --valid "$data"/labelled/valid-19.sgf.gz
mokumado train --weights "$work/whole.weights" \
    --valid "$data"/games/valid-19.sgf.gz --valid "$data"/games/valid-9.sgf.gz
for weights in playouts balanced; do
    mokumado playout-error --weights "$work/$weights.weights" "$data"/labelled/valid-{9,13,19}.sgf.gz
done
