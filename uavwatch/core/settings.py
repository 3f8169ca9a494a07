"""The base of every stage's settings."""

from pydantic import BaseModel, ConfigDict


class StageSettings(BaseModel):
    """Immutable, and strict about keys so that a typo fails before any work."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)
