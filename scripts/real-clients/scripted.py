"""What both checks share: a scripted agent, whose scores say nothing about any model."""

import json
import subprocess
from typing import Any

Json = dict[str, Any]


def decide(question: str, evidence: list[Json]) -> Json:
    """Search once, then quote the top passages. Some citations get an id that no passage has."""
    if not evidence:
        return {"type": "search", "query": question}
    named = [passage for passage in evidence if passage["title"] in question] or evidence
    citations = [{"claim": passage["text"], "passage_id": passage["id"]} for passage in named[:2]]
    if len(question) % 3 == 0:
        citations[0]["passage_id"] = "p_0000000000"
    return {"type": "submit", "answer": named[0]["title"], "citations": citations}


def summary(name: str) -> Json:
    """Return a run's row on the leaderboard."""
    board = subprocess.run(["citetrap", "leaderboard", "--json"], check=True, capture_output=True).stdout
    return next(row for row in json.loads(board) if row["name"] == name)


def expect(what: str, got: object, want: object) -> None:
    if got != want:
        raise SystemExit(f"FAILED {what}: got {got}, want {want}")
    print(f"ok  {what}: {got}")
