#!/usr/bin/env python3
"""Makes the site's graded problems again: it plays games, finds their problems and keeps the best.

FOLDER keeps the games and what was found in them, so a rerun resumes. Every budget is a number of
playouts, so the same engine gives the same problems.
"""

import argparse
import json
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any

from gtp import COLUMNS

OUT = Path(__file__).resolve().parent.parent / "web/site/solve/problems"
GRADES = ["easy", "intermediate", "hard"]
# Weak players leave many groups unsettled. Each batch of games has one of these boards.
PLAYER, SIZES, GAMES_IN_BATCH = "gtp --threads 1 --playouts 12 --no-resign", [9, 13], 20
WORK_FOR_A_GAME = 30_000
# A phone shows so many lines with stones that are large enough to tap.
WIDEST = 11

Problem = dict[str, Any]


def findings(engine: str, folder: Path, batch: int) -> list[Problem]:
    """The problems of one batch of games, each with its `sgf`."""
    games, found, problems = (folder / f"{batch}{name}" for name in ["", ".jsonl", ".sgf"])
    if not found.exists():
        player = f"{shlex.quote(engine)} {PLAYER} --seed {batch}"
        terms = [f"--size={SIZES[batch % len(SIZES)]}", f"--games={GAMES_IN_BATCH}", f"--seed={batch}", "--parallel=1"]
        subprocess.run([engine, "match", player, player + "1", *terms, f"--out={games}"], stdout=subprocess.DEVNULL, check=True)
        flags = ["--find", "--json", f"--playouts={WORK_FOR_A_GAME}", "--threads=1", f"--sgf={problems}", "--force"]
        run = subprocess.run([engine, "tsumego", *sorted(games.glob("*.sgf")), *flags], capture_output=True, text=True, check=True)
        found.write_text(run.stdout)
    lines = found.read_text().splitlines()
    records = re.split(r"(?m)^(?=\(;GM)", problems.read_text())[1:] if lines else []
    return [{**json.loads(line), "sgf": sgf} for line, sgf in zip(lines, records, strict=True)]


def is_good(problem: Problem) -> bool:
    """Whether it is a clean kill or life with one first move, that takes reading, in a small area."""
    group = problem["group"]
    own, other = (group["defense"], group["attack"])[:: 1 if problem["to_play"] == group["color"] else -1]
    columns, rows = zip(*((COLUMNS.index(vertex[0]), int(vertex[1:])) for vertex in group["region"] + group["stones"]))
    return (
        own["has_all_moves"]
        and len(own["moves"]) == 1
        and {own["result"], other["result"]} == {"lives", "dies"}
        and len(own["line"]) >= 3
        and "retake" not in problem["sgf"]
        and max(max(columns) - min(columns), max(rows) - min(rows)) + 3 <= WIDEST
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("--engine", default="mokumado")
    parser.add_argument("--each", type=int, default=100, help="how many problems each grade gets")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    kept: dict[str, list[Problem]] = {grade: [] for grade in GRADES}
    taken: set[tuple[str, str, str]] = set()
    batch = 0
    while any(len(problems) < options.each for problems in kept.values()):
        batch += 1
        good = filter(is_good, findings(options.engine, options.folder, batch))
        # A fight gives one problem, and its hardest, since those are the rarest.
        for problem in sorted(good, key=lambda it: -GRADES.index(it["difficulty"])):
            stones = {(problem["file"], problem["group"]["color"], stone) for stone in problem["group"]["stones"]}
            if not stones & taken and len(kept[problem["difficulty"]]) < options.each:
                kept[problem["difficulty"]].append(problem)
                taken |= stones
        print(f"{batch * GAMES_IN_BATCH} games:", *(f"{len(kept[grade])} {grade}" for grade in GRADES), flush=True)

    for grade, problems in kept.items():
        problems.sort(key=lambda it: len(it["group"]["region"]))
        records = (re.sub(r"(GN|XJOB|AP)\[[^]]*]", "", problem["sgf"]) for problem in problems)
        (OUT / f"{grade}.sgf").write_text("".join(records))


if __name__ == "__main__":
    main()
