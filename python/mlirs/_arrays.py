"""Converting what users pass as a tensor. It is imported on first use, so the tools start without NumPy."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlirs._errors import Diagnostic, Error


def view(buffer: Any) -> NDArray[Any]:
    """The array whose memory `buffer` owns."""
    return np.asarray(buffer)


def describe(values: ArrayLike) -> tuple[tuple[int, ...], str]:
    """The shape of `values`, and the name of their dtype."""
    array = _as_array(values)
    return array.shape, array.dtype.name


def to_bytes(values: ArrayLike, dtype: str) -> tuple[tuple[int, ...], bytes]:
    """The shape of `values`, and their bytes as `dtype`. Floats are rounded, and no other number may change."""
    array, wanted = _as_array(values), np.dtype(dtype).newbyteorder("<")
    if array.dtype == wanted:
        return array.shape, array.tobytes()
    if array.dtype.kind == "c" and wanted.kind != "c" or not np.can_cast(array.dtype, np.complex128, "same_kind"):
        raise _refusal(f"an array of {array.dtype} cannot be converted to {dtype}")
    with np.errstate(all="ignore"):
        converted = array.astype(wanted)
        is_kept = np.isfinite(converted) == np.isfinite(array) if wanted.kind in "fc" else converted == array
    if not np.all(is_kept):
        raise _refusal(f"the value {array[~is_kept].flat[0]} does not fit in {dtype}")
    return array.shape, converted.tobytes()


def _as_array(values: ArrayLike | None) -> NDArray[Any]:
    if values is None:
        raise _refusal("no attribute can hold None, and it is no array")
    try:
        return np.asarray(values)
    except ValueError as error:
        raise _refusal(f"this is no array: {error}") from error


def _refusal(message: str) -> Error:
    return Error(Diagnostic("error", message))
