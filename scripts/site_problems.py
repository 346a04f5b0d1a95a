#!/usr/bin/env python3
"""Makes the site's graded problems again: it plays games, finds their problems and keeps the best.

FOLDER keeps what was found, so a rerun resumes. Every budget is a number of playouts, so the same
engine gives the same problems.
"""

import argparse
import json
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gtp import COLUMNS

Json = dict[str, Any]

OUT = Path(__file__).resolve().parent.parent / "web/site/solve/problems"
# The problems are put in order by the length of their main line and then by their area, and each
# grade gets a third of them.
GRADES = ["easy", "intermediate", "hard"]
# A player who never reads makes natural shapes, and leaves many groups unsettled.
PLAYER = "gtp --threads 1 --playouts 0 --no-resign"
SIZES = [9, 13, 9, 19]
TERMS = ["--games=20", "--opening-moves=6", "--parallel=1"]
# A phone shows a fight of so many lines, with its margin, in stones that are large enough to tap.
WIDEST = 9


def tsumego(engine: str, playouts: int, *words: str | Path) -> list[Json]:
    flags = ["--json", "--threads=1", "--seed=1", f"--playouts={playouts}"]
    run = subprocess.run([engine, "tsumego", *flags, *words], capture_output=True, text=True, check=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def is_promising(group: Json, reading: Json) -> bool:
    """Whether it is a clean kill or life in a small area, for which one first move is known."""
    columns, rows = zip(*((COLUMNS.index(vertex[0]), int(vertex[1:])) for vertex in group["region"] + group["stones"]))
    return (
        (group["attack"]["result"], group["defense"]["result"]) == ("dies", "lives")
        and len(reading["moves"]) == 1
        and max(max(columns) - min(columns), max(rows) - min(rows)) < WIDEST
    )


def problems_of(engine: str, finding: Json, scratch: Path) -> Iterator[Json]:
    """The finding as a problem for either player, if it is proven that only one move works."""
    for side in ["attack", "defense"]:
        group, out = finding["group"], scratch / "problem.sgf"
        if is_promising(group, group[side]):
            question = [f"--move={finding['after']}", f"--to-play={group[side]['first']}", f"--target={','.join(group['stones'])}"]
            [answer] = tsumego(engine, 6000, finding["file"], *question, f"--sgf={out}", "--force")
            reading, sgf = answer["group"][side], re.sub(r"(XJOB|AP)\[[^]]*]", "", out.read_text())
            is_sound = reading["proven"] and reading["has_all_moves"] and "retake" not in sgf
            if is_sound and is_promising(answer["group"], reading):
                stones = [f"{finding['file']} {group['color']} {stone}" for stone in group["stones"]]
                yield {"sgf": sgf, "length": len(reading["line"]), "area": len(answer["group"]["region"]), "stones": stones}


def batch(engine: str, folder: Path, seed: int) -> list[Json]:
    """The problems of a few games."""
    found = folder / f"{seed}.json"
    if not found.exists():
        with tempfile.TemporaryDirectory() as scratch:
            player = f"{shlex.quote(engine)} {PLAYER}"
            terms = [*TERMS, f"--size={SIZES[seed % len(SIZES)]}", f"--seed={seed}", f"--out={scratch}"]
            subprocess.run([engine, "match", player, player, *terms], capture_output=True, check=True)
            # The two games of a pair are the same, since the players are.
            findings = tsumego(engine, 3000, "--find", *sorted(Path(scratch).glob("game-*.sgf"))[::2])
            found.write_text(json.dumps([it for finding in findings for it in problems_of(engine, finding, Path(scratch))]))
    return json.loads(found.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("--engine", default="mokumado")
    parser.add_argument("--each", type=int, default=100, help="how many problems each grade gets")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)

    kept: list[Json] = []
    taken: set[str] = set()
    seed = 0
    while len(kept) < len(GRADES) * options.each:
        seed += 1
        # A group gives one problem, and its longest, since those are the rarest.
        for problem in sorted(batch(options.engine, options.folder, seed), key=lambda it: -it["length"]):
            if taken.isdisjoint(problem["stones"]):
                kept.append(problem)
                taken.update(problem["stones"])
        print(f"Batch {seed}: {len(kept)} problems", flush=True)

    kept.sort(key=lambda it: (it["length"], it["area"]))
    for index, grade in enumerate(reversed(GRADES)):
        problems = kept[: len(kept) - index * options.each][-options.each :]
        (OUT / f"{grade}.sgf").write_text("".join(problem["sgf"] for problem in problems))


if __name__ == "__main__":
    main()
