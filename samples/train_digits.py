#!/usr/bin/env python3
"""Trains the classifier in digits.mlir, and saves as seven.npy a picture that it has not seen. It needs scikit-learn."""

from pathlib import Path
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.neural_network import MLPClassifier

HERE = Path(__file__).parent
TRAINED_ON = 1500
HIDDEN = 16
WHITE = 16


def constant(name: str, array: Any, shape: str) -> str:
    data, ty = array.astype("<f4").tobytes().hex().upper(), f"tensor<{shape}xf32>"
    return f'%{name} = "tosa.const"() <{{values = dense<"0x{data}"> : {ty}}}> : () -> {ty}'


def layer(name: str, x: str, weights: Any, bias: Any) -> str:
    before, after = weights.shape
    result = f"tensor<1x1x{after}xf32>"
    factors = f"tensor<1x1x{before}xf32>, tensor<1x{before}x{after}xf32>, tensor<1xf32>, tensor<1xf32>"
    return f"""{constant(f"{name}_weights", weights, f"1x{before}x{after}")}
  {constant(f"{name}_bias", bias, f"1x1x{after}")}
  %{name}_sums = tosa.matmul %{x}, %{name}_weights, %zero, %zero : ({factors}) -> {result}
  %{name} = tosa.add %{name}_sums, %{name}_bias : ({result}, {result}) -> {result}"""


pixels, digits = load_digits(return_X_y=True)
pixels = (pixels / WHITE).astype(np.float32)
model = MLPClassifier([HIDDEN], activation="tanh", max_iter=2000, random_state=0)
model.fit(pixels[:TRAINED_ON], digits[:TRAINED_ON])
unseen, answers = pixels[TRAINED_ON:], digits[TRAINED_ON:]
np.save(HERE / "seven.npy", unseen[answers == 7][0].reshape(8, 8))
(HERE / "digits.mlir").write_text(
    f"""// Reads a handwritten digit from 8 by 8 pixels, each from 0 to 1. It is right on {model.score(unseen, answers):.0%} of those it has not seen.
// train_digits.py made it from "Optical Recognition of Handwritten Digits" (E. Alpaydin and C. Kaynak, 1998, UCI Machine
// Learning Repository, CC BY 4.0), of which seven.npy is one.
func.func @main(%picture: tensor<8x8xf32>) -> tensor<1x1xi32> {{
  %zero = "tosa.const"() <{{values = dense<0.0> : tensor<1xf32>}}> : () -> tensor<1xf32>
  %row = tosa.const_shape {{values = dense<[1, 1, 64]> : tensor<3xindex>}} : () -> !tosa.shape<3>
  %pixels = tosa.reshape %picture, %row : (tensor<8x8xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
  {layer("hidden", "pixels", model.coefs_[0], model.intercepts_[0])}
  %features = tosa.tanh %hidden : (tensor<1x1x{HIDDEN}xf32>) -> tensor<1x1x{HIDDEN}xf32>
  {layer("scores", "features", model.coefs_[1], model.intercepts_[1])}
  %digit = tosa.argmax %scores {{axis = 2 : i32}} : (tensor<1x1x10xf32>) -> tensor<1x1xi32>
  return %digit : tensor<1x1xi32>
}}
"""
)
