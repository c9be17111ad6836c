import gc

import numpy as np
import pytest

import mlirs


def constant(literal, ty, resources=""):
    return next(mlirs.parse(f"%c = arith.constant {literal} : {ty}\n{resources}").walk("arith.constant"))


def resource(data):
    return f'{{-# dialect_resources: {{builtin: {{w: "0x04000000{data}"}}}} #-}}'


def test_weights_share_the_memory_of_the_module_and_outlive_it():
    op = constant("dense<[[1.0, 2.0], [3.0, 4.0]]>", "tensor<2x2xf32>")
    weights = op.weights
    assert np.shares_memory(weights, op.weights)
    with pytest.raises(ValueError, match="read-only"):
        weights[0, 0] = 9
    op.weights = weights * 2
    assert op.weights.tolist() == [[2, 4], [6, 8]]
    del op
    gc.collect()
    assert weights.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("element", "dtype", "values"),
    [
        ("i1", "bool", [True, False, True]),
        ("i4", "int8", [-8, 7, 0]),
        ("i8", "int8", [-128, 127, 0]),
        ("i48", "int64", [-(2**47), 5, 0]),
        ("index", "int64", [-1, 2**62, 0]),
        ("f16", "float16", [0.5, -2.0, 0.0]),
        ("bf16", "float32", [0.5, -2.0, 2.0**100]),
        ("f8E4M3FN", "float32", [0.5, -448.0, 0.0]),
        ("f64", "float64", [0.1, -2.0, 0.0]),
    ],
)
def test_each_element_type_comes_and_goes(element, dtype, values):
    op = constant(f"dense<{str(values).lower()}>", f"tensor<3x{element}>")
    assert (op.weights.dtype, op.result.type.dtype, op.weights.tolist()) == (dtype, dtype, values)
    op.weights = op.weights[::-1]
    assert op.attributes["value"] == constant(f"dense<{str(values[::-1]).lower()}>", op.result.type).attributes["value"]


def test_a_splat_takes_no_memory():
    for element in ["f32", "bf16"]:
        weights = constant("dense<1.5>", f"tensor<100000x100000x{element}>").weights
        assert (weights.shape, weights.strides, weights[99_999, 5]) == ((100_000, 100_000), (0, 0), 1.5)


def test_odd_shapes():
    assert constant("dense<7>", "tensor<i32>").weights.shape == ()
    assert constant("dense<>", "tensor<0x3xi4>").weights.shape == (0, 3)
    assert constant("dense<[(1.0, 2.0), (3.0, 4.0)]>", "tensor<2xcomplex<f32>>").weights.tolist() == [1 + 2j, 3 + 4j]


def test_resources():
    assert constant("dense_resource<w>", "tensor<2xi16>", resource("01000200")).weights.tolist() == [1, 2]
    with pytest.raises(mlirs.Error, match="4 bytes are not the data"):
        _ = constant("dense_resource<w>", "tensor<200xi16>", resource("01000200")).weights
    elided = constant("dense_resource<__elided__>", "tensor<2xf32>")
    assert elided.weights is None
    elided.weights = [1, 2]
    assert elided.weights.tolist() == [1, 2]


def test_any_layout_and_byte_order_is_taken():
    op = constant("dense<0.0>", "tensor<2x3xf32>")
    op.weights = np.arange(6, dtype=">f4").reshape(3, 2).T
    assert op.weights.tolist() == [[0, 2, 4], [1, 3, 5]]


@pytest.mark.parametrize(
    ("element", "values", "reason"),
    [
        ("i8", [200, 0], "200 does not fit"),
        ("i8", [0.5, 0], "0.5 does not fit"),
        ("i64", np.array([2**63, 0], np.uint64), "does not fit"),
        ("i4", [8, 0], "does not fit in 'i4'"),
        ("i1", [2, 0], "does not fit"),
        ("f16", [1e9, 0], "does not fit"),
        ("f8E4M3FN", [1e9, 0], "does not fit"),
        ("f4E2M1FN", [100, 0], "does not fit"),
        ("f32", [1j, 0], "cannot be converted"),
        ("f32", ["a", "b"], "cannot be converted"),
        ("f32", [1, 2, 3], "not a 'tensor<3xf32>'"),
    ],
)
def test_values_that_would_change_are_refused(element, values, reason):
    op = constant("dense_resource<__elided__>", f"tensor<2x{element}>")
    with pytest.raises(mlirs.Error, match=reason):
        op.weights = values
    assert op.weights is None


def test_other_ops_have_no_weights(model):
    add = next(model.walk("tosa.add"))
    assert add.weights is None
    with pytest.raises(mlirs.Error, match="is no constant tensor"):
        add.weights = [1]
