"""The foreground methods by name. A method's module is imported only when it is used."""

from importlib import import_module
from typing import Any, NamedTuple


class Entry(NamedTuple):
    module: str
    class_name: str
    settings_field: str | None = None
    """The field of `ForegroundSettings` that the class takes."""

    def load(self) -> Any:
        return getattr(import_module(f"uavwatch.background.{self.module}"), self.class_name)


METHODS = {
    "fusion": Entry("fusion", "Fusion", "fusion"),
    "gmm": Entry("gmm", "Gmm", "gmm"),
    "otsu": Entry("threshold", "Otsu", "threshold"),
    "gray": Entry("threshold", "Gray", "threshold"),
    "gmm-threshold": Entry("threshold", "GmmThreshold", "threshold"),
    "mog2": Entry("opencv", "Mog2", "opencv"),
    "knn": Entry("opencv", "Knn", "opencv"),
}
