#!/usr/bin/env python3
"""Tunes several settings in the same games, by SPSA. A rerun resumes from the matches in FOLDER.

For each pair of games every setting goes up or down at random. One engine gets those values, the
other gets the opposite ones, and each number then moves a little towards the winner's.
"""

import argparse
import json
import math
import random
import shlex
import subprocess
from pathlib import Path

# How far a pair won 2-0 moves a number, as a share of the step by which it was tried.
PACE = 0.03


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("pairs", type=int)
    parser.add_argument("settings", nargs="+", help="KEY=NUMBER to tune a number, or KEY=ONE,TWO to compare two values")
    parser.add_argument("--engine", default="mokumado --threads 1 --playouts 1000")
    parser.add_argument("--size", default="9")
    parser.add_argument("--factor", type=float, default=1.6, help="a number is tried times and over this")
    options = parser.parse_args()
    given = dict(setting.split("=") for setting in options.settings)
    # For each setting, the games that its higher value won, less those that it lost.
    leads = dict.fromkeys(given, 0)

    def value(key: str, direction: int) -> str:
        if "," in given[key]:
            return given[key].split(",")[direction > 0]
        number = float(given[key]) * options.factor ** (PACE * leads[key] / 2 + direction)
        return f"{number:.3g}" if "." in given[key] else str(round(number))

    squares = 0
    for pair in range(1, options.pairs + 1):
        ups = {key: random.Random(f"{key} {pair}").choice([-1, 1]) for key in given}
        engines = [options.engine + "".join(f" --set {key}={value(key, side * ups[key])}" for key in given) for side in [1, -1]]
        out = options.folder / f"pair-{pair}"
        terms = [f"--size={options.size}", "--games=2", f"--seed={pair}", f"--out={out}"]
        subprocess.run([shlex.split(options.engine)[0], "match", *engines, *terms], stdout=subprocess.DEVNULL, check=True)
        winners = [game["winner"] for game in json.loads((out / "match.json").read_text())["games"]]
        lead = winners.count("A") - winners.count("B")
        squares += lead**2
        for key in given:
            leads[key] += ups[key] * lead

    def elo(lead: float) -> float:
        games = 2 * options.pairs
        return 400 * math.log10((games + lead) / (games - lead)) if abs(lead) < games else lead * math.inf

    print(f"The Elo of the higher or second value over the other, ± {elo(1.96 * math.sqrt(squares)):.0f} (95%):")
    for key in given:
        print(f"{key}={given[key]}: {elo(leads[key]):+.0f}" + ("" if "," in given[key] else f", tuned to {value(key, 0)}"))


if __name__ == "__main__":
    main()
