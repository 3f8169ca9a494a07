"""Scores the people in a run's tracks with TrackEval."""

import csv
from pathlib import Path

from harness import run_peer


def score_mot(mot_file: Path, clip: Path) -> dict[str, float]:
    """`hota`, `idf1`, `counted` and `true_count` of a MOTChallenge file against `clip`/gt/gt.txt."""
    return run_peer("trackeval", "trackeval_score.py", mot_file, clip / "gt" / "gt.txt")


def score_people(folder: Path, clip: Path) -> dict[str, float]:
    """The same for the people in a folder's tracks.csv, since the truth holds nothing else."""
    with (folder / "tracks.csv").open(newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["class"] == "person"]
    people = folder / "people.txt"
    people.write_text("".join("{frame},{id},{x},{y},{w},{h},1,-1,-1,-1\n".format(**row) for row in rows))
    return score_mot(people, clip)
