import cv2
import numpy as np

from uavwatch.background.fusion import Fusion
from uavwatch.background.settings import FusionSettings

SQUARE = (150, 170, 30)


def test_an_object_that_stops_stays_until_it_has_lingered(stage):
    fusion = Fusion(FusionSettings(linger=20))
    masks = [fusion(stage.film(square=SQUARE if n >= 10 else None), n / 5) for n in range(120)]
    assert stage.overlap(masks[105], SQUARE) > 0.9
    assert not masks[-1].any()


def test_an_object_in_the_first_frame_leaves_no_ghost(stage):
    fusion = Fusion()
    masks = [fusion(stage.film(square=SQUARE if n < 50 else None)) for n in range(65)]
    assert masks[50].any()
    assert not masks[-1].any()


def test_a_patch_of_new_light_is_absorbed(stage):
    fusion, light = Fusion(), np.ones((240, 320, 1))
    for _ in range(40):
        fusion(stage.film())
    light[:70, 100:300] = 1.6
    masks = [fusion(stage.film(light=light)) for _ in range(50)]
    assert np.mean(masks[0] > 0) > 0.03
    assert np.mean(masks[-1] > 0) < 0.005


def test_hard_shadows_are_learnt_and_their_casters_kept(stage):
    grain = cv2.GaussianBlur(stage.random.normal(0, 25, stage.picture.shape[:2]), (0, 0), 1.2)
    stage.picture = cv2.cvtColor((140 + grain).astype(np.uint8), cv2.COLOR_GRAY2BGR)
    methods = Fusion(), Fusion(FusionSettings(shadows=False))
    for n in range(-15, 25):
        square, shadow = ((8 * n + left, 100, 40) if n >= 0 else None for left in (0, 40))
        image = stage.film(square=square, light=np.where(stage.area(shadow) & ~stage.area(square), 0.45, 1)[..., None])
        without, with_shadow = (method(image) for method in methods)
    assert stage.overlap(without, square) > 0.8
    assert stage.overlap(with_shadow, square) < 0.55


def test_a_plain_grey_object_is_not_taken_for_a_shadow(stage):
    stage.picture, fusion = np.full_like(stage.picture, 140), Fusion()
    for n in range(-10, 30):
        square = (8 * n, 100, 40) if n >= 0 else None
        mask = fusion(stage.film(square=square, colour=70))
    assert stage.overlap(mask, square) > 0.9


def test_a_faint_object_is_found_in_a_hazy_scene(stage):
    stage.picture, fusion = stage.picture // 16 + 120, Fusion()
    for n in range(-20, 20):
        square = (8 * n, 100, 30) if n >= 0 else None
        mask = fusion(stage.film(square=square, colour=152))
    assert stage.overlap(mask, square) > 0.9


def test_ripples_are_learnt_and_a_boat_is_still_found(stage):
    fusion = Fusion()
    for n in range(-60, 10):
        ripples = np.ones((240, 320, 1))
        ripples[120:, :, 0] += cv2.GaussianBlur(stage.random.normal(0, 1.2, (120, 320)), (0, 0), 1.5)
        square = (100 + 5 * n, 170, 30) if n >= 0 else None
        mask = fusion(stage.film(square=square, light=ripples))
    assert stage.overlap(mask, square) > 0.8
