"""A training's files. Each is either whole or as it was, whenever the process is killed."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from uavwatch.core.errors import OutputError, SettingsError
from uavwatch.detectors.architectures.network import Network
from uavwatch.detectors.checkpoint import DESCRIPTION_FILE, Description
from uavwatch.training.history import History
from uavwatch.training.learner import Learner

STATE_FILE = "state.safetensors"
_DRAFTS = ".drafts"


def save_checkpoint(folder: Path, network: Network, description: Description) -> None:
    with _drafted(folder) as drafts:
        network.save(drafts)
        (drafts / DESCRIPTION_FILE).write_bytes(description.model_dump_json(indent=2).encode() + b"\n")


def save_state(folder: Path, learner: Learner, history: History) -> None:
    with _drafted(folder) as drafts:
        save_file(learner.tensors(), drafts / STATE_FILE, {"history": history.model_dump_json()})


@contextmanager
def _drafted(folder: Path) -> Iterator[Path]:
    drafts = folder / _DRAFTS
    shutil.rmtree(drafts, ignore_errors=True)
    drafts.mkdir()
    try:
        yield drafts
        # The description comes last, since it is what marks a folder as a model.
        for draft in sorted(drafts.iterdir(), key=lambda each: each.name == DESCRIPTION_FILE):
            # safetensors makes its files private, which would shut out another user's workers.
            draft.chmod(drafts.stat().st_mode & 0o666)
            draft.replace(folder / draft.name)
    except SafetensorError as error:
        raise OutputError(f"Cannot write to {folder}: the disk may be full.") from error
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def read_history(folder: Path) -> History:
    refusal = f"Cannot resume {folder}"
    if not (folder / STATE_FILE).is_file():
        if (folder / DESCRIPTION_FILE).is_file():
            raise SettingsError(f"{refusal}: that training is complete; --model {folder} goes on from its weights.")
        raise SettingsError(f"{refusal}: it holds no {STATE_FILE}.")
    try:
        with safe_open(folder / STATE_FILE, "pt") as state:
            return History.model_validate_json((state.metadata() or {}).get("history", ""))
    except (OSError, SafetensorError, ValidationError) as error:
        raise SettingsError(f"{refusal}: its {STATE_FILE} is damaged or from a newer uavwatch.") from error


def restore_state(folder: Path, learner: Learner) -> None:
    try:
        learner.restore(load_file(folder / STATE_FILE))
    except RuntimeError as error:
        raise SettingsError(f"Cannot resume {folder}: its config.yaml no longer describes its weights.") from error
