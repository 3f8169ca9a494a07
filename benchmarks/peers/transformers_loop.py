"""transformers' own loop at half precision, with ByteTrack: transformers_loop.py DEVICE MODEL VIDEO FRAMES [OUT]"""

import json
import sys
import time
from contextlib import ExitStack

import cv2
import supervision as sv
import torch
from trackers import ByteTrackTracker
from transformers import AutoImageProcessor, AutoModelForObjectDetection

TRACKED_SCORE, WARM_UP = 0.95, 10

device, folder, video, frames, *film = sys.argv[1:]
# A CPU, which only rehearses, is very slow in float16.
half = torch.bfloat16 if device == "cpu" else torch.float16
processor = AutoImageProcessor.from_pretrained(folder)
model = AutoModelForObjectDetection.from_pretrained(folder, dtype=half).to(device).eval()
info = sv.VideoInfo.from_video_path(video)
tracker, box_drawer, label_drawer = ByteTrackTracker(frame_rate=info.fps), sv.BoxAnnotator(), sv.LabelAnnotator()

with ExitStack() as stack, torch.inference_mode():
    sink = stack.enter_context(sv.VideoSink(film[0], info)) if film else None
    for number, frame in enumerate(sv.get_video_frames_generator(video, end=int(frames))):
        if number == WARM_UP:
            began = time.perf_counter()
        inputs = processor(cv2.cvtColor(frame, cv2.COLOR_BGR2RGB), return_tensors="pt").to(device, half)
        (found,) = processor.post_process_object_detection(model(**inputs), TRACKED_SCORE, [frame.shape[:2]])
        boxes, scores, labels = (found[key].cpu().float().numpy() for key in ("boxes", "scores", "labels"))
        tracks = tracker.update(sv.Detections(boxes, confidence=scores, class_id=labels.astype(int)))
        if sink:
            names = [str(track_id) for track_id in tracks.tracker_id]
            sink.write_frame(label_drawer.annotate(box_drawer.annotate(frame, tracks), tracks, names))
print(json.dumps({"fps": (number + 1 - WARM_UP) / (time.perf_counter() - began)}))
