"""Runs a converted model on the CPU, without torch."""

import threading
from pathlib import Path

import openvino

from uavwatch.core.arrays import Array, Image
from uavwatch.core.cores import core_count
from uavwatch.detectors.resizing import resized_in_opencv


class OpenVinoRuntime:
    cuda_index: int | None = None

    def __init__(self, model: Path | openvino.Model, precision: str) -> None:
        # Around int8, bfloat16 saves a few percent and makes results depend on the CPU, so it must be asked for.
        arithmetic = "bf16" if precision == "bfloat16" else "f32"
        self.lanes = 2
        options = {
            "INFERENCE_PRECISION_HINT": arithmetic,
            # Two looks side by side waste less than one look whose threads wait for each other.
            "NUM_STREAMS": self.lanes,
            "INFERENCE_NUM_THREADS": max(core_count(), self.lanes),
            # The other stages share these cores.
            "ENABLE_CPU_PINNING": False,
            # Each new input shape would otherwise keep about 5 MB for good.
            "CPU_RUNTIME_CACHE_CAPACITY": 500,
        }
        self._model = openvino.Core().compile_model(model, "CPU", options)
        # Its first call sets up a table, and deadlocks on the GIL if two threads make that call at once.
        openvino.Type.u8.to_dtype()
        self._local = threading.local()
        shape = self._model.input().partial_shape
        self.input_size = (shape[2].get_length(), shape[1].get_length()) if shape.is_static else None
        self.description = f"cpu (OpenVINO, {precision})"

    def __call__(self, image: Image, size: tuple[int, int]) -> tuple[Array, Array]:
        scores, shapes = self.outputs(image, size)
        return scores, shapes

    def outputs(self, image: Image, size: tuple[int, int]) -> list[Array]:
        if not hasattr(self._local, "request"):
            self._local.request = self._model.create_infer_request()
        pixels = resized_in_opencv(image, size)
        return [each[0] for each in self._local.request.infer(pixels[None], share_inputs=True).values()]
