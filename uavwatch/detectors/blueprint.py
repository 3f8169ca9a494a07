"""What fixes the shape of a network that uavwatch builds."""

from typing import Annotated, Literal

from pydantic import Field

from uavwatch.core.settings import StageSettings

OWN_BACKBONE = "lite"

_Length = Annotated[float, Field(gt=0, le=4096)]


class Blueprint(StageSettings):
    backbone: str = Field(default=OWN_BACKBONE, pattern=r"^[\w.]+$")
    """`lite`, or the name of a convolutional model in timm, such as `resnet18.a1_in1k`."""
    stride: Literal[4, 8, 16] = 8
    """Pixels between the cells of the finest output."""
    anchor_scales: tuple[_Length, ...] = Field(default=(), max_length=8)
    """Anchor sides in the model's pixels. A pyramid has a level for each."""
    anchor_ratios: tuple[_Length, ...] = Field(default=(0.5, 1.0, 2.0), min_length=1, max_length=8)
    """Height over width."""
    intermediate_scales: bool = False
    """Add an anchor half an octave above each scale."""
    dilations: tuple[Annotated[int, Field(ge=1, le=32)], ...] = Field(default=(), max_length=3)
    """Of the 3x3 convolutions in the last three stages of `faster-rcnn-atrous`."""
    single_map: bool = False
    """`faster-rcnn-fpn` predicts from the pyramid's finest level alone."""
    head_width: int = Field(default=1024, ge=16, le=8192)
    """Of the two dense layers in Faster R-CNN's second stage."""
    window_side: int = Field(default=227, ge=32, le=512)
    """What `rcnn` warps each proposal to."""
