"""How many cores this process may use. OpenCV keeps the figure, and knows of affinity and container limits."""

import cv2


def core_count() -> int:
    return max(cv2.getNumThreads(), 1)


def use_cores(count: int) -> None:
    """For a worker among others."""
    cv2.setNumThreads(max(count, 1))
