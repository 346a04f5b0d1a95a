#!/usr/bin/env python3
"""Counts the problems of a suite that an engine solves, by theme, and the CPU time that it takes.

Each line of SUITE is a problem in JSON, with id, theme, size, to_play, the stones black and white,
and a list of good moves or one of bad moves. `moves` also reads komi, rules, handicap and moves,
and asks any GTP engine. `tsumego` asks `mokumado tsumego`.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from gtp import COLUMNS, Engine, Refusal

Json = dict[str, Any]


def best_move(engine: Engine, problem: Json) -> Json:
    black, white = problem["black"], problem["white"]
    setup = [f"play B {stone}" for stone in black] + [f"play W {stone}" for stone in white]
    if problem["handicap"] == len(black) > 1 and not white:
        setup = [f"set_free_handicap {' '.join(black)}"]
    moves = [f"play {color} {move}" for color, move in problem["moves"]]
    try:
        engine.ask(f"boardsize {problem['size']}", "clear_board", f"komi {problem['komi']}")
        if engine.ask("known_command kgs-rules") == "true":
            engine.ask(f"kgs-rules {'japanese' if problem['rules'] == 'japanese' else 'chinese'}")
        # The answer to reg_genmove does not depend on the problems that came before.
        ask = "reg_genmove" if engine.ask("known_command reg_genmove") == "true" else "genmove"
        return {"move": engine.ask(*setup, *moves, f"{ask} {problem['to_play']}")}
    except Refusal as refusal:
        return {"error": str(refusal)}


def ask_moves(command: str, problems: list[Json]) -> list[Json]:
    with Engine(command) as engine:
        return [best_move(engine, problem) for problem in problems]


def to_sgf(problem: Json) -> str:
    def stone(name: str, vertex: str) -> str:
        column, row = COLUMNS.index(vertex[0]), problem["size"] - int(vertex[1:])
        return f"{name}[{chr(ord('a') + column)}{chr(ord('a') + row)}]"

    stones = [stone("AB", vertex) for vertex in problem["black"]] + [stone("AW", vertex) for vertex in problem["white"]]
    return f"(;SZ[{problem['size']}]PL[{problem['to_play']}]{''.join(stones)})\n"


def ask_tsumego(command: str, problems: list[Json]) -> list[Json]:
    program, *flags = shlex.split(command)
    with tempfile.TemporaryDirectory() as folder:
        collection = Path(folder, "problems.sgf")
        collection.write_text("".join(map(to_sgf, problems)))
        run = subprocess.run([program, "tsumego", collection, "--json", *flags], stdout=subprocess.PIPE)
    return [json.loads(line) for line in run.stdout.splitlines()]


def is_solved(answer: Json) -> bool:
    """Whether the move is a good one, or else no bad one. A resignation or an error solves nothing."""
    move = answer.get("move", "resign").upper()
    if "good" in answer:
        return move in map(str.upper, answer["good"])
    return move not in ["RESIGN", *map(str.upper, answer["bad"])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["moves", "tsumego"])
    parser.add_argument("suite", metavar="SUITE", type=Path)
    parser.add_argument("--engine", default="mokumado", help="the command, with any flags")
    parser.add_argument("--playouts", type=int, help="give mokumado so many, with one thread and --seed")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="REGEX", help="take problems whose id or theme matches")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="of those, take every Nth")
    parser.add_argument("--start", type=int, default=0, help="beginning with this one, counted from 0")
    parser.add_argument("--jobs", type=int, default=1, help="how many engines run at once")
    options = parser.parse_args()

    suite = map(json.loads, options.suite.read_text().splitlines())
    problems = [it for it in suite if any(re.search(options.only, it[key]) for key in ["id", "theme"])]
    problems = problems[options.start :: options.every]
    command = options.engine
    if options.playouts is not None:
        command += f" --threads 1 --playouts {options.playouts} --set seed={options.seed}"
    ask = ask_moves if options.kind == "moves" else ask_tsumego
    shares = [problems[job :: options.jobs] for job in range(min(options.jobs, len(problems)))]
    with ThreadPoolExecutor(options.jobs) as pool:
        for share, answers in zip(shares, pool.map(lambda share: ask(command, share), shares)):
            for problem, answer in zip(share, answers, strict=True):
                problem.update(answer)

    for it in problems:
        if not is_solved(it):
            print(it["id"], *(f"{key}={it[key]}" for key in ["error", "move", "result", "proven", "good", "bad"] if key in it))
    for theme in [*sorted({it["theme"] for it in problems}), "all"]:
        part = [it for it in problems if theme in (it["theme"], "all")]
        proven = [is_solved(it) for it in part if it.get("proven")]
        proofs = f"; {len(proven)} proven, {proven.count(False)} of them with another move" if proven else ""
        print(f"{theme:15} {sum(map(is_solved, part))} of {len(part)} solved{proofs}")
    print(f"{os.times().children_user + os.times().children_system:.1f} CPU seconds")


if __name__ == "__main__":
    main()
