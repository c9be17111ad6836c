import subprocess
from pathlib import Path

import numpy as np
import pytest

import mlirs

SAMPLES = Path(__file__).parents[2] / "samples"
DOUBLING = """func.func @double(%m: memref<4xf32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %m[%i] : memref<4xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %m[%i] : memref<4xf32>
  }
  return
}"""


def identity(ty):
    return mlirs.parse(f"func.func @f(%x: {ty}) -> {ty} {{ return %x : {ty} }}")


def test_a_model_gives_what_the_tool_does(tmp_path):
    model, image = SAMPLES / "digits.mlir", SAMPLES / "seven.npy"
    subprocess.run(["mlirs-run", model, f"--input={image}", f"--output={tmp_path}"], check=True)
    results = mlirs.load(model).run(np.load(image))
    assert len(results) == len(list(tmp_path.iterdir())) > 0
    for position, result in enumerate(results):
        np.testing.assert_array_equal(result, np.load(tmp_path / f"result{position}.npy"), strict=True)


@pytest.mark.parametrize(
    ("element", "dtype"),
    [("i1", "bool"), ("i4", "int8"), ("ui8", "uint8"), ("bf16", "float32"), ("f16", "float16"), ("i32", ">i4")],
)
def test_any_layout_goes_in_and_comes_out(element, dtype):
    given = np.arange(6).reshape(2, 3).astype(dtype).T
    (result,) = identity(f"tensor<?x2x{element}>").run(given)
    assert result.dtype.name == given.dtype.name
    np.testing.assert_array_equal(result, given)


def test_a_memref_comes_back_and_the_input_stays():
    given = np.arange(4, dtype=np.float32)
    (doubled,) = mlirs.parse(DOUBLING).run(given)
    assert (given.tolist(), doubled.tolist()) == ([0, 1, 2, 3], [0, 2, 4, 6])


@pytest.mark.parametrize("inputs", [[], [np.zeros(5, np.float32)], [np.zeros(4, np.int32)], ["text"], [None]])
def test_wrong_inputs_are_errors(inputs):
    with pytest.raises(mlirs.Error):
        mlirs.parse(DOUBLING).run(*inputs)


def test_the_summary_tells_which_loops_are_parallel():
    def loops(text):
        return [
            (each["trip_count"], each["parallel"])
            for each in mlirs.parse(text).summary()["affine"]["nests"][0]["loops"]
        ]

    assert loops(DOUBLING) == [(4, True)]
    assert loops(DOUBLING.replace("%y, %m[%i]", "%y, %m[0]")) == [(4, False)]
