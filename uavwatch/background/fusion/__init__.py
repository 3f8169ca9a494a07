"""The most accurate method: colour and gradient evidence, with reasoning about blobs on top."""

from uavwatch.background.fusion.method import Fusion

__all__ = ["Fusion"]
