#!/usr/bin/env bash
# Fuzzes the parsers of GTP, SGF and weights, each for SECONDS. A rerun goes on from the inputs in
# .fuzz/corpus. Once a finding in .fuzz/artifacts is mended, move it to tests/fixtures/fuzz.
# Usage: scripts/fuzz.sh [SECONDS [PARSER...]]      with cargo-fuzz installed
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-600}
parsers=("${@:2}")
((${#parsers[@]} > 0)) || parsers=(gtp sgf weights)

# Fuzz the versions of the dependencies that the program is built with.
cp Cargo.lock .fuzz/
for parser in "${parsers[@]}"; do
    mkdir -p ".fuzz/corpus/$parser"
    # The parsers are safe Rust, so overflow checks and assertions find more than a sanitizer would.
    cargo fuzz run --fuzz-dir .fuzz --sanitizer none --debug-assertions --codegen-units 16 "$parser" \
        ".fuzz/corpus/$parser" "tests/fixtures/fuzz/$parser" -- \
        -max_total_time="$seconds" -max_len=1024 -timeout=120 -print_final_stats=1
done
