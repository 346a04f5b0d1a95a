#!/usr/bin/env python3
"""Measures `mokumado review`, with KataGo's search as the referee.

FOLDER keeps the reviews and the referee's answers, so a rerun resumes. After a change to the
reviewer, delete the reviews and keep the files named referee*.
"""

import argparse
import json
import shelve
import shlex
import subprocess
from pathlib import Path
from typing import Any

from gtp import COLUMNS, Engine

# A move that loses LARGE points should be flagged, and a flagged move should lose REAL points.
LARGE, REAL = 10, 3


def lead_after(referee: Engine, cache: shelve.Shelf[float], review: dict[str, Any], count: int, visits: int, answer: str = "") -> float:
    """Black's lead after so many moves, by the referee. An `answer` takes the place of the last."""
    game, moves = review["game"], review["moves"][:count]
    if answer:
        moves[-1] = {**moves[-1], "played": {"move": answer}}
    rows = enumerate(review["positions"][0]["stones"])
    setup = [f"{'BW'[mark == 'O']} {COLUMNS[x]}{game['height'] - y}" for y, row in rows for x, mark in enumerate(row) if mark != "."]
    color = review["moves"][count]["color"] if count < len(review["moves"]) else "BW"[moves[-1]["color"] == "B"]
    commands = [
        f"rectangular_boardsize {game['width']} {game['height']}",
        f"kata-set-rules {game['rules'].lower().replace(' ', '-')}",
        f"komi {game['komi']}",
        f"kata-set-param maxVisits {visits}",
        f"set_position {' '.join(setup)}",
        *(f"play {move['color']} {move['played']['move']}" for move in moves),
        # A search of one visit reports nothing, so that is asked of the network itself.
        f"kata-search_analyze {color} 100000 rootInfo true" if visits > 1 else "kata-raw-nn 0",
    ]
    key = "\n".join(commands)
    if key not in cache:
        words = referee.ask(*commands).split("rootInfo")[-1].split()
        name, whose = ("scoreLead", color) if visits > 1 else ("whiteLead", "W")
        cache[key] = float(words[words.index(name) + 1]) * (1 if whose == "B" else -1)
    return cache[key]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("records", nargs="+", metavar="FILE[:N]", help="a game, or the first N of a collection")
    parser.add_argument("--referee", required=True, help="a `katago gtp` command")
    parser.add_argument("--engine", default="mokumado review --playouts 2000 --seed 1")
    parser.add_argument("--glance", type=int, default=4, help="the referee's visits for every position")
    parser.add_argument("--visits", type=int, default=50, help="its visits round a flagged or costly move")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    reviews = []
    for file, _, count in (record.partition(":") for record in options.records):
        for number in range(1, int(count or 1) + 1):
            out = options.folder / f"{Path(file).name}-{number}.json"
            if not out.exists():
                flags = [file, f"--game={number}", f"--json={out}"]
                subprocess.run([*shlex.split(options.engine), *flags], stdout=subprocess.DEVNULL, check=True)
            reviews.append(json.loads(out.read_text()))

    judged: list[tuple[str, float]] = []
    # For each answer that a quiz calls right, whether it wins back half of the loss.
    answers: list[bool] = []
    with Engine(options.referee) as referee, shelve.open(str(options.folder / "referee")) as cache:
        for review in reviews:
            for index, move in enumerate(review["moves"]):
                for visits in [options.glance, options.visits]:
                    before, after = (lead_after(referee, cache, review, at, visits) for at in [index, index + 1])
                    loss = before - after if move["color"] == "B" else after - before
                    if not move["is_mistake"] and loss < LARGE / 2:
                        break
                judged.append((move["verdict"], loss))
                for answer in move["quiz"]["answers"] if move["quiz"] else []:
                    if answer["is_right"]:
                        gain = lead_after(referee, cache, review, index + 1, visits, answer["move"]) - after
                        answers.append((gain if move["color"] == "B" else -gain) >= max(loss, 0) / 2)

    flagged = [loss >= REAL for verdict, loss in judged if verdict == "mistake"]
    large = [verdict for verdict, loss in judged if loss >= LARGE]
    print(f"{len(reviews)} games, {len(judged)} moves")
    print(f"Of {len(flagged)} flagged moves, {sum(flagged)} lose {REAL} points or more")
    print(f"Of {len(large)} moves that lose {LARGE} or more, {large.count('mistake')} are flagged,")
    print(f"and {large.count('uncertain') + large.count('unclear')} are called uncertain or unclear")
    print(f"Of {len(answers)} answers that a quiz calls right, {sum(answers)} win back half of the loss")
    causes = [move["cause"] for review in reviews for move in review["moves"] if move["is_mistake"]]
    print(f"Of {len(causes)} flagged moves, {len(causes) - causes.count(None)} have a cause")


if __name__ == "__main__":
    main()
