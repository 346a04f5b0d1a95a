#!/usr/bin/env bash
# Runs a cargo command on a build for experiments: one geometry, this CPU's instructions alone, and
# incremental compilation. It plays on boards up to MAX_SIDE (10, 15, 19 or 25; by default 19), but
# only a full build gives the signature. The binary is target/quick/mokumado.
#
#   scripts/quick.sh build
#   MAX_SIDE=25 scripts/quick.sh test --test integration gtp::
set -euo pipefail
export RUSTFLAGS="-C target-cpu=native --cfg one_geometry --cfg max_side=\"${MAX_SIDE:-19}\""
exec cargo "$1" --profile quick "${@:2}"
