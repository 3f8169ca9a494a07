"""Class names, and the kinds that they fall into."""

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

_KIND_OF = {name: kind for kind, names in KINDS.items() for name in names} | {ANIMAL: "animals"}


def kind_of(name: str) -> str:
    return _KIND_OF.get(name, name)
