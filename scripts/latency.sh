#!/usr/bin/env bash
# How long the engine takes to give its first answer, and to end an analysis of 19x19 when a line
# comes. Each figure is the slowest of 20 tries, in milliseconds.
# Usage: scripts/latency.sh      with mokumado on the PATH, bash 5, and nothing else running
set -euo pipefail

slowest=0
microseconds() { echo "${EPOCHREALTIME//[!0-9]/}"; }
note_since() {
    local taken=$(($(microseconds) - $1))
    if ((taken > slowest)); then slowest=$taken; fi
}

for _ in $(seq 20); do
    start=$(microseconds)
    mokumado <<<name >/dev/null
    note_since "$start"
done
echo "start-up: $((slowest / 1000))"

slowest=0
coproc ENGINE { mokumado; }
for _ in $(seq 20); do
    echo "kata-analyze 50 ownership true" >&"${ENGINE[1]}"
    sleep 1.23
    start=$(microseconds)
    echo name >&"${ENGINE[1]}"
    grep -q -m 1 '^= mokumado' <&"${ENGINE[0]}"
    note_since "$start"
done
echo "stopping an analysis: $((slowest / 1000))"
echo quit >&"${ENGINE[1]}"
