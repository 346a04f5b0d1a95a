#!/usr/bin/env python3
"""Compares the figures of `mokumado analysis` with the labels of model-labelled games.

FILE is a gzip of SGF games, one a line, whose nodes have Black's lead (XS) and chance to win (XW).
"""

import argparse
import gzip
import json
import math
import re
import shlex
import subprocess
from dataclasses import dataclass
from statistics import fmean, median, stdev

COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ"


@dataclass
class LabelledGame:
    size: int
    moves: list[tuple[str, str]]
    leads: list[float]
    chances: list[float]
    has_blunders: bool


def read_game(line: str) -> LabelledGame:
    size = int(re.findall(r"SZ\[(\d+)", line)[0])

    def vertex(letters: str) -> str:
        return f"{COLUMNS[ord(letters[0]) - 97]}{size - ord(letters[1]) + 97}" if letters else "pass"

    moves = [(color, vertex(letters)) for color, letters in re.findall(r";([BW])\[(\w*)\]", line)]
    leads, percents = ([float(value) for value in re.findall(rf"{name}\[(.*?)\]", line)] for name in ["XS", "XW"])
    return LabelledGame(size, moves, leads, [percent / 100 for percent in percents], "BM[" in line)


def root_mean_square(values: list[float]) -> float:
    return math.sqrt(fmean(value * value for value in values))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--engine", default="mokumado analysis", help="the command to run")
    parser.add_argument("--visits", type=int, default=25)
    parser.add_argument("--turns", type=int, default=24, help="an even number of successive turns of each game")
    options = parser.parse_args()
    with gzip.open(options.file, "rt") as lines:
        games = [game for game in map(read_game, lines) if len(game.moves) >= options.turns]

    # Successive turns share most of their error, which leaves the lean. The golden ratio spreads the stretches.
    starts = [int(index * 0.618034 % 1 * (len(game.leads) - options.turns)) for index, game in enumerate(games)]
    stretches = [range(start, start + options.turns) for start in starts]
    terms = {"rules": "chinese", "komi": 7.5, "maxVisits": options.visits}
    queries = "".join(
        json.dumps(terms | {"id": str(index), "boardXSize": game.size, "boardYSize": game.size, "moves": game.moves, "analyzeTurns": list(turns)}) + "\n"
        for index, (game, turns) in enumerate(zip(games, stretches))
    )
    output = subprocess.run(shlex.split(options.engine), input=queries, stdout=subprocess.PIPE, text=True, check=True).stdout
    roots = {(int(reply["id"]), reply["turnNumber"]): reply["rootInfo"] for reply in map(json.loads, output.splitlines())}
    errors = {(index, turn): root["scoreLead"] - games[index].leads[turn] for (index, turn), root in roots.items()}

    def mean_error(index: int, player: str) -> float:
        return fmean(errors[index, turn] for turn in stretches[index] if roots[index, turn]["currentPlayer"] == player)

    black, white = ([mean_error(index, player) for index in range(len(games))] for player in "BW")
    leans = [ours - theirs for ours, theirs in zip(black, white)]
    steps = [abs(error - errors[index, turn - 1]) for (index, turn), error in errors.items() if (index, turn - 1) in errors]
    print(f"{len(roots)} positions of {len(games)} games")
    print(f"mean error on Black's turns {fmean(black):+.2f}, on White's {fmean(white):+.2f}")
    print(f"difference {fmean(leans):+.2f} ± {1.96 * stdev(leans) / math.sqrt(len(leans)):.2f}")
    print(f"median error of the lead {median(map(abs, errors.values())):.2f}, of the points lost {median(steps):.2f}")
    print(f"mean error of the win rate {fmean(abs(root['winrate'] - games[index].chances[turn]) for (index, turn), root in roots.items()):.3f}")
    # A random blunder by whoever is ahead is no part of how a real game varies.
    clean = [(root, games[index].leads[-1]) for (index, _), root in roots.items() if not games[index].has_blunders]
    stated = root_mean_square([root["scoreStdev"] for root, _ in clean])
    actual = root_mean_square([final - root["scoreLead"] for root, final in clean])
    print(f"in {len(clean)} positions of games without blunders: scoreStdev {stated:.1f}, final score off by {actual:.1f}")


if __name__ == "__main__":
    main()
