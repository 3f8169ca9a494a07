import numpy as np
import pytest

from uavwatch.background.gmm import Gmm
from uavwatch.background.settings import GmmSettings


def plain_gmm(frames, s, rate):
    """Stauffer and Grimson's equations, with the Gaussians sorted as in their paper."""
    count, channels = frames[0].shape
    weights, variances = np.zeros((2, count, s.components))
    means, pixel = np.zeros((count, s.components, channels)), np.arange(count)
    for frame in frames:
        distances = ((frame[:, None] - means) ** 2).mean(axis=2)
        ranks = weights / np.sqrt(np.maximum(variances, s.min_deviation**2))
        order = np.argsort(-ranks, axis=1, kind="stable")
        matches = np.take_along_axis(distances < s.deviations**2 * variances, order, 1)
        matched, place = matches.any(axis=1), matches.argmax(axis=1)
        ordered = np.take_along_axis(weights, order, 1)
        ahead, total = (ordered.cumsum(axis=1) - ordered)[pixel, place], weights.sum(axis=1)
        yield (total > 0) & (~matched | (ahead > s.background_weight * total))

        chosen = pixel, np.where(matched, order[pixel, place], ranks.argmin(axis=1))
        weights *= 1 - rate
        weights[chosen] = weights[chosen] * matched + rate
        step = rate / weights[chosen]
        means[chosen] += step[:, None] * (frame - means[chosen])
        variances[chosen] += step * (np.where(matched, distances[chosen], s.new_deviation**2) - variances[chosen])
        variances = np.maximum(variances, s.min_deviation**2)


@pytest.mark.parametrize(("colour", "components"), [(False, 2), (True, 2), (False, 4)])
def test_the_kernel_equals_the_equations(colour, components):
    random = np.random.default_rng(0)
    ground = random.uniform(60, 190, (31, 37, 3 if colour else 1))
    frames = [ground + random.normal(0, 3, ground.shape) for _ in range(60)]
    for frame in frames:
        covered = random.random(ground.shape[:2]) < 0.15
        frame[covered] = random.uniform(0, 255, frame[covered].shape)
    frames = [frame.round().astype(np.uint8) for frame in frames]
    # Uneven constants keep whole grey levels off the exact limits, where rounding would decide.
    settings = GmmSettings(colour=colour, components=components, deviations=2.513, background_weight=0.713)
    gmm, flat = Gmm(settings), [frame.reshape(31 * 37, -1).astype(float) for frame in frames]
    for n, expected in enumerate(plain_gmm(flat, settings, 1 / 25 / settings.memory)):
        assert np.array_equal(gmm.apply(frames[n].squeeze(), n / 25, np.eye(3)).ravel() > 0, expected)
    assert 0.05 < expected.mean() < 0.3


def test_a_blinking_lamp_becomes_background(stage):
    gmm = Gmm()
    masks = [gmm(stage.film(square=(50, 50, 20), colour=250 * (n // 2 % 2))) for n in range(40)]
    assert not np.any(masks[-4:], axis=0)[52:68, 52:68].any()


def test_both_halves_of_a_large_frame_are_modelled():
    gmm, image = Gmm(), np.full((1001, 1203), 90, np.uint8)
    gmm(image)
    image[::10] = 200
    assert np.array_equal(gmm(image) > 0, image == 200)
