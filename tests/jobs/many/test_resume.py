import json
import os
from pathlib import Path

import pytest

import uavwatch
from tests.folders import names_in, statuses_in, summary_of
from uavwatch.jobs.many.presence import present_in

OUTPUT = Path("runs")
BOTH = ["a", "b", "index.csv", "index.html"]


def run(path="footage", **options):
    outcomes = uavwatch.run(path, model="none", video=False, workers=1, **options)
    assert all(outcome.complete for outcome in outcomes)
    return outcomes


def redone(*path, **options):
    return [outcome.source.name for outcome in run(*path, resume=True, **options) if not outcome.skipped]


def rewrite_summary(name, without=None, **changes):
    summary = summary_of(OUTPUT / name) | changes
    summary.pop(without, None)
    (OUTPUT / name / "summary.json").write_text(json.dumps(summary))


@pytest.fixture
def first(place):
    place("a.mp4", "b.mp4")
    return run()


def test_what_is_complete_is_skipped_and_the_rest_is_redone_in_its_place(first):
    rewrite_summary("b", complete=False)
    written = (OUTPUT / "a" / "tracks.csv").stat().st_mtime_ns
    a, b = run(Path("footage").absolute(), resume=True, overrides={"web.port": 1})
    assert (a.skipped, a.counts, a.frames, b.skipped) == (True, first[0].counts, first[0].frames, False)
    assert (OUTPUT / "a" / "tracks.csv").stat().st_mtime_ns == written
    assert names_in(OUTPUT) == BOTH
    assert statuses_in(OUTPUT) == {"a.mp4": "complete", "b.mp4": "complete"}
    assert names_in(OUTPUT / ".superseded") == ["index"]


def test_changed_footage_telemetry_or_settings_are_redone_and_the_earlier_results_kept(first):
    os.utime("footage/a.mp4", (0, 0))
    assert redone() == ["a.mp4"]
    Path("footage/b.srt").touch()
    assert redone() == ["b.mp4"]
    assert redone(overrides={"tracking.look_back": 2}) == ["a.mp4", "b.mp4"]
    assert names_in(OUTPUT) == BOTH
    kept = [summary_of(OUTPUT / ".superseded" / name)["complete"] for name in ("a", "a-2", "b", "b-2")]
    assert kept == [True] * 4


def test_folders_without_a_fingerprint_are_judged_by_their_date_and_end_up_one_a_source(first, place):
    run()
    for name in "a", "a-2", "b", "b-2":
        rewrite_summary(name, without="input", complete=name != "a")
    assert redone() == []
    assert names_in(OUTPUT) == ["a-2", "b", "index.csv", "index.html"]
    place("b.mp4")
    os.utime("footage/b.mp4", (0, 0))
    assert redone() == ["b.mp4"]


def test_other_jobs_results_are_left_alone(first, place):
    compared = uavwatch.compare("footage/a.mp4", overrides={"compare.methods": "gmm", "output.video": False})
    place("other/c.mp4")
    assert redone("footage/a.mp4") == []
    assert redone("footage/other") == ["c.mp4"]
    assert names_in(OUTPUT) == sorted([*BOTH, compared.folder.name, "c", "index-2.csv", "index-2.html"])


def test_resuming_beside_a_running_job_is_refused(first):
    with present_in(OUTPUT, alone=False), pytest.raises(uavwatch.SettingsError, match="another job is still writing"):
        redone()
    assert redone() == []
    assert not list(OUTPUT.glob(".running*"))
