"""Ultralytics' track(save=True) with yolo11n and random weights: ultralytics_track.py VIDEO OUT."""

import json
import sys
import time

from ultralytics import YOLO

video, out = sys.argv[1:]
results = YOLO("yolo11n.yaml").track(video, save=True, stream=True, verbose=False, project=out, device="cpu")
# Its first frame includes setting the model up, so the clock starts after it.
next(results)
began = time.perf_counter()
frames = sum(1 for _ in results)
print(json.dumps({"fps": frames / (time.perf_counter() - began)}))
