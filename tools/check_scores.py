"""Compares the engine with scores computed by other Mighty programs.

Each CSV file is named after a preset and has the columns players, bid, no_trump, solo, points and scores.
`scores` lists the declarer, the friend if there is one, then the defenders.
"""

import csv
import sys
from pathlib import Path

from scoring.engine.facts import read_deal
from scoring.engine.presets import PRESETS
from scoring.engine.score import score_deal


def check(path: Path) -> bool:
    rules = PRESETS[path.stem]
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    wrong = 0
    for line, row in enumerate(rows, start=2):
        facts = {
            "declarer": 0,
            "bid": int(row["bid"]),
            "trump": "none" if row["no_trump"] == "1" else "hearts",
            "friend": None if row["solo"] else 1,
            "solo": row["solo"] or None,
            "points": int(row["points"]),
        }
        scores = list(score_deal(rules, read_deal(facts, rules, int(row["players"]))).scores.values())
        if scores != [int(score) for score in row["scores"].split()]:
            wrong += 1
            print(f"{path.name} line {line}: expected {row['scores']}, the engine gives {scores}")
    print(f"{path.name}: {len(rows) - wrong} of {len(rows)} rows agree")
    return bool(rows) and not wrong


if __name__ == "__main__":
    verdicts = [check(Path(name)) for name in sys.argv[1:]]
    sys.exit(0 if verdicts and all(verdicts) else 1)
