"""Open, inspect, transform and run MLIR files: TOSA models, affine loops and SPIR-V shaders.

Start from `load` or `parse`, which give a `Module`. Whatever mlirs refuses raises `Error`.
"""

from mlirs._errors import Diagnostic, DiagnosticWarning, Error
from mlirs._native import Attribute, Block, Module, Operation, Region, Type, Value, __version__, load, parse

__all__ = [
    "Attribute",
    "Block",
    "Diagnostic",
    "DiagnosticWarning",
    "Error",
    "Module",
    "Operation",
    "Region",
    "Type",
    "Value",
    "__version__",
    "load",
    "parse",
]
