"""Coverage and speed on drone clips with one labelled target: python benchmarks/drone.py DATA/drone."""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from harness import converted_model, print_row, run_ours, run_peer, video_in

from uavwatch.core.boxes import iou

LEAST_IOU = 0.3
# Tiling costs the same in every frame, and most of a second of it.
TILED_FRAMES = 15


def coverage(tracks_file: Path, target_file: Path) -> float:
    """The share of frames in which one and the same id overlaps the target."""
    tracks, targets = (np.loadtxt(file, delimiter=",", usecols=range(6)) for file in (tracks_file, target_file))
    for rows in (tracks, targets):
        rows[:, 4:] += rows[:, 2:4]
    frames_by_id: Counter[float] = Counter()
    for target in targets:
        present = tracks[tracks[:, 0] == target[0]]
        frames_by_id.update(present[iou(target[None, 2:], present[:, 2:])[0] >= LEAST_IOU, 1])
    return max(frames_by_id.values(), default=0) / len(targets)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of clips, each with input.* and target.txt")
    model = converted_model()
    print_row("Clip", "Coverage", "Frames a second", "Every whole frame", "Every frame in tiles")
    for target in sorted(parser.parse_args().data.glob("*/target.txt")):
        with tempfile.TemporaryDirectory() as scratch:
            video = video_in(target.parent)
            ours = run_ours(video, Path(scratch))
            peers = [
                run_peer("bytetrack", "every_frame.py", model, video, scratch, *tiled)
                for tiled in ((), (TILED_FRAMES,))
            ]
            leads = (f"{peer['fps']:.1f} (we lead {ours.fps / peer['fps']:.1f}x)" for peer in peers)
            print_row(target.parent.name, f"{coverage(ours.folder / 'mot.txt', target):.3f}", ours.fps, *leads)


if __name__ == "__main__":
    main()
