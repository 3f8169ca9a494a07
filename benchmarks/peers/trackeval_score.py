"""HOTA and IDF1 by TrackEval: trackeval_score.py TRACKS TRUTH."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import trackeval

tracks, truth = map(Path, sys.argv[1:])
with tempfile.TemporaryDirectory() as scratch:
    for source, copy in ((truth, "truth/clip/gt/gt.txt"), (tracks, "trackers/one/data/clip.txt")):
        Path(scratch, copy).parent.mkdir(parents=True)
        shutil.copyfile(source, Path(scratch, copy))
    last_frame = max(
        int(np.loadtxt(file, delimiter=",", usecols=0, ndmin=1).max(initial=1)) for file in (tracks, truth)
    )
    dataset = trackeval.datasets.MotChallenge2DBox(
        {
            "GT_FOLDER": f"{scratch}/truth",
            "TRACKERS_FOLDER": f"{scratch}/trackers",
            "SEQ_INFO": {"clip": last_frame},
            "SKIP_SPLIT_FOL": True,
            "BENCHMARK": "MOT16",
            "PRINT_CONFIG": False,
        }
    )
    data = dataset.get_preprocessed_seq_data(dataset.get_raw_seq_data("one", "clip"), "pedestrian")
hota = trackeval.metrics.HOTA().eval_sequence(data)["HOTA"].mean()
idf1 = trackeval.metrics.Identity({"PRINT_CONFIG": False}).eval_sequence(data)["IDF1"]
counted = len(np.unique(np.loadtxt(tracks, delimiter=",", usecols=1)))
print(json.dumps({"hota": 100 * hota, "idf1": 100 * idf1, "counted": counted, "true_count": data["num_gt_ids"]}))
