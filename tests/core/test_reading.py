"""Each reader refuses what is past its limit without reading it."""

import pytest
from PIL import Image as Pillow

from uavwatch.core.errors import ModelError, SourceError
from uavwatch.datasets.loading import read_dataset
from uavwatch.datasets.masks import mask_size
from uavwatch.datasets.mot import read_mot
from uavwatch.detectors.card import read_card
from uavwatch.video.telemetry.loading import read_flight


def card_beside(path):
    return read_card(path.parent)


@pytest.mark.parametrize(
    ("name", "read", "megabytes"),
    [
        ("model.json", card_beside, 10),
        ("config.json", card_beside, 10),
        ("labels.json", read_dataset, 500),
        ("data.yaml", read_dataset, 1),
        ("gt.txt", read_mot, 200),
        ("flight.srt", read_flight, 256),
    ],
)
def test_a_file_past_its_limit(tmp_path, name, read, megabytes):
    with (tmp_path / name).open("wb") as file:
        file.truncate(megabytes * 10**6 + 1)
    with pytest.raises((ModelError, SourceError), match=f"{name}: it is over the limit of {megabytes} MB"):
        read(tmp_path / name)


@pytest.mark.parametrize("name", ["model.json", "config.json"])
def test_a_model_nested_too_deeply(tmp_path, name):
    (tmp_path / name).write_text("[" * 100_000)
    with pytest.raises(ModelError, match="too deeply nested"):
        read_card(tmp_path)


def test_a_mask_of_too_many_pixels(tmp_path):
    Pillow.new("1", (8193, 8192)).save(tmp_path / "gt1.png")
    with pytest.raises(SourceError, match="over the limit of 67 megapixels"):
        mask_size(tmp_path / "gt1.png")
