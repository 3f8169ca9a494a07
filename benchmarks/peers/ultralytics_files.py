"""Ultralytics' track() with yolo11n and random weights: ultralytics_files.py DEVICE SECONDS PROCESSES VIDEO...

The files are dealt out to that many processes, and the frames of the same seconds in each are counted.
"""

import json
import multiprocessing
import sys
import time
from multiprocessing.synchronize import Barrier

WARM_UP = 10


def track(device: str, videos: list[str], seconds: float, start: Barrier, rates: multiprocessing.Queue) -> None:
    from ultralytics import YOLO

    model = YOLO("yolo11n.yaml")
    results = (
        each for video in videos for each in model.track(video, stream=True, verbose=False, quantize=16, device=device)
    )
    for _ in range(WARM_UP):
        next(results)
    start.wait(120)
    began, frames = time.perf_counter(), 0
    while time.perf_counter() - began < seconds and next(results, None) is not None:
        frames += 1
    rates.put(frames / (time.perf_counter() - began))


if __name__ == "__main__":
    device, seconds, count, videos = sys.argv[1], float(sys.argv[2]), int(sys.argv[3]), sys.argv[4:]
    context = multiprocessing.get_context("spawn")
    start, rates = context.Barrier(count), context.Queue()
    for index in range(count):
        context.Process(target=track, args=(device, videos[index::count], seconds, start, rates)).start()
    print(json.dumps({"fps": sum(rates.get(timeout=150) for _ in range(count))}))
