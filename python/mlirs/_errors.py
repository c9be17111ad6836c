"""Diagnostics, and the exception and the warning that carry them."""

from typing import NamedTuple

# The message of an exception shows no more, though it carries them all.
_MOST_SHOWN = 20
_LONGEST_MESSAGE = 4000


class Diagnostic(NamedTuple):
    """An error, a warning, a remark or a note. Lines and columns count from 1, and columns count bytes."""

    severity: str
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    notes: tuple["Diagnostic", ...] = ()

    def __str__(self) -> str:
        place = "" if self.file is None else f"{self.file}:{self.line}:{self.column}: "
        message = self.message[:_LONGEST_MESSAGE] + ("..." if len(self.message) > _LONGEST_MESSAGE else "")
        return "\n".join([_escaped(f"{place}{self.severity}: {message}"), *map(str, self.notes)])


class Error(Exception):
    """Whatever mlirs refuses. `diagnostics` holds all that it had to say, in the order of the input."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def __str__(self) -> str:
        errors_first = sorted(self.diagnostics, key=lambda each: each.severity != "error")
        more = len(errors_first) - _MOST_SHOWN
        return "\n".join([*map(str, errors_first[:_MOST_SHOWN]), *([f"and {more} more"] if more > 0 else [])])


class DiagnosticWarning(UserWarning):
    """A warning or a remark of a call that succeeded."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


def _escaped(text: str) -> str:
    """Nothing from the input may move the cursor or turn the text around."""
    return "".join(each if each.isprintable() or each in "\n\t" else ascii(each)[1:-1] for each in text)
