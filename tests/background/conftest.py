import cv2
import numpy as np
import pytest


class Stage:
    """Films a real picture with a camera and movers whose places are known."""

    def __init__(self, picture):
        self.picture = picture
        self.random = np.random.default_rng(0)

    @staticmethod
    def pose(x=0.0, y=0.0, turn=0.0, zoom=1.0):
        """From the picture to a 320x240 view of its upper middle."""
        pose = np.vstack([cv2.getRotationMatrix2D((380, 240), turn, zoom), (0, 0, 1)])
        pose[:2, 2] -= 220 + x, 120 + y
        return pose

    def film(self, pose=None, square=None, light=1.0, noise=2.0, colour=(40, 40, 220)):
        """`square` is left, top and side."""
        pose = self.pose() if pose is None else pose
        image = cv2.warpAffine(self.picture, pose[:2], (320, 240), borderMode=cv2.BORDER_REFLECT)
        image[self.area(square)] = colour
        grain = self.random.standard_normal(image.shape, np.float32) * noise
        return np.clip(image * np.float32(light) + grain, 0, 255).astype(np.uint8)

    @staticmethod
    def area(square):
        left, top, side = square or (0, 0, 0)
        inside = np.zeros((240, 320), bool)
        inside[top : top + side, left : left + side] = True
        return inside

    def overlap(self, mask, square):
        found, true = mask > 0, self.area(square)
        return (found & true).sum() / (found | true).sum()


@pytest.fixture
def stage(sample_frames):
    return Stage(sample_frames[0].image)
