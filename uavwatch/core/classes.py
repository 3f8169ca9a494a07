"""Class names, and the kinds that they fall into."""

import re

MOTION = "motion"
"""The class of a mover that no detector has named."""
ANIMAL = "animal"
"""The class of an animal whose species is in doubt."""

KINDS = {
    "people": ("person",),
    "cycles": ("bicycle", "motorcycle", "motorbike"),
    "vehicles": ("car", "bus", "truck", "train", "boat", "airplane", "aeroplane"),
    "animals": ("bird", "cat", "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe"),
}
"""A detector often confuses the classes of one kind, so one object may collect votes for several."""

COCO_CLASSES = tuple(
    name.replace("_", " ")
    for name in re.findall(
        r"\w+",
        """person bicycle car motorcycle airplane bus train truck boat traffic_light fire_hydrant stop_sign
        parking_meter bench bird cat dog horse sheep cow elephant bear zebra giraffe backpack umbrella handbag tie
        suitcase frisbee skis snowboard sports_ball kite baseball_bat baseball_glove skateboard surfboard tennis_racket
        bottle wine_glass cup fork knife spoon bowl banana apple sandwich orange broccoli carrot hot_dog pizza donut
        cake chair couch potted_plant bed dining_table toilet tv laptop mouse remote keyboard cell_phone microwave oven
        toaster sink refrigerator book clock vase scissors teddy_bear hair_drier toothbrush""",
    )
)
"""In the order of models that number them from 0."""

_KIND_OF = {name: kind for kind, names in KINDS.items() for name in names} | {ANIMAL: "animals"}


def kind_of(name: str) -> str:
    return _KIND_OF.get(name, name)
