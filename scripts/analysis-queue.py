#!/usr/bin/env python3
"""Queues many long 19x19 queries at once, and checks their answers and the engine's peak memory."""

import argparse
import json
import resource
import subprocess
import sys
from collections import Counter

COLUMNS = "ABCDEFGHJKLMNOPQRST"
# Two blocks of 125 stones, so that every move is legal.
MOVES = [
    [color, f"{COLUMNS[index % 19]}{row}"]
    for index in range(125)
    for color, row in [("B", 1 + index // 19), ("W", 19 - index // 19)]
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default="mokumado")
    parser.add_argument("--queries", type=int, default=10_000)
    parser.add_argument("--memory", type=int, default=64, help="the cap in MB")
    options = parser.parse_args()

    def run(queries: int) -> tuple[Counter[str], float]:
        """How many results each id got, and the peak memory in MB."""
        command = [options.engine, "analysis", "--memory", str(options.memory)]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
            assert engine.stdin and engine.stdout
            # Nothing is read until all is written, so the engine has to hold the whole queue.
            for number in range(queries):
                query = {"id": str(number), "boardXSize": 19, "boardYSize": 19, "moves": MOVES, "maxVisits": 1}
                print(json.dumps(query | {"priority": number % 10}), file=engine.stdin)
            engine.stdin.close()
            results = Counter(reply["id"] for reply in map(json.loads, engine.stdout) if "rootInfo" in reply)
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        return results, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)

    _, idle = run(1)
    results, peak = run(options.queries)
    print(f"{results.total()} results; {peak:.0f} MB at the peak, and {idle:.0f} MB with one query")
    assert results == Counter(map(str, range(options.queries))), "not exactly one result for each query"
    assert peak - idle <= options.memory, "over the cap"


if __name__ == "__main__":
    main()
