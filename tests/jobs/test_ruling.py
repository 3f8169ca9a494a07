import csv
import json

import av
import pytest

import uavwatch

RULES = {
    "lines": [{"name": "<b>gate</b>", "points": [[0.75, 1], [0.75, 0]]}],
    "zones": [{"name": "yard", "points": [[0.45, 0], [0.6, 0], [0.6, 1], [0.45, 1]]}],
    "ignore": [{"points": [[0, 0], [0.3, 0], [0.3, 1], [0, 1]]}],
}


def test_run_counts_reports_and_draws_rules(cli, tmp_path, mover_clips):
    (tmp_path / "rules.yaml").write_text(json.dumps({"rules": RULES}))
    done = cli("run", mover_clips[208], "--model", "none", "--config", "rules.yaml")
    folder = tmp_path / "runs" / "mover208"
    assert done.returncode == 0 and "<b>gate</b>, in: motion" in done.stdout
    events = [json.loads(line) for line in (folder / "events.jsonl").read_text().splitlines()]
    assert sorted(event["kind"] for event in events) == ["crossed", "entered", "exited"]
    summary = json.loads((folder / "summary.json").read_text())
    assert summary["lines"] == {"<b>gate</b>": {"in": {"motion": 1}, "out": {}}}
    assert summary["zones"]["yard"]["entered"] == {"motion": 1}
    assert (
        "<td>&lt;b&gt;gate&lt;/b&gt;</td><td>in</td><td>motion</td><td>1</td>" in (folder / "report.html").read_text()
    )
    rows = csv.DictReader((folder / "tracks.csv").read_text().splitlines())
    assert min(float(row["x"]) + float(row["w"]) / 2 for row in rows) > 0.3 * 208 - 0.1
    with av.open(folder / "annotated.mp4") as video:
        first = next(video.decode(video=0)).to_ndarray(format="gray")
    assert first[30:50, 156].mean() > first[30:50, 146].mean() + 50


def test_a_rule_that_can_never_apply_is_refused_before_any_work(tmp_path, mover_clips):
    rules = {"lines": [RULES["lines"][0] | {"classes": ["person"]}]}
    with pytest.raises(uavwatch.SettingsError, match="Unknown class"):
        uavwatch.run(mover_clips[160], output=tmp_path, model="none", overrides={"rules": rules})
    assert not list(tmp_path.iterdir())
