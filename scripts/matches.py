#!/usr/bin/env python3
"""Plays the standard matches of docs/figures.md. A rerun resumes, also with a higher --percent."""

import argparse
import math
import re
import shlex
import shutil
import subprocess
from pathlib import Path

CONFIGS = shlex.quote(str(Path(__file__).resolve().parent.parent / "configs"))
GNUGO = "gnugo --mode gtp --chinese-rules"
PACHI = "pachi -d 0 -t ={} threads=1,resign_threshold=0.1"
LEELA = "leela -g -q --nonets --nobook --noponder -t 1 -p {}"
OURS = "mokumado --threads 1 --playouts {}"
# The seconds cut no search short, but spare the slowest way of counting.
LEVEL = "mokumado --seconds 1 --level {}"
BRISK = "mokumado --threads 1 --seconds 0.02"
PLAIN = f"{BRISK} --config {CONFIGS}/plain-uct.toml"
TO_THE_END = "mokumado --threads 2 --no-resign"
REFEREE = f"--referee '{GNUGO}'"
LAGGING = "--lag 0.05 --parallel 4 --clock"

# The name, engine A, engine B, the board, the games, and further flags of `mokumado match`.
# Against the peers, change the playouts until the report shows our CPU time at or below theirs.
# The parts and the threads go by time, so run nothing beside them.
MATCHES: list[tuple[str, str, str, int, int, str]] = [
    ("pachi-9", OURS.format(2250), PACHI.format(1450), 9, 200, REFEREE),
    ("leela-9", OURS.format(2100), LEELA.format(1700), 9, 200, REFEREE),
    ("pachi-13", OURS.format(1550), PACHI.format(900), 13, 60, REFEREE),
    ("leela-13", OURS.format(1550), LEELA.format(1600), 13, 60, REFEREE),
    ("pachi-19", OURS.format(950), PACHI.format(560), 19, 40, REFEREE),
    ("leela-19", OURS.format(950), LEELA.format(1250), 19, 40, REFEREE),
    # Random openings decide some games, which would hide part of the gain.
    *((f"doubling-{n}", OURS.format(n), OURS.format(n // 2), 9, games, "--opening-moves 0")
      for n, games in [(500, 400), (4000, 200), (30000, 60)]),
    *((f"level-{n}", LEVEL.format(n), LEVEL.format(n - 1), 9, 60, "") for n in range(1, 11)),
    *((f"level-{n}-gnugo", f"mokumado --level {n}", f"{GNUGO} --level 10", 9, 30, "") for n in [5, 6]),
    *((f"style-{style}", OURS.format(f"400 --no-resign --style {style}"), "mokumado --level 5 --no-resign", 9, 200, "")
      for style in ["balanced", "safe", "points"]),
    *((f"behind-{style}-{name}", OURS.format(f"800 --seconds 1 --no-resign --style {style}"), other, 9, 80, terms)
      for name, other, terms in [
          ("reader", LEVEL.format("8 --no-resign"), "--opening-moves 0 --handicap 2 --komi 3.5"),
          ("shapes", LEVEL.format("5 --no-resign"), "--opening-moves 0 --handicap 3"),
          ("gnugo", f"{GNUGO} --level 1", "--opening-moves 0 --handicap 3"),
      ] for style in ["balanced", "tricky"]),
    ("part-prior", f"{BRISK} --config {CONFIGS}/biased-uct.toml", PLAIN, 9, 60, ""),
    ("part-rave", f"{PLAIN} --set rave=3000 --set ucb=0 --set prior_games=14", PLAIN, 9, 60, ""),
    ("part-playouts", f"{PLAIN} --set playout_policy=learned", PLAIN, 9, 60, ""),
    ("part-window", f"{PLAIN} --set window=blend", PLAIN, 9, 60, ""),
    ("threads", "mokumado --threads 2 --seconds 0.03", "mokumado --threads 1 --seconds 0.06", 9, 100, "--parallel 1"),
    ("window-even", OURS.format(400), OURS.format("400 --set window=win-loss"), 9, 600, ""),
    *((f"window-handicap-{window}", OURS.format(f"2000 --no-resign --set window={window}"), f"{GNUGO} --level 0",
       13, 100, "--handicap 9 --opening-moves 0") for window in ["blend", "win-loss"]),
    ("clock-absolute", TO_THE_END, TO_THE_END, 19, 10, f"{LAGGING} 'absolute 30'"),
    ("clock-byoyomi", f"{TO_THE_END} --ponder", TO_THE_END, 9, 10, f"{LAGGING} 'byoyomi 2 0.3 1'"),
    ("clock-canadian", TO_THE_END, TO_THE_END, 13, 10, f"{LAGGING} 'canadian 2 1.5 10'"),
    ("clock-fischer", TO_THE_END, TO_THE_END, 13, 10, f"{LAGGING} 'fischer 5 0.1'"),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Matches: " + ", ".join(row[0] for row in MATCHES))
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", default="", metavar="REGEX", help="play the matches whose name matches")
    parser.add_argument("--percent", type=float, default=100, help="play this share of each match")
    parser.add_argument("--engine", default="mokumado", help="the program to measure")
    options = parser.parse_args()
    for name, first, second, size, games, flags in MATCHES:
        if not re.search(options.only, name):
            continue
        engines = [command.replace("mokumado", shlex.quote(options.engine), 1) for command in [first, second]]
        program = shlex.split(engines[1])[0]
        if not shutil.which(program):
            print(f"== {name}: left out, since {program} is not on the PATH")
            continue
        print(f"== {name}", flush=True)
        pairs = math.ceil(games * options.percent / 200)
        terms = [f"--size={size}", f"--games={2 * pairs}", f"--out={options.folder / name}", *shlex.split(flags)]
        subprocess.run([options.engine, "match", *engines, *terms], check=True)


if __name__ == "__main__":
    main()
