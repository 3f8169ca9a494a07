"""Converted models, made once and kept in the user's cache."""

import glob
import hashlib
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from uavwatch.core.errors import ModelError
from uavwatch.detectors.hub import model_folder

MODEL_FILE = "model.xml"
# Raise this when a conversion would come out differently.
_RECIPE = 1

_log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("UAVWATCH_CACHE") or user_cache_path("uavwatch"))


def entry_for(model: str, *, quantised: bool) -> Path:
    """Where a conversion is, or will be. The folder exists only once it is whole."""
    local = Path(model).expanduser()
    identity: list[object] = [model, _RECIPE]
    if local.is_dir():
        # Weights retrained in place are another model.
        stats = ((file.name, file.stat()) for file in sorted(local.iterdir()) if file.is_file())
        identity = [local.resolve(), _RECIPE, *((name, s.st_size, s.st_mtime_ns) for name, s in stats)]
    digest = hashlib.sha256(repr(identity).encode()).hexdigest()[:12]
    return cache_folder() / "models" / f"{local.name[:40]}-{'int8' if quantised else 'float'}-{digest}"


def fill_entry(entry: Path, model: str, *, quantised: bool) -> None:
    """Convert the model, unless another process does so first."""
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{entry}.lock"):
            if entry.is_dir():
                return
            _log.info("Preparing %s for this CPU. This happens once and takes a minute or two.", model)
            for abandoned in entry.parent.glob(f"{glob.escape(entry.name)}.part*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            draft = entry.with_name(f"{entry.name}.part{os.getpid()}")
            draft.mkdir()
            _convert(model, model_folder(model, with_weights=True), draft, quantised)
            draft.rename(entry)
    except OSError as error:
        raise ModelError(f"Cannot write the model cache {entry.parent}: {error.strerror}.") from error


def _convert(model: str, folder: Path, draft: Path, quantised: bool) -> None:
    # A process of its own gives torch's memory back and keeps the converters' chatter off the screen.
    command = [sys.executable, "-P", "-m", "uavwatch.detectors.convert", folder, draft, str(int(quantised))]
    search_path = [str(Path(__file__).parents[2]), *filter(None, [os.environ.get("PYTHONPATH")])]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(search_path)}
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, errors="replace")
    if done.returncode:
        _log.debug(done.stderr)
        last_line = done.stderr.strip().rpartition("\n")[2].removeprefix(f"{ModelError.__module__}.")
        cause = last_line.rstrip(".") if done.returncode > 0 else "the conversion was killed"
        raise ModelError(f"Cannot prepare the model '{model}': {cause.removeprefix('ModelError: ')}.")
