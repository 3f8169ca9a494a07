"""Our converted model on every frame, with ByteTrack and supervision: every_frame.py MODEL VIDEO OUT [TILED_FRAMES].

With TILED_FRAMES, only that many frames are run, each as a whole and as twelve tiles enlarged twice, as SAHI does.
"""

import json
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import openvino
import supervision as sv
from trackers import ByteTrackTracker

PERSON, TRACKED_SCORE, LOOK_PIXELS = 1, 0.95, 520_000

model_file, video, out = sys.argv[1], sys.argv[2], Path(sys.argv[3])
tiled_frames = int(sys.argv[4]) if sys.argv[4:] else None
model = openvino.Core().compile_model(model_file, "CPU", {"INFERENCE_PRECISION_HINT": "f32"})
info = sv.VideoInfo.from_video_path(video)
whole_zoom = min((LOOK_PIXELS / (info.width * info.height)) ** 0.5, 1)


def detect(image: np.ndarray, zoom: float, left: int = 0, top: int = 0) -> sv.Detections:
    height, width = image.shape[:2]
    size = [round(side * zoom / 32) * 32 for side in (width, height)]
    scores, shapes = (
        each[0] for each in model(cv2.cvtColor(cv2.resize(image, size), cv2.COLOR_BGR2RGB)[None]).values()
    )
    boxes = np.hstack([shapes[:, :2] - shapes[:, 2:] / 2, shapes[:, :2] + shapes[:, 2:] / 2]) * ([width, height] * 2)
    found = sv.Detections(boxes + [left, top] * 2, confidence=scores.max(axis=1), class_id=scores.argmax(axis=1))
    return found[found.confidence > TRACKED_SCORE]


def detect_tiled(image: np.ndarray) -> sv.Detections:
    wide, tall = round(info.width / 3.4), round(info.height / 2.6)
    lefts, tops = np.linspace(0, info.width - wide, 4, dtype=int), np.linspace(0, info.height - tall, 3, dtype=int)
    tiles = [detect(image[y : y + tall, x : x + wide], 2, x, y) for y in tops for x in lefts]
    return sv.Detections.merge([detect(image, whole_zoom), *tiles]).with_nms(0.5)


tracker = ByteTrackTracker(frame_rate=info.fps)
box_drawer, label_drawer = sv.BoxAnnotator(), sv.LabelAnnotator()
(detect_tiled if tiled_frames else lambda image: detect(image, whole_zoom))(
    np.zeros((info.height, info.width, 3), "u1")
)
began, number = time.perf_counter(), 0
with sv.VideoSink(str(out / "peer.mp4"), info) as sink, (out / "peer.txt").open("w") as rows:
    for number, frame in enumerate(sv.get_video_frames_generator(video, end=tiled_frames), 1):
        tracks = tracker.update(detect_tiled(frame) if tiled_frames else detect(frame, whole_zoom))
        tracks = tracks[tracks.tracker_id >= 0]
        labels = [str(track_id) for track_id in tracks.tracker_id]
        sink.write_frame(label_drawer.annotate(box_drawer.annotate(frame, tracks), tracks, labels))
        people = tracks[tracks.class_id == PERSON]
        for track_id, (x, y, right, bottom) in zip(people.tracker_id, people.xyxy, strict=True):
            rows.write(f"{number},{track_id + 1},{x},{y},{right - x},{bottom - y},1,-1,-1,-1\n")
print(json.dumps({"fps": number / (time.perf_counter() - began)}))
