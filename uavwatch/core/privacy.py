"""Keeps libraries from reporting usage."""

import os

_OPT_OUTS = {
    "OPENVINO_TELEMETRY_OPTOUT": "1",
    "NNCF_CI": "1",
    "ORT_DISABLE_TELEMETRY": "1",
    "RAY_USAGE_STATS_ENABLED": "0",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # Otherwise transformers fetches compiled code for some models as it loads them.
    "USE_HUB_KERNELS": "0",
}


def opt_out_of_telemetry() -> None:
    """Call before importing OpenVINO, NNCF, ONNX Runtime, Ray or a hub library; OpenVINO reports on import."""
    for name, value in _OPT_OUTS.items():
        os.environ.setdefault(name, value)
