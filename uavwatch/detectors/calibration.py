"""Varied pictures on which the ranges of a quantised model are measured."""

from pathlib import Path

import cv2
import numpy as np
from skimage import data

from uavwatch.core.arrays import Image

_SIZE = (512, 384)


def calibration_pictures() -> list[Image]:
    """RGB people, an animal, vehicles, a street and bare textures; as shot, dim, and small in the view.

    All but the street ship with scikit-image, so nothing is downloaded.
    """
    street = cv2.imdecode(np.fromfile(Path(__file__).with_name("street.jpg"), np.uint8), cv2.IMREAD_COLOR_RGB)
    colour = [
        street,
        data.astronaut(),
        data.chelsea(),
        data.coffee(),
        data.rocket(),
        data.stereo_motorcycle()[0],
    ]
    grey = [np.dstack([picture] * 3) for picture in (data.camera(), data.coins(), data.grass())]
    shot = [cv2.resize(picture, _SIZE, interpolation=cv2.INTER_AREA) for picture in colour + grey]
    dim = [cv2.convertScaleAbs(picture[:, ::-1].copy(), alpha=0.5) for picture in shot[::2]]
    sheet = np.vstack([np.hstack(shot[row : row + 3]) for row in (0, 3, 6)])
    return [*shot, *dim, cv2.resize(sheet, _SIZE, interpolation=cv2.INTER_AREA)]
