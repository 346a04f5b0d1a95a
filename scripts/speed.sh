#!/usr/bin/env bash
# Simulations a second from the empty board, beside those of whichever of pachi, leela and fuego
# are on the PATH, and uniform playouts beside those of libego-9 and libego-19: libego, compiled
# for that board with the uniform line of its benchmark. All take turns, so that a change in the
# machine's speed reaches each, and each figure is the median of the turns.
# Usage: scripts/speed.sh [TURNS [SIZE...]]      with mokumado on the PATH, and nothing else running
set -euo pipefail

turns=${1:-5}
sizes=("${@:2}")
[ "${#sizes[@]}" -gt 0 ] || sizes=(9 13 19)

first_move() {
    printf '%s\n' "boardsize $1" clear_board "komi 7.5" "${@:2}" "genmove b" quit
}

# About two seconds' worth.
playouts() {
    echo $((2500000 / $1 / $1))
}

pachi_speed() {
    local log
    log=$(first_move "$1" | pachi -t 2 threads=1 2>&1)
    if ! grep -q 'Loaded spatial dictionary' <<<"$log"; then
        echo "pachi did not load its pattern files" >&2
        return 1
    fi
    sed -n 's/.*(\([0-9]*\) games\/s,.*/\1/p' <<<"$log"
}

leela_speed() {
    first_move "$1" | leela -g --nonets --nobook --noponder -t 1 -p "$(playouts "$1")" 2>&1 |
        sed -n 's/.* playouts, \([0-9]*\) p\/s.*/\1/p'
}

fuego_speed() {
    first_move "$1" "uct_param_search number_threads 1" "uct_param_player ignore_clock 1" \
        "uct_param_player max_games $(playouts "$1")" "go_rules chinese" |
        fuego --nobook 2>&1 | awk '$1 == "Games/s" { print $2 }'
}

libego_speed() {
    "libego-$1" "benchmark $((4 * $(playouts "$1")))" 2>&1 | awk '/kpps$/ { print 1000 * $1 }'
}

turn() {
    local size=$1 peer
    mokumado bench --size "$size" --threads 1,2 --seconds 2 |
        awk '/uniform/ { print "uniform", $2 } /simulations/ { print "threads-" $5, $2 }'
    for peer in pachi leela fuego; do
        if command -v $peer >/dev/null; then echo "$peer $("${peer}_speed" "$size")"; fi
    done
    if command -v "libego-$size" >/dev/null; then echo "libego $(libego_speed "$size")"; fi
}

for size in "${sizes[@]}"; do
    for _ in $(seq "$turns"); do turn "$size"; done | sort -k 1,1 -k 2n | awk -v size="$size" '
        { figures[$1, ++count[$1]] = $2 }
        END {
            printf "%dx%d:", size, size
            split("pachi leela fuego threads-1 threads-2 libego uniform", names)
            for (at = 1; at in names; at++) {
                name = names[at]
                median[name] = figures[name, int((count[name] + 1) / 2)]
                if (median[name]) printf " %s %d,", name, median[name]
                if (at <= 3 && median[name] > fastest) fastest = median[name]
            }
            if (fastest) printf " over the fastest peer %.2f,", median["threads-1"] / fastest
            printf " two threads over one %.2f\n", median["threads-2"] / median["threads-1"]
        }'
done
