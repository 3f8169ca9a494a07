"""Settings from defaults, a preset, a YAML file and overrides, in that order."""

from collections.abc import Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, get_args

import yaml
from pydantic import BaseModel, ValidationError

from uavwatch.configs.schema import Settings
from uavwatch.configs.yaml_text import MAX_BYTES, parse_yaml
from uavwatch.core.errors import SettingsError, unknown_name

_PRESETS = Path(__file__).with_name("presets")


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.yaml"))


def load_settings(
    *,
    preset: str | None = None,
    config: str | PathLike[str] | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Settings:
    """Validated settings. The keys of `overrides` are dotted paths, such as `detector.classes`."""
    values: dict[str, Any] = {}
    if preset is not None:
        if preset not in preset_names():
            raise unknown_name("preset", preset, preset_names())
        _merge(values, _read(_PRESETS / f"{preset}.yaml"))
    if config is not None:
        _merge(values, _read(Path(config)))
    _merge(values, overrides or {})
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        raise _refusal(error) from error


def parse_assignment(text: str) -> tuple[str, Any]:
    """`key.path=value` as on the command line; the value is YAML."""
    key, equals, value = text.partition("=")
    if not equals:
        raise SettingsError(f"Cannot use --set {text}: write it as key.path=value.")
    return key.strip(), parse_yaml(value, f"the value of {key}")


def dump_settings(settings: Settings) -> str:
    """YAML that `load_settings` takes back."""
    values = settings.model_dump(mode="json")
    return yaml.safe_dump({"format": values.pop("format"), **values}, sort_keys=False, allow_unicode=True)


def setting_keys(model: type[BaseModel] = Settings, prefix: str = "") -> Iterator[str]:
    """The dotted path of every section and setting."""
    for name, field in model.model_fields.items():
        yield prefix + name
        for section in _sections_in(field.annotation):
            yield from setting_keys(section, f"{prefix}{name}.")


def _sections_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _sections_in(inner)


def _read(path: Path) -> Mapping[str, Any]:
    try:
        with path.open("rb") as file:
            values = parse_yaml(file.read(MAX_BYTES + 1), str(path))
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {str(error.strerror).lower()}.") from error
    if not isinstance(values, dict | None):
        raise SettingsError(f"Cannot read {path}: it must hold settings as 'key: value' lines.")
    return values or {}


def _merge(values: dict[str, Any], layer: Mapping[Any, Any], prefix: str = "") -> None:
    for dotted, value in layer.items():
        key, _, rest = str(dotted).partition(".")
        value = {rest: value} if rest else value
        if isinstance(value, Mapping):
            if not isinstance(values.get(key), dict):
                values[key] = {}
            _merge(values[key], value, f"{prefix}{key}.")
        # A section whose lines are all commented out reads as null.
        elif value is not None or not any(each.startswith(f"{prefix}{key}.") for each in setting_keys()):
            values[key] = value


def _refusal(error: ValidationError) -> SettingsError:
    fault = error.errors()[0]
    key = ".".join(part for part in fault["loc"] if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        keys, name = list(setting_keys()), str(fault["loc"][-1])
        # The right name in the wrong section is nearer than any misspelling.
        return unknown_name("setting", key, [each for each in keys if each.endswith(f".{name}")] or keys)
    if key == "format":
        return SettingsError(f"Settings of format {fault['input']!r} need a newer uavwatch.")
    cause = "it is a section, with keys of its own" if fault["type"] == "model_type" else fault["msg"]
    cause = cause.removeprefix("Value error, ").replace("Input", "it").replace("a valid tuple", "a list").rstrip(".")
    return SettingsError(f"Setting '{key}' cannot be {str(fault['input'])[:60]!r}: {cause[0].lower()}{cause[1:]}.")
