"""The entry points of the tools, whose code is in the native library."""

import signal
import sys

from mlirs._native import run_tool


def opt() -> int:
    return _run("mlirs-opt")


def translate() -> int:
    return _run("mlirs-translate")


def run() -> int:
    return _run("mlirs-run")


def lsp() -> int:
    return _run("mlirs-lsp")


def _run(name: str) -> int:
    # Python's own handler would act only once the tool had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_tool(name, sys.argv[1:])
