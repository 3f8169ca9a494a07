import json
import os
import shutil
from pathlib import Path

import pytest

import uavwatch
from tests.folders import names_in, rows_of, statuses_in, summary_of
from uavwatch.jobs.many.presence import present_in

OUTPUT = Path("runs")
GATE = {"rules.lines": [{"name": "gate", "points": [[0.5, 0], [0.5, 1]]}]}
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
    a, b = run(Path("footage").absolute(), resume=True, device="cpu", overrides={"web.port": 1})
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


@pytest.mark.parametrize("name", ["repaired.mp4", "objects.csv"])
def test_a_file_that_the_user_added_or_changed_in_an_incomplete_folder_is_kept(first, name):
    rewrite_summary("b", complete=False)
    (OUTPUT / "b" / name).write_text("mine")
    os.utime(OUTPUT / "b" / name, (2e9, 2e9))
    assert redone() == ["b.mp4"]
    assert (OUTPUT / ".superseded" / "b" / name).read_text() == "mine"


def test_partial_results_of_footage_that_has_since_been_replaced_are_kept(first):
    rewrite_summary("b", complete=False)
    os.utime("footage/b.mp4", (0, 0))
    assert redone() == ["b.mp4"]
    assert rows_of(OUTPUT / ".superseded" / "b" / "tracks.csv")


def test_a_folder_that_has_lost_its_tables_is_redone(first):
    (OUTPUT / "a" / "objects.csv").unlink()
    assert redone() == ["a.mp4"]


def test_results_outlast_a_disk_that_is_away(place):
    place("a.mp4", "more/b.mp4")
    Path("links").mkdir()
    for name in "a.mp4", "more":
        Path("links", name).symlink_to(Path("footage", name).absolute())
    run("links")
    Path("footage").rename("away")
    a, more = uavwatch.run("links", model="none", video=False, workers=1, resume=True)
    assert "its earlier results stay" in a.problem
    assert "no such file" in more.problem
    Path("away").rename("footage")
    assert redone("links") == []
    assert names_in(OUTPUT) == BOTH


def test_a_link_to_the_latest_footage_changes_nothing(place):
    place("monday/a.mp4", "monday/b.mp4")
    run()
    Path("footage/latest").symlink_to("monday")
    Path("footage/latest.mp4").symlink_to("monday/b.mp4")
    for paths in "footage", sorted(Path("footage").iterdir()):
        outcomes = run(paths, resume=True)
        assert {(str(each.source), each.skipped) for each in outcomes} == {
            ("footage/monday/a.mp4", True),
            ("footage/monday/b.mp4", True),
        }


def test_an_archive_that_has_moved_keeps_its_results_even_of_files_that_look_alike(place):
    place("north/a.mp4", "south/a.mp4")
    for camera in "north", "south":
        os.utime(f"footage/{camera}/a.mp4", (0, 0))
    run()
    Path("footage").rename("moved")
    south, north = run(["moved/south", "moved/north"], resume=True)
    assert [(each.skipped, each.folder.name) for each in (north, south)] == [(True, "north_a"), (True, "south_a")]
    os.utime("moved/north/a.mp4", (1, 1))
    assert redone("moved") == ["a.mp4"]
    assert names_in(OUTPUT) == ["index.csv", "index.html", "north_a", "south_a"]
    # A copy is other footage for as long as the original is there.
    shutil.copytree("moved/south", "copy")
    assert redone("copy") == ["a.mp4"]


def test_the_index_follows_an_archive_that_rolls_and_a_file_that_is_redone(place):
    place("a.mp4", "=b.mp4")
    run(overrides=GATE)
    before = rows_of(OUTPUT / "index.csv")[0]
    Path("footage/a.mp4").unlink()
    place("c.mp4")
    assert redone(overrides=GATE) == ["c.mp4"]
    place("c.mp4", clip="long")
    (longer,) = run("footage/c.mp4", resume=True, overrides=GATE)
    b, c = rows_of(OUTPUT / "index.csv")
    assert (b, int(c["frames"])) == (before, longer.frames)
    assert names_in(OUTPUT) == ["=b", "a", "c", "index.csv", "index.html"]
    assert "%3Db/report.html" in (OUTPUT / "index.html").read_text()


@pytest.mark.parametrize("output", ["footage", "footage/counts"])
def test_a_pattern_that_sweeps_up_the_results_still_means_the_footage(place, output):
    place("a.mp4", "b.mp4")
    run(output=output)
    outcomes = run(Path("footage").glob("*"), output=output, resume=True)
    assert [outcome.skipped for outcome in outcomes] == [True, True]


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
