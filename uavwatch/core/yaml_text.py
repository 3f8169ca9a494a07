"""Reads YAML that a person wrote."""

import re
from pathlib import Path
from typing import Any

import yaml

from uavwatch.core.errors import SettingsError, UavwatchError
from uavwatch.core.reading import MEGABYTE, NOT_UTF8, over_limit, reading

MAX_BYTES = MEGABYTE
MAX_DEPTH = 32
MAX_VALUES = 100_000
"""Counted with aliases written out, since a few lines of them can stand for billions of values."""

# The parser quotes what it stumbles on, which may be a password.
_QUOTED_INPUT = re.compile(r"""(?:,? but (?:found|got)|(?<!expected)(?<! or)(?<!,)) ['"].*['"]""")
# YAML 1.1 would read the name `no` as false, `010` as 8, `12:30` as 750 and `2024-05-31` as a date.
_MISLEADING = re.compile(r"yes|no|on|off|=|[-+]?0[\dbx_]\w*|[-+]?\d.*[:_].*|\d{4}-.*", re.IGNORECASE | re.DOTALL)
# Text that is copied from a web page is often laid out with no-break spaces.
_LAYOUT = re.compile(r"(?:^|(?<=[:,-]))[ \xa0]+", re.MULTILINE)
_PLAIN_CAUSES = {
    "character '\\t'": "spaces are needed in place of the tab",
    "cannot start any token": "quotes are needed around the value",
    "escape ": "a backslash needs single quotes, not double ones,",
    "mapping values are not allowed": "the indentation is wrong, or a value with a colon needs quotes,",
    "expected <block end>": "the indentation is wrong, or text follows a closing quote,",
}
"""By a piece of the parser's own wording."""


class _Loader(yaml.SafeLoader):
    def __init__(self, stream: bytes | str) -> None:
        super().__init__(stream)
        self.buffer = _LAYOUT.sub(lambda spaces: " " * len(spaces[0]), self.buffer)
        self._depth = self._values = 0
        self._values_in: dict[yaml.Node | None, int] = {}

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        # Left as text, these still become numbers and switches where a setting is one.
        is_text = kind is yaml.ScalarNode and _MISLEADING.fullmatch(value)
        return self.DEFAULT_SCALAR_TAG if is_text else super().resolve(kind, value, implicit)

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        is_alias, before = self.check_event(yaml.AliasEvent), self._values
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise yaml.YAMLError(f"it is nested more than {MAX_DEPTH} deep")
        node = super().compose_node(parent, index)
        self._depth -= 1
        # An alias inside its own anchor has no count yet, and no end.
        self._values += self._values_in.get(node, MAX_VALUES) if is_alias else 1
        self._values_in.setdefault(node, self._values - before)
        if self._values > MAX_VALUES:
            raise yaml.YAMLError(f"it holds more than {MAX_VALUES:,} values")
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # YAML would silently keep the last of two equal keys.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    name = f"'{key.value}'" if key.value.isidentifier() else "a key"
                    raise yaml.MarkedYAMLError(problem=f"{name} is given twice", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path, refusal: type[UavwatchError] = SettingsError) -> Any:
    with reading(path, MAX_BYTES, refusal), path.open("rb") as file:
        # A pipe has no size to check beforehand.
        return parse_yaml(file.read(MAX_BYTES + 1), str(path), refusal)


def parse_yaml(text: bytes | str, origin: str, refusal: type[UavwatchError] = SettingsError) -> Any:
    """Plain data. `origin` names the text in errors."""
    if len(text) > MAX_BYTES:
        raise refusal(f"Cannot read {origin}: {over_limit(MAX_BYTES)}.")
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        problem = str(error.problem)
        plain = (cause for piece, cause in _PLAIN_CAUSES.items() if piece in problem)
        cause = next(plain, _QUOTED_INPUT.sub("", problem)) + line
    except yaml.reader.ReaderError:
        cause = NOT_UTF8
    except yaml.YAMLError as error:
        cause = str(error)
    except ValueError:
        cause = "a value is not the date or number that it looks like; put quotes around it"
    # Raised out here, so that the parser's error, which shows the line, is not attached.
    raise refusal(f"Cannot read {origin}: {cause}.")
