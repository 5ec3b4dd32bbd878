"""YAML in which every scalar stays text, and every value remembers its line.

Read as YAML usually is, the id 2305.10250 would lose its last digit and the phrase `no` would
be false.
"""

from typing import Any

import yaml

Place = tuple[str | int, ...]
_MOST_VALUES = 500_000
_DEEPEST = 20
_NOTHING = ("", "~", "null")


class YamlError(Exception):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


class LocatedYaml:
    def __init__(self, text: str) -> None:
        self._lines: dict[Place, int] = {}
        try:
            root = yaml.compose(text, Loader=yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            mark = error.problem_mark or error.context_mark
            begun = (
                f", in what begins on line {error.context_mark.line + 1}"
                if error.context_mark
                else ""
            )
            raise YamlError(
                f"This is not valid YAML: {error.problem}{begun}. Check the indentation and the "
                "brackets, and put quotes around text that holds any of : # * [ ] { }",
                mark.line + 1 if mark else 1,
            ) from None
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            raise YamlError("This line holds a control character. Remove it", line) from None
        except RecursionError:
            raise YamlError(f"Values are nested more than {_DEEPEST} deep", 1) from None
        self.value = self._plain(root, ()) if root else None

    def line_of(self, place: Place) -> int:
        """Of the value, or of the nearest one that encloses it."""
        while place and place not in self._lines:
            place = place[:-1]
        return self._lines.get(place, 1)

    def _plain(self, node: yaml.Node, place: Place) -> Any:
        line = node.start_mark.line + 1
        self._lines.setdefault(place, line)
        if len(place) > _DEEPEST or len(self._lines) > _MOST_VALUES:
            limits = f"{_DEEPEST} levels or {_MOST_VALUES:,} values"
            raise YamlError(f"The file has more than {limits}", line)
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, (*place, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.ScalarNode):
            in_list = place and isinstance(place[-1], int)
            return None if node.value in _NOTHING and not node.style and not in_list else node.value
        pairs = {}
        for key, value in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key.value, str):
                raise YamlError("A key must be a plain word", line)
            if key.value in pairs:
                first = self._lines[*place, key.value]
                raise YamlError(f"'{key.value}' is already defined on line {first}", line)
            self._lines[*place, key.value] = line
            pairs[key.value] = self._plain(value, (*place, key.value))
        return pairs
