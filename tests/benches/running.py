#!/usr/bin/env python3
"""Times mlirs-run beside the TOSA reference model, ONNX Runtime and llc. Run it from the project's root.

running.py [MLIRS_FOLDER]     the folder of the tools, target/release by default

It needs numpy, onnx and onnxruntime, and what ../shared/conformance/install-references installs.
"""

import ctypes
import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

MODELS = Path("../shared/real/tosa")
TOOLS = Path(sys.argv[1] if len(sys.argv) > 1 else "target/release")
RUNS = 9
RANDOM = np.random.default_rng(0)
SIDE = 256
MATRIX = f"memref<{SIDE}x{SIDE}xf32>"
MATMUL = f"""func.func @matmul(%a: {MATRIX}, %b: {MATRIX}, %c: {MATRIX}) {{
  affine.for %i = 0 to {SIDE} {{
    affine.for %j = 0 to {SIDE} {{
      affine.for %k = 0 to {SIDE} {{
        %x = affine.load %a[%i, %k] : {MATRIX}
        %y = affine.load %b[%k, %j] : {MATRIX}
        %before = affine.load %c[%i, %j] : {MATRIX}
        %product = arith.mulf %x, %y : f32
        %sum = arith.addf %before, %product : f32
        affine.store %sum, %c[%i, %j] : {MATRIX}
      }}
    }}
  }}
  return
}}"""


def run(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stderr


def median_time(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(RUNS))


def time_of_function(*arguments: object) -> float:
    """What --time says, which leaves out reading and writing."""
    remarks = (run(TOOLS / "mlirs-run", "--time", *arguments) for _ in range(RUNS))
    return statistics.median(float(re.findall(r"ran for (\S+) s", remark)[0]) for remark in remarks)


def report(name: str, other: str, theirs: float, ours: float) -> None:
    print(f"{name}: {other} {theirs * 1000:.1f} ms, mlirs-run {ours * 1000:.1f} ms, ratio {ours / theirs:.3f}")


def mobilenet(folder: Path) -> None:
    model, image = MODELS / "tfl_mobilenet_v2_int8.mlir", folder / "image.npy"
    np.save(image, RANDOM.integers(-128, 128, (1, 96, 96, 3), dtype=np.int8))
    run(TOOLS / "mlirs-opt", "--tosa-legalize", model, "-o", folder / "legal.mlir")
    run(TOOLS / "mlirs-translate", "--serialize-tosa", folder / "legal.mlir", "-o", folder / "model.tosa")
    given, wanted = re.findall(r'inputs = "(.*?)", outputs = "(.*?)"', model.read_text())[0]
    about = {"tosa_file": "model.tosa", "ifm_name": [given], "ifm_file": [image.name]}
    about |= {"ofm_name": [wanted], "ofm_file": ["reference.npy"]}
    (folder / "desc.json").write_text(json.dumps(about))
    theirs = median_time(lambda: run("tosa_reference_model", "--test_desc", folder / "desc.json"))
    ours = median_time(lambda: run(TOOLS / "mlirs-run", model, f"--input={image}", f"--output={folder}"))
    if not np.array_equal(np.load(folder / "reference.npy"), np.load(folder / "result0.npy")):
        sys.exit("MobileNetV2 gives other scores than the reference model")
    report("MobileNetV2 in int8, whole processes", "the reference model", theirs, ours)


def weights(*shape: int) -> Any:
    """Positive, so that they can be variances, and small, so that the sums stay finite."""
    return RANDOM.uniform(0.5, 1.5, shape).astype(np.float32) / math.prod(shape[1:])


def resnet_in_onnx() -> bytes:
    nodes: list[Any] = []
    constants: list[Any] = []

    def node(kind: str, inputs: list[str], *shapes: tuple[int, ...], **attributes: Any) -> str:
        name = f"{kind}{len(nodes)}"
        own = [numpy_helper.from_array(weights(*shape), f"{name}_{place}") for place, shape in enumerate(shapes)]
        constants.extend(own)
        nodes.append(helper.make_node(kind, inputs + [constant.name for constant in own], [name], **attributes))
        return name

    def layer(x: str, before: int, after: int, kernel: int, stride: int) -> str:
        x = node("Conv", [x], (after, before, kernel, kernel), strides=[stride] * 2, pads=[kernel // 2] * 4)
        return node("BatchNormalization", [x], *[(after,)] * 4)

    x = node("Relu", [layer("image", 3, 64, 7, 2)])
    x, before = node("MaxPool", [x], kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4), 64
    for after in (64, 64, 128, 128, 256, 256, 512, 512):
        stride = after // before
        main = layer(node("Relu", [layer(x, before, after, 3, stride)]), after, after, 3, 1)
        shortcut = x if stride == 1 else layer(x, before, after, 1, stride)
        x, before = node("Relu", [node("Add", [main, shortcut])]), after
    scores = node("Gemm", [node("Flatten", [node("GlobalAveragePool", [x])])], (1000, 512), (1000,), transB=1)
    inputs = [helper.make_tensor_value_info("image", TensorProto.FLOAT, [1, 3, 224, 224])]
    outputs = [helper.make_tensor_value_info(scores, TensorProto.FLOAT, [1, 1000])]
    graph = helper.make_graph(nodes, "resnet18", inputs, outputs, constants)
    return bytes(
        helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)]).SerializeToString()
    )


def resnet(folder: Path) -> None:
    def filled(use: re.Match[str]) -> str:
        shape = [int(size) for size in use[2].split("x")[:-1]]
        return f'dense<"0x{weights(*shape).tobytes().hex()}">{use[1]}'

    graph = (MODELS / "torch_resnet18.elided.mlir").read_text().split("{-#")[0]
    (folder / "resnet.mlir").write_text(re.sub(r"dense_resource<[\w.]+>( : tensor<((?:\d+x)*)f32>)", filled, graph))
    ours = time_of_function(folder / "resnet.mlir", "--random-inputs")
    session, image = onnxruntime.InferenceSession(resnet_in_onnx()), weights(1, 3, 224, 224)
    report("ResNet-18 in f32", "ONNX Runtime", median_time(lambda: session.run(None, {"image": image})), ours)


def matmul(folder: Path) -> None:
    (folder / "matmul.mlir").write_text(MATMUL)
    passes = ["--lower-affine", "--convert-scf-to-cf", "--convert-func-to-llvm=use-bare-ptr-memref-call-conv"]
    passes += ["--convert-to-llvm", "--reconcile-unrealized-casts"]
    run("mlir-opt-22", *passes, folder / "matmul.mlir", "-o", folder / "llvm.mlir")
    run("mlir-translate-22", "--mlir-to-llvmir", folder / "llvm.mlir", "-o", folder / "matmul.ll")
    run("llc-22", "-O1", "--relocation-model=pic", "--filetype=obj", folder / "matmul.ll", "-o", folder / "matmul.o")
    run("gcc", "-shared", folder / "matmul.o", "-o", folder / "matmul.so")
    matrices = [weights(SIDE, SIDE) for _ in range(3)]
    native = ctypes.CDLL(str(folder / "matmul.so")).matmul
    theirs = median_time(lambda: native(*[ctypes.c_void_p(matrix.ctypes.data) for matrix in matrices]))
    report("An affine matmul", "llc -O1", theirs, time_of_function(folder / "matmul.mlir", "--random-inputs"))


if __name__ == "__main__":
    for benchmark in (mobilenet, matmul, resnet):
        with tempfile.TemporaryDirectory() as scratch:
            benchmark(Path(scratch))
