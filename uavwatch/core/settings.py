"""The base of every stage's settings."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict


class StageSettings(BaseModel):
    """Immutable, and strict about keys so that a typo fails before any work."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


def split_commas(value: Any) -> Any:
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value or ()


Names = Annotated[tuple[str, ...], BeforeValidator(split_commas)]
"""A list of names, which may also be written as one text with commas."""
