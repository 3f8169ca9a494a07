import shutil
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from uavwatch.detectors.loading import load_detector
from uavwatch.detectors.settings import DetectorSettings
from uavwatch.video.discovery import open_source
from uavwatch.video.encoder import VideoEncoder
from uavwatch.video.source import SourceSettings

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="session")
def sample():
    return ROOT / "samples" / "campus.mp4"


@pytest.fixture(scope="session")
def sample_frames(sample):
    return list(open_source(sample, SourceSettings()).frames())


@pytest.fixture(scope="session")
def detector():
    """The default model with its real weights. The first use on a machine fetches and converts it."""
    return load_detector(DetectorSettings(device="cpu"))


@pytest.fixture(scope="session")
def write_video():
    def write(path, images, fps=10):
        images = iter(images)
        first = next(images)
        with VideoEncoder(path, first.shape[1], first.shape[0], Fraction(fps)) as encoder:
            encoder.write(first, 0)
            for index, image in enumerate(images, 1):
                encoder.write(image, index / fps)
        return path

    return write


@pytest.fixture(scope="session")
def command():
    """The start of a uavwatch command line."""
    return [sys.executable, str(ROOT / "main.py")]


@pytest.fixture
def cli(command, tmp_path):
    """Runs the real command in a scratch folder."""

    def run(*arguments, **options):
        line = [*command, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True, cwd=tmp_path, timeout=600, **options)

    return run


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "The tests need Chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A browser tab. A script error in it fails the test."""
    tab, errors = browser.new_page(viewport={"width": 1280, "height": 900}), []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert not errors
