#!/usr/bin/env python3
"""Runs KaTrain's own engine, game and opponent classes on mokumado, without a display.

Needs `pip install katrain`. RECORD is a 19x19 game of about 250 moves, in SGF.
"""

import argparse
import os
import shlex
import sys
import tempfile
import time
from collections.abc import Callable
from unittest.mock import Mock

# KaTrain reads these as it is imported. The scratch home keeps it from the user's own settings.
# ruff: noqa: E402
HOME = tempfile.TemporaryDirectory()
os.environ.update(HOME=HOME.name, KIVY_NO_ARGS="1", KIVY_LOG_MODE="PYTHON")

from katrain.core.ai import STRATEGY_REGISTRY, generate_ai_move
from katrain.core.base_katrain import KaTrainBase
from katrain.core.constants import AI_HUMAN, AI_PRO, OUTPUT_ERROR, OUTPUT_INFO
from katrain.core.engine import KataGoEngine
from katrain.core.game import Game, KaTrainSGF, Move

PATIENCE = 600
MAX_MOVES = 400


class Session(KaTrainBase):
    """KaTrain without its window, with the default settings."""

    def __init__(self, command: list[str], visits: int | None = None) -> None:
        super().__init__(force_package_config=True)
        # The game writes to the status bar.
        self.controls = Mock()
        settings = {"backend": "custom", "altcommand": f"exec {shlex.join(command)}", "allow_recovery": False}
        self.engine = KataGoEngine(self, self.config("engine") | settings | ({"max_visits": visits} if visits else {}))

    def log(self, message: object, level: int = OUTPUT_INFO) -> None:
        if level == OUTPUT_ERROR:
            # KaTrain logs from its own threads, and its opponents would wait for ever.
            print(f"KaTrain reports: {message}", file=sys.stderr, flush=True)
            os._exit(1)

    def wait(self, is_done: Callable[[], object]) -> float:
        """The seconds until `is_done`."""
        start = time.monotonic()
        while not is_done():
            assert time.monotonic() - start < PATIENCE, "no answer"
            time.sleep(0.01)
        return time.monotonic() - start


def review(command: list[str], record: str) -> None:
    """The fast analysis of a whole game, during which the user tries a new move."""
    start, cpu = time.monotonic(), os.times().children_user
    session = Session(command)
    game = Game(session, session.engine, move_tree=KaTrainSGF.parse_file(record), analyze_fast=True)
    nodes = game.root.nodes_in_tree
    session.wait(lambda: sum(node.analysis_complete for node in nodes) >= len(nodes) // 5)
    game.redo(10)
    new = game.play(Move.from_gtp("A1", player=game.current_node.next_player))
    first_report = session.wait(lambda: new.analysis_exists)
    session.wait(lambda: all(node.analysis_complete for node in [new, *nodes]))
    seconds = time.monotonic() - start
    assert all(node.root_visits == 25 and node.policy and node.ownership for node in nodes)
    process = session.engine.katago_process
    session.engine.shutdown()
    process.wait()
    print(f"review: {len(nodes) - 1} moves and a new one in {seconds:.1f} s", end="")
    print(f" ({os.times().children_user - cpu:.1f} s of CPU); first report after {first_report:.2f} s")


def ponder(command: list[str], visits: int) -> None:
    """Pondering goes past the usual visits, shares the engine, and ends when told."""
    session = Session(command, visits)
    game = Game(session, session.engine, game_properties={"SZ": 9})
    session.wait(lambda: game.root.analysis_complete)
    game.analyze_extra("ponder")
    session.wait(lambda: game.root.root_visits > 2 * visits)
    known = len(game.root.analysis["moves"])
    game.analyze_extra("sweep")
    session.wait(lambda: len(game.root.analysis["moves"]) > known + 2)
    game.analyze_extra("alternative")
    session.engine.stop_pondering()
    session.wait(session.engine.is_idle)
    print(f"ponder: ended at {game.root.root_visits} visits, with {len(game.root.analysis['moves'])} moves analysed")
    session.engine.shutdown()


def play(command: list[str], visits: int, size: int) -> None:
    """Each opponent plays both colours until two passes, and KaTrain counts by Japanese rules."""
    session = Session(command, visits)
    for opponent in sorted(STRATEGY_REGISTRY.keys() - {AI_HUMAN, AI_PRO}):
        game = Game(session, session.engine, game_properties={"SZ": size, "RU": "japanese"})
        settings = session.config(f"ai/{opponent}") or session.config("ai/ai:simple")
        while not game.end_result:
            assert game.current_node.depth < MAX_MOVES, f"{opponent} does not pass"
            generate_ai_move(game, opponent, settings)
        last = game.current_node
        session.wait(lambda: last.analysis_complete and last.parent.analysis_complete)
        print(f"{opponent}: {last.depth} moves, counted {game.manual_score}, lead {last.score}", flush=True)
        assert game.manual_score, "the ownership is too unclear to count"
    session.engine.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("record", metavar="RECORD")
    parser.add_argument("--engine", default="mokumado analysis", help="the command to run")
    parser.add_argument("--only", choices=["review", "ponder", "play"])
    parser.add_argument("--visits", type=int, default=50, help="for pondering and the opponents")
    parser.add_argument("--size", type=int, default=9, help="of the opponents' board")
    options = parser.parse_args()
    command = shlex.split(options.engine)
    if options.only in (None, "review"):
        review(command, options.record)
    if options.only in (None, "ponder"):
        ponder(command, options.visits)
    if options.only in (None, "play"):
        play(command, options.visits, options.size)


if __name__ == "__main__":
    main()
