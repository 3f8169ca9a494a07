"""From settings to a detector that is ready to run."""

import ctypes
import sys
from collections.abc import Callable

from uavwatch.core.classes import MOTION
from uavwatch.core.errors import ModelError, SettingsError
from uavwatch.core.privacy import opt_out_of_telemetry
from uavwatch.detectors import cache
from uavwatch.detectors.card import ModelCard, read_card
from uavwatch.detectors.detector import Detector, Runtime
from uavwatch.detectors.hub import model_folder
from uavwatch.detectors.settings import NO_MODEL, DetectorSettings


def load_detector(settings: DetectorSettings) -> Detector | None:
    """None when the model is `none`."""
    return detector_loader(settings)()


def detector_loader(settings: DetectorSettings) -> Callable[[], Detector | None]:
    """Refuses wrong settings now, and leaves fetching and loading the weights to the function that it returns."""
    if settings.model.casefold() == NO_MODEL:
        for name in settings.classes:
            if name != MOTION:
                raise SettingsError(f"The class '{name}' needs a model; with none, the only class is '{MOTION}'.")
        return lambda: None
    opt_out_of_telemetry()
    on_cuda = _uses_cuda(settings.device)
    card = card_of(settings.model)
    classes = card.select_classes(settings.classes)
    weak, sure = card.score_thresholds
    weak, sure = settings.weak_score or weak, settings.sure_score or sure
    if weak >= sure:
        raise SettingsError(f"detector.weak_score ({weak}) must be lower than detector.sure_score ({sure}).")
    runtime = _cuda_runtime if on_cuda else _cpu_runtime
    return lambda: Detector(runtime(settings, card), card.classes, classes, weak, sure)


def card_of(model: str) -> ModelCard:
    # A converted model carries its description, so it needs neither the hub nor the hub's cache.
    entries = (cache.entry_for(model, quantised=quantised) for quantised in (True, False))
    converted = next((entry for entry in entries if entry.is_dir()), None)
    return read_card(converted or model_folder(model, with_weights=False))


def _cpu_runtime(settings: DetectorSettings, card: ModelCard) -> Runtime:
    from uavwatch.detectors.openvino_runtime import OpenVinoRuntime

    # DETR is the one architecture whose accuracy in int8 has been checked.
    quantised = settings.precision == "int8" and card.architecture == "detr"
    entry = cache.entry_for(settings.model, quantised=quantised)
    if not entry.is_dir():
        cache.fill_entry(entry, settings.model, quantised=quantised)
    precision = "float32" if settings.precision == "int8" and not quantised else settings.precision
    try:
        return OpenVinoRuntime(entry / cache.MODEL_FILE, precision)
    except RuntimeError as error:
        raise ModelError(
            f"Cannot load the converted model in {entry}; delete that folder to have it made again."
        ) from error


def _cuda_runtime(settings: DetectorSettings, card: ModelCard) -> Runtime:
    from uavwatch.detectors.torch_runtime import TorchRuntime

    return TorchRuntime(settings.model, card, "cuda")


def _uses_cuda(device: str) -> bool:
    available = device != "cpu" and _cuda_is_available()
    if device == "cuda" and not available:
        raise SettingsError("The device 'cuda' was asked for, but torch finds no CUDA device.")
    return available


def _cuda_is_available() -> bool:
    # Without a driver there is no need to spend seconds on importing torch.
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    import torch

    return bool(torch.cuda.is_available())
