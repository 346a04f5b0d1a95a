#!/usr/bin/env python3
"""Rebuilds the built-in weights, static evaluation and solver's guide in src/. A rerun resumes.

docs/reference/training.md lists the data. The stages are kept in WORK.
"""

import argparse
import shutil
import subprocess
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent / "src"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", metavar="DATA", type=Path)
    parser.add_argument("work", metavar="WORK", type=Path)
    parser.add_argument("--engine", default="mokumado", help="the program to train with")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)

    def stage(name: str, *arguments: str | Path) -> Path:
        out: Path = options.work / name
        if not out.exists():
            subprocess.run([options.engine, *arguments, "--out", out], check=True)
        return out

    played, labelled = ([options.data / kind / f"train-{size}.sgf.gz" for size in [9, 13, 19]] for kind in ["games", "labelled"])
    # The model-labelled games are few, but only they show blunders and the clean-up, so they count twice.
    games = played + 2 * labelled
    playouts = stage("playouts.weights", "train", *games, "--only=playouts", "--rounds=4")
    balanced = stage("balanced.weights", "balance", *labelled, "--weights", playouts, "--positions=200000")
    whole = stage("whole.weights", "train", *games, "--only=prior", "--weights", balanced, "--grow=400")
    evaluation = stage("whole.evaluation", "train-evaluation", *labelled)
    guide = stage("whole.guide", "train-guide", played[2])
    shutil.copy(whole, SOURCE / "policy/model/default.weights")
    shutil.copy(evaluation, SOURCE / "evaluation/default.evaluation")
    shutil.copy(guide, SOURCE / "life/prover/guide/default.guide")


if __name__ == "__main__":
    main()
