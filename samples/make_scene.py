"""Draws samples/scene: a street with exact masks, in the change-detection layout, and samples/labelled from it.

It has what makes foreground hard: cast shadows, rippling water, sensor noise, a walker who stops, and a
change of exposure. Run it as `python samples/make_scene.py [FOLDER]`; FOLDER must hold neither yet.
"""

import sys
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import cv2
import numpy as np

from uavwatch.core.arrays import Array, Image, Mask
from uavwatch.video.encoder import VideoEncoder

WIDTH, HEIGHT, FRAMES, RATE = 320, 240, 125, 25
FIRST_SCORED = 26
ROAD, SHORE = 70, 190
CLASSES = "car", "person"
LABELLED = {"train": range(20, 100, 5), "val": range(106, FRAMES, 6)}

Part = tuple[int, int, int, int, tuple[int, int, int]]
"""Left, top, width, height and colour."""


def grain(random: np.random.Generator, blur: float, shape: tuple[int, int] = (HEIGHT, WIDTH)) -> Array:
    noise = cv2.GaussianBlur(random.normal(size=shape), (0, 0), blur)
    return (noise / noise.std())[..., None]


def street(random: np.random.Generator) -> Array:
    ground = np.empty((HEIGHT, WIDTH, 3))
    ground[:ROAD], ground[ROAD:150], ground[150:SHORE] = (70, 135, 90), (120, 120, 122), (160, 175, 185)
    ground[SHORE:] = 150, 110, 70
    for left in range(8, WIDTH, 40):
        ground[109:112, left : left + 20] = 225
    return ground + 6 * grain(random, 1.2) + 4 * grain(random, 9)


def car(left: int, top: int, colour: tuple[int, int, int]) -> list[Part]:
    glass = 50, 40, 35
    return [(left, top, 48, 22, colour), (left + 9, top + 3, 7, 16, glass), (left + 30, top + 3, 8, 16, glass)]


def walker(left: int, top: int, colour: tuple[int, int, int]) -> list[Part]:
    return [
        (left + 2, top, 6, 6, (40, 55, 80)),
        (left, top + 6, 10, 12, colour),
        (left + 1, top + 18, 8, 11, (90, 45, 30)),
    ]


def movers(frame: int) -> list[tuple[str, list[Part]]]:
    stopping = min(frame, 70) + max(frame - 105, 0)
    return [
        ("car", car(4 * frame - 110, 118, (45, 45, 200))),
        ("car", car(420 - 3 * frame, 78, (235, 230, 225))),
        ("car", car(5 * frame - 400, 120, (170, 95, 40))),
        ("person", walker(2 * stopping - 30, 153, (40, 200, 240))),
        ("person", walker(350 - 3 * frame // 2, 22, (200, 80, 190))),
    ]


def frames() -> Iterator[tuple[Image, Mask]]:
    random = np.random.default_rng(0)
    ground, swell = street(random), [grain(random, 1.8, (HEIGHT - SHORE, WIDTH)) for _ in range(2)]
    for frame in range(FRAMES):
        paint, mask = np.zeros((HEIGHT, WIDTH, 3), np.uint8), np.zeros((HEIGHT, WIDTH), np.uint8)
        for left, top, width, height, colour in (part for _, parts in movers(frame) for part in parts):
            cv2.rectangle(paint, (left, top, width, height), colour, cv2.FILLED)
            cv2.rectangle(mask, (left, top, width, height), 255, cv2.FILLED)
        picture = ground.copy()
        picture[SHORE:] += 14 * (swell[0] * np.sin(frame * 0.7) + swell[1] * np.cos(frame * 0.7))
        shadow = cv2.warpAffine(mask, np.array([[1.0, 0, 7], [0, 1, 5]]), (WIDTH, HEIGHT))
        picture *= 1 - 0.3 * cv2.GaussianBlur(shadow / 255, (0, 0), 1.5)[..., None]
        picture[mask > 0] = paint[mask > 0]
        picture *= np.interp(frame, (85, 95), (1, 0.85))
        yield np.clip(picture + random.normal(0, 1.5, picture.shape), 0, 255).astype(np.uint8), mask


def write_scene(folder: Path) -> None:
    (folder / "groundtruth").mkdir(parents=True)
    with VideoEncoder(folder / "input.mp4", WIDTH, HEIGHT, Fraction(RATE)) as encoder:
        for number, (image, mask) in enumerate(frames(), 1):
            encoder.write(image, (number - 1) / RATE)
            if number >= FIRST_SCORED:
                cv2.imwrite(str(folder / "groundtruth" / f"gt{number:06}.png"), mask, [cv2.IMWRITE_PNG_COMPRESSION, 9])
    (folder / "temporalROI.txt").write_text(f"{FIRST_SCORED} {FRAMES}\n")


def yolo_lines(frame: int) -> Iterator[str]:
    for name, parts in movers(frame):
        mask = np.zeros((HEIGHT, WIDTH), np.uint8)
        for part in parts:
            cv2.rectangle(mask, part[:4], 255, cv2.FILLED)
        left, top, width, height = cv2.boundingRect(mask)
        if width:
            shares = (left + width / 2) / WIDTH, (top + height / 2) / HEIGHT, width / WIDTH, height / HEIGHT
            yield f"{CLASSES.index(name)} {' '.join(f'{share:.5f}' for share in shares)}\n"


def write_labelled(folder: Path) -> None:
    images = [image for image, _ in frames()]
    for part, chosen in LABELLED.items():
        pictures, labels = folder / "images" / part, folder / "labels" / part
        pictures.mkdir(parents=True)
        labels.mkdir(parents=True)
        for frame in chosen:
            cv2.imwrite(str(pictures / f"{frame + 1:03}.jpg"), images[frame], [cv2.IMWRITE_JPEG_QUALITY, 80])
            (labels / f"{frame + 1:03}.txt").write_text("".join(yolo_lines(frame)))
    (folder / "data.yaml").write_text(f"train: images/train\nval: images/val\nnames: [{', '.join(CLASSES)}]\n")


if __name__ == "__main__":
    samples = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    write_scene(samples / "scene")
    write_labelled(samples / "labelled")
