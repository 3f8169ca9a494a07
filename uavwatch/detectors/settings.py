"""Which model runs, where, and what it reports."""

from typing import Literal

from pydantic import Field

from uavwatch.core.settings import Names, StageSettings

NO_MODEL = "none"


class DetectorSettings(StageSettings):
    model: str = Field(default="facebook/detr-resnet-50", min_length=1)
    """A transformers detection model on the hub or in a folder, a folder that `train` wrote, a YOLO export in
    ONNX, or `none` to track moving blobs."""
    names: Names = ()
    """The classes, in order, of an ONNX file that does not name them."""
    classes: Names = ()
    """Classes to report, or the groups `people`, `vehicles`, `animals`, `motion` and `all`. Empty means
    the first four, or `all` for a model that was not trained on COCO."""
    device: Literal["auto", "cpu", "cuda"] = "auto"
    """`auto` takes a CUDA device when there is one."""
    precision: Literal["int8", "bfloat16", "float32"] = "int8"
    """Arithmetic on a CPU. `int8` applies to DETR on x86; all others then run in `float32`."""
    weak_score: float | None = Field(default=None, gt=0, lt=1)
    """Boxes under this score are dropped. Unset, it follows the model: 0.6 for DETR, what did best in
    training, or else 0.25."""
    sure_score: float | None = Field(default=None, gt=0, lt=1)
    """Boxes over this score start tracks by themselves. Unset: 0.97 for DETR, what did best in training, or else
    0.55."""
