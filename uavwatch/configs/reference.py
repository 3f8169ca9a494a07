"""The settings reference, from the schema: python -m uavwatch.configs.reference > docs/settings-reference.md"""

import json
from collections.abc import Iterator

from pydantic import BaseModel

from uavwatch.configs.loading import sections_in
from uavwatch.configs.schema import Settings


def settings_reference() -> str:
    lines = ["# Settings reference", "", "Every key with its default. [Settings](settings.md) says how to set them."]
    for name in Settings.model_fields:
        lines += ["", f"## {name}", "", "| Key | Default | Meaning |", "|---|---|---|", *_rows(Settings, name, "")]
    return "\n".join(lines) + "\n"


def _rows(model: type[BaseModel], name: str, prefix: str) -> Iterator[str]:
    field = model.model_fields[name]
    key, default = prefix + (field.alias or name), field.get_default(call_default_factory=True)
    if not isinstance(default, BaseModel):
        shown = "required" if field.is_required() else f"`{json.dumps(default, default=str)}`"
        meaning = " ".join((field.description or "").split()).replace("|", "\\|")
        yield f"| `{key}` | {shown} | {meaning} |"
    each = "[]" if isinstance(default, tuple | list) else ".NAME" if isinstance(default, dict) else ""
    for section in sections_in(field.annotation):
        for inner in section.model_fields:
            yield from _rows(section, inner, f"{key}{each}.")


if __name__ == "__main__":
    print(settings_reference(), end="")
