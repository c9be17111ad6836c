from pathlib import Path

import pytest

import mlirs

SHIFT = """func.func @main(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %w = "tosa.const"() <{values = dense<[[1.0, 2.0, 3.0]]> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %y = tosa.add %x, %w : (tensor<?x3xf32>, tensor<1x3xf32>) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}
"""


@pytest.fixture
def model():
    """Adds [1, 2, 3] to each row."""
    return mlirs.parse(SHIFT)


@pytest.fixture
def sample():
    return Path(__file__).parents[2] / "samples/mobilenet_v2.mlir"
