"""Reads what a run wrote."""

import csv
import json


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def summary_of(folder):
    return json.loads((folder / "summary.json").read_text())


def names_in(output):
    """As a shell's `*` lists them."""
    return sorted(path.name for path in output.iterdir() if not path.name.startswith("."))


def statuses_in(output):
    return {row["source"].rpartition("/")[2]: row["status"] for row in rows_of(output / "index.csv")}


def tables_in(output):
    """Every result that does not depend on timing."""
    names = "tracks.csv", "objects.csv", "mot.txt", "events.jsonl", "config.yaml"
    return {path.relative_to(output): path.read_bytes() for name in names for path in output.glob(f"*/{name}")}
