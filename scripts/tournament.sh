#!/usr/bin/env bash
# A gogui-twogtp tournament with alternating colours and a referee. A rerun resumes.
# Usage: scripts/tournament.sh FOLDER [GAMES] [SIZE]      with gogui-twogtp on the PATH
# ENGINE, OPPONENT and REFEREE replace the three commands, KOMI the komi, and CLOCK sets a clock
# in twogtp's form, such as 300s or 60s+10s/1.
set -euo pipefail

folder=${1:?usage: $0 FOLDER [GAMES] [SIZE]}
games=${2:-20}
size=${3:-9}

# twogtp sends no rules, so all three have to agree on them here.
gnugo="gnugo --mode gtp --chinese-rules --positional-superko"
engine=${ENGINE:-mokumado --rules chinese --threads 1 --seconds 0.25}
opponent=${OPPONENT:-$gnugo --level 10}
referee=${REFEREE:-$gnugo}

for program in gogui-twogtp "${engine%% *}" "${opponent%% *}" "${referee%% *}"; do
    if ! command -v "$program" >/dev/null; then
        echo "$program is not on the PATH" >&2
        exit 1
    fi
done

mkdir -p "$folder"
results=$folder/game.dat
# twogtp fails if it has nothing left to play.
if [ ! -f "$results" ] || [ "$(grep -cv '^#' "$results")" -lt "$games" ]; then
    gogui-twogtp -black "$engine" -white "$opponent" -referee "$referee" -alternate -auto \
        -games "$games" -size "$size" -komi "${KOMI:-7.5}" ${CLOCK:+-time "$CLOCK"} \
        -sgffile "$folder/game"
fi
gogui-twogtp -analyze "$results" -force

echo "report: $folder/game.html"

# The rows are counted here because twogtp succeeds even after an error, and the header of its
# summary file does not match the columns. In a row, B is the -black program whatever its colour.
awk -F '\t' '
    /^#/ { next }
    { games++; duplicates += $6 != "-" }
    $12 != 0 { errors++; print "error in game " $1 ": " $13; next }
    { wins += $4 ~ /^B/; losses += $4 ~ /^W/; disputes += substr($2, 1, 1) != substr($4, 1, 1) }
    END {
        printf "%d games: %d won and %d lost by the referee, ", games, wins, losses
        printf "%d disputed by the engine, %d repeated, %d errors\n", disputes, duplicates, errors
        exit errors > 0
    }' "$results"
