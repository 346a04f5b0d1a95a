#!/usr/bin/env bash
# tests/endurance.rs at full length, then games by the clock with 64 threads a side. It takes
# about an hour, or less if TEST names a part of it.
# Usage: scripts/endurance.sh FOLDER [TEST]      with mokumado on the PATH
set -euo pipefail

folder=${1:?usage: $0 FOLDER [TEST]}
MOKUMADO=$(command -v mokumado) MOKUMADO_ENDURANCE=1 \
    cargo test --manifest-path "$(dirname "$0")/../Cargo.toml" --test integration -- endurance:: \
    --include-ignored --nocapture --test-threads 1 "${@:2}"

if (($# == 1)); then
    engine="mokumado --threads 64 --no-resign"
    mokumado match "$engine --ponder" "$engine" --clock "absolute 10" --lag 0.05 \
        --games 4 --parallel 1 --out "$folder/64-threads"
fi
