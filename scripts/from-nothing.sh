#!/usr/bin/env bash
# Learns on 9x9 from nothing, with and without growth, and plays each result against plain UCT at
# equal time. Run it on an idle machine, and again to resume. MOKUMADO names the program.
# Usage: scripts/from-nothing.sh FOLDER
set -euo pipefail

out=${1:?usage: $0 FOLDER}
mokumado=${MOKUMADO:-mokumado}
configs=$(realpath "$(dirname "$0")/../configs")

engine() {
    printf '%q ' "$mokumado" --threads 1 --seconds 0.03 "$@"
}

for grow in 1 0; do
    "$mokumado" selfplay --from-nothing --games 200 --grow "$grow" --out "$out/grow-$grow"
done
for grow in 1 0; do
    "$mokumado" match --games 200 --out "$out/match-$grow" \
        "$(engine --config "$configs/biased-uct.toml" --weights "$out/grow-$grow/selfplay.weights")" \
        "$(engine --config "$configs/plain-uct.toml")"
done
