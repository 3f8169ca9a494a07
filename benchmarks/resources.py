"""Start-up, a still scene and memory: python benchmarks/resources.py DATA/tracking/MOT16-09/input.mp4."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from harness import HERE, converted_model, print_row, run_ours

H264 = "-c:v libx264 -preset veryfast -crf 23 -pix_fmt yuv420p"


def ffmpeg(before: str, source: Path, after: str, target: Path) -> Path:
    subprocess.run(["ffmpeg", "-v", "error", *before.split(), "-i", source, *after.split(), target], check=True)
    return target


def looped(source: Path, times: int) -> Path:
    return ffmpeg(f"-stream_loop {times - 1}", source, "-c copy", source.with_stem(f"{source.stem}-{times}"))


def start_up(video: Path, scratch: Path) -> None:
    for source in (HERE.parent / "samples" / "campus.mp4", ffmpeg("", video, "-t 8 -c copy", scratch / "start.mp4")):
        ours = run_ours(source, scratch)
        print_row(f"Start to first row, {ours.summary['height']}p", f"{ours.first_row_seconds:.1f} s")


def still_scene(video: Path, scratch: Path) -> None:
    picture = ffmpeg("", video, "-frames:v 1 -s 1920x1080", scratch / "still.png")
    # Sensor noise, so that neither the decoder nor the foreground model has it easier than with a camera.
    still = ffmpeg("-loop 1 -framerate 30", picture, f"-t 3 -vf noise=alls=6:allf=t {H264}", scratch / "still.mp4")
    ours = run_ours(looped(still, 20), scratch, "--no-video")
    print_row("A minute of a still scene", f"{ours.fps / 30:.1f}x real time, {ours.summary['detector_calls']} looks")


def memory(video: Path, scratch: Path) -> None:
    short = ffmpeg("", video, "-t 10 -c copy", scratch / "short.mp4")
    for name, source in (("10 s", short), ("100 s", looped(short, 10))):
        print_row(f"Peak memory, {name}", f"{run_ours(source, scratch).peak_megabytes:.0f} MB")


def memory_4k(video: Path, scratch: Path) -> None:
    large = ffmpeg("", video, "-t 10 -s 3840x2160 -c:v libx264 -preset ultrafast", scratch / "large.mp4")
    ours = run_ours(large, scratch)
    print_row("Peak memory, 10 s of 4K", f"{ours.peak_megabytes:.0f} MB at {ours.fps:.0f} frames a second")


def main() -> None:
    parts = {part.__name__: part for part in (start_up, still_scene, memory, memory_4k)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path, help="at least ten seconds of 1080p")
    parser.add_argument("--only", choices=parts, nargs="+", default=list(parts))
    arguments = parser.parse_args()
    converted_model()
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.only:
            parts[name](arguments.video, Path(scratch))


if __name__ == "__main__":
    main()
