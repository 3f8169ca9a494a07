"""Accuracy and speed of `run` beside its peers: python benchmarks/tracking.py DATA/tracking."""

import argparse
import tempfile
from pathlib import Path
from statistics import mean

from harness import converted_model, print_row, run_ours, run_peer, video_in
from scoring import score_mot, score_people


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of clips, each with input.* and gt/gt.txt")
    parser.add_argument("--clips", default="*", help="a pattern for the clips' names")
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    model, scores = converted_model(), []
    print_row("Clip", "Tracker", "HOTA", "IDF1", "Counted", "True count", "Frames a second", "Our lead")
    for clip in sorted(arguments.data.glob(arguments.clips)):
        with tempfile.TemporaryDirectory() as name:
            scratch, video = Path(name), video_in(clip)
            ours = run_ours(video, scratch)
            scores.append(score_people(ours.folder, clip))
            print_row(clip.name, "uavwatch", *scores[-1].values(), ours.fps, "")
            if arguments.no_peers:
                continue
            fps = run_peer("bytetrack", "every_frame.py", model, video, scratch)["fps"]
            peer = score_mot(scratch / "peer.txt", clip)
            print_row(clip.name, "same model, ByteTrack", *peer.values(), fps, f"{ours.fps / fps:.2f}x")
            fps = run_peer("ultralytics", "ultralytics_track.py", video, scratch)["fps"]
            print_row(clip.name, "Ultralytics yolo11n", "", "", "", "", fps, f"{ours.fps / fps:.2f}x")
    hota, idf1 = (mean(score[key] for score in scores) for key in ("hota", "idf1"))
    error = mean(abs(score["counted"] / score["true_count"] - 1) for score in scores)
    print(f"\nMean HOTA {hota:.1f}, IDF1 {idf1:.1f}, absolute count error {error:.1%}")


if __name__ == "__main__":
    main()
