"""Reads YAML that a person wrote."""

import re
from typing import Any

import yaml

from uavwatch.core.errors import SettingsError

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_VALUES = 100_000
"""Counted with aliases written out, since a few lines of them can stand for billions of values."""

# The parser quotes what it stumbles on, which may be a password.
_QUOTED_INPUT = re.compile(r"""(?:,? but (?:found|got)|(?<!expected)(?<! or)(?<!,)) ['"].*['"]""")


class _Loader(yaml.SafeLoader):
    def __init__(self, stream: bytes | str) -> None:
        super().__init__(stream)
        self._depth = self._values = 0
        self._values_in: dict[yaml.Node | None, int] = {}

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


def parse_yaml(text: bytes | str, origin: str) -> Any:
    """Plain data. `origin` names the text in errors."""
    if len(text) > MAX_BYTES:
        raise SettingsError(f"Cannot read {origin}: it is larger than {MAX_BYTES // 10**6} MB.")
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = _QUOTED_INPUT.sub("", str(error.problem).replace("character '\\t'", "a tab")) + line
    except yaml.reader.ReaderError:
        cause = "it is not UTF-8 text; save it as UTF-8"
    except yaml.YAMLError as error:
        cause = str(error)
    except ValueError:
        cause = "a value is not the date or number that it looks like; put quotes around it"
    # Raised out here, so that the parser's error, which shows the line, is not attached.
    raise SettingsError(f"Cannot read {origin}: {cause}.")
