"""Keeps passwords out of text that people read."""

import re

HIDDEN = "***"
VARIABLE = re.compile(r"\$\{(\w+)\}")
"""A reference to an environment variable, which is safe to show."""

_SECRET_WORD = r"pass(?:word|wd|phrase)?|loginpas|pwd|pw|token|secret|key|auth|streamid"
_SECRET_KEY = re.compile(f"{_SECRET_WORD}|headers|cookies", re.IGNORECASE)
# As in a query, a GStreamer property, or the path of some cameras.
_ASSIGNED = re.compile(
    rf"""((?:{_SECRET_WORD}|[?&]p)[ ]?=[ ]?)("(?:\\.|[^"\\])*"|'[^']*'|(?<=-pw=)\S+|[^\s&]+)""", re.IGNORECASE
)
# In a line that is one address, a space does not end a value.
_ADDRESS = re.compile(r"\s*\w+://")
_ASSIGNED_IN_ADDRESS = re.compile(rf"((?:{_SECRET_WORD}|[?&]p)=)([^&]*\s[^&]*)", re.IGNORECASE)
# A user's name and its colon: after a scheme, even a mistyped one, or else in the word that holds the @.
_USER_AFTER_SCHEME = re.compile(r"\w(?:[:;][/\\]{1,3}|//)[^\s:/]{0,256}:")
_LAST_WORD = re.compile(r"(?<!\S)[^\s:]*:(?![/\\])(?=\S*\Z)")
# A login without a colon is a token, or has its colon mistyped.
_BARE_LOGIN = re.compile(r"://(?=[^/]+\Z)")
_SURE_HOST = re.compile(r"(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:.%]+\]|localhost|\$\{\w+\})(?![\w.-]*\w)", re.IGNORECASE)
_REST_OF_ADDRESS = re.compile(r"\S*?(?=[:;,.'\")]*(?:\s|\Z))")


def hide_secrets(text: str) -> str:
    """The text without the passwords of any addresses in it. In doubt it hides too much."""
    return "\n".join(_hide_assignments(_hide_login(line)) for line in text.split("\n"))


def hide_value(value: str) -> str:
    """What may be shown of a value that is secret as a whole."""
    return value if VARIABLE.fullmatch(value.strip("\"'")) else HIDDEN


def may_run_on(password: str, after: str) -> bool:
    """Whether what follows a typed password's @ may be more of it, as when the @ before the host was forgotten."""
    return bool(password) and hide_value(password) == HIDDEN and not _SURE_HOST.match(after)


def names_a_secret(key: str) -> bool:
    return bool(_SECRET_KEY.search(key))


def assigns_a_secret(text: str) -> bool:
    return bool(_ASSIGNED.search(text))


def _hide_login(line: str) -> str:
    # A password may hold any character, so it runs to the last @.
    head, at, tail = line.rpartition("@")
    user = _USER_AFTER_SCHEME.search(head) or _LAST_WORD.search(head) or _BARE_LOGIN.search(head)
    if not user:
        return line
    password = head[user.end() :]
    tail = _REST_OF_ADDRESS.sub(HIDDEN, tail, 1) if may_run_on(password, tail) else tail
    return f"{head[: user.end()]}{hide_value(password)}{at}{tail}"


def _hide_assignments(line: str) -> str:
    if _ADDRESS.match(line):
        line = _ASSIGNED_IN_ADDRESS.sub(_hide_assigned, line)
    return _ASSIGNED.sub(_hide_assigned, line)


def _hide_assigned(match: re.Match[str]) -> str:
    return match[1] + hide_value(match[2])
