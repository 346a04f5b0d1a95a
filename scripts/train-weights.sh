#!/usr/bin/env bash
# Rebuilds the embedded weights, src/model/default.weights. docs/training.md describes the data.
# Usage: scripts/train-weights.sh DATA_FOLDER
set -euo pipefail

data=$(realpath "${1:?usage: $0 DATA_FOLDER}")
cd "$(dirname "$0")/.."

# The model-labelled games are few but alone show blunders and the clean-up, so they count twice.
cargo run --release -- train --rounds 5 --out src/model/default.weights \
    "$data"/games/train-{9,13,19}.sgf.gz \
    "$data"/labelled/train-{9,13,19}.sgf.gz "$data"/labelled/train-{9,13,19}.sgf.gz \
    --valid "$data"/games/valid-19.sgf.gz --valid "$data"/games/valid-9.sgf.gz
