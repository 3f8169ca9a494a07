"""Pictures as JPEG."""

import cv2

from uavwatch.core.arrays import Image


def to_jpeg(image: Image, quality: int = 82) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
