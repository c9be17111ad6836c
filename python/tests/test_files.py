import json
import pickle
import signal
import subprocess

import pytest

import mlirs

SHADER = """spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}"""
FORBIDDEN = """func.func @f(%a: tensor<1x2x3xf32>, %z: tensor<1xf32>) {
  %c = tosa.matmul %a, %a, %z, %z : (tensor<1x2x3xf32>, tensor<1x2x3xf32>, tensor<1xf32>, tensor<1xf32>)
    -> tensor<1x2x3xf32>
  return
}"""


def tool(*arguments, **options):
    return subprocess.run(arguments, capture_output=True, text=True, timeout=120, check=False, **options)


def test_a_model_is_specialized(sample):
    module = mlirs.load(sample)
    assert list(module.walk("tosa.mul"))[-1].result.type.shape == (None, 10)
    module.run_passes("tosa-specialize{arg0=4x96x96x3}")
    assert list(module.walk("tosa.mul"))[-1].result.type.shape == (4, 10)


@pytest.mark.parametrize(("suffix", "start"), [("mlir", b"module"), ("mlirbc", b"ML\xefR"), ("txt", b"module")])
def test_what_is_saved_loads_the_same(model, tmp_path, suffix, start):
    path = tmp_path / f"model.{suffix}"
    model.save(path)
    assert path.read_bytes().startswith(start)
    assert str(mlirs.load(str(path))) == str(mlirs.parse(path.read_bytes())) == str(model)


def test_tosa_and_spirv_files(model, tmp_path):
    model.run_passes("tosa-specialize{arg0=2x3}")
    model.save(tmp_path / "model.tosa")
    assert (tmp_path / "model.tosa").read_bytes()[4:8] == b"TOSA"
    assert next(mlirs.load(tmp_path / "model.tosa").walk("tosa.const")).weights.tolist() == [[1, 2, 3]]
    mlirs.parse(SHADER).save(tmp_path / "shader", format="spv")
    assert mlirs.load(tmp_path / "shader").root.name == "spirv.module"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_text_as_windows_saves_it(model, tmp_path, encoding):
    (tmp_path / "a.mlir").write_bytes(str(model).replace("\n", "\r\n").encode(encoding))
    assert str(mlirs.load(tmp_path / "a.mlir")) == str(model)


def test_a_failed_save_leaves_the_file_whole(model, tmp_path):
    path = tmp_path / "model.spv"
    path.write_text("old")
    with pytest.raises(mlirs.Error, match="one 'spirv.module', not 0"):
        model.save(path)
    next(model.walk("func.return")).erase()
    with pytest.raises(mlirs.Error, match="terminator"):
        model.save(path, format="mlir")
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_saving_leaves_ctrl_c_to_python(model, tmp_path):
    model.save(tmp_path / "model.mlir")
    with pytest.raises(KeyboardInterrupt):
        signal.raise_signal(signal.SIGINT)


def test_an_error_carries_every_diagnostic():
    with pytest.raises(mlirs.Error) as caught:
        mlirs.parse("func.func @f(%a: i32) {\n  %b = arith.addi %a\n  %c = arith.mulii %a, %a : i32\n  return\n}")
    first, second = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert (first.severity, first.file) == ("error", "<string>")
    assert (second.line, second.column, second.message) == (3, 8, "custom op 'arith.mulii' is unknown")
    assert "arith.muli" in second.notes[0].message
    assert "<string>:3:8: error: custom op" in str(caught.value)


def test_other_failures_are_the_same_error(model, tmp_path):
    with pytest.raises(mlirs.Error, match="there is no file"):
        mlirs.load(tmp_path / "missing.mlir")
    with pytest.raises(mlirs.Error, match="cannot write"):
        model.save(tmp_path / "missing/a.mlir")
    with pytest.raises(mlirs.Error, match="no-such-pass"):
        model.run_passes("no-such-pass")
    with pytest.raises(mlirs.Error, match="nesting limit"):
        mlirs.parse("module {" * 100_000 + "}" * 100_000)


def test_warnings_are_pythons():
    with pytest.warns(mlirs.DiagnosticWarning, match="tosa.matmul") as caught:
        mlirs.parse(FORBIDDEN)
    assert (caught[0].message.diagnostic.line, caught[0].filename) == (2, __file__)
    with pytest.raises(mlirs.Error):
        mlirs.parse(FORBIDDEN, strict=True)


def test_failed_passes_change_nothing(model):
    text, add = str(model), next(model.walk("tosa.add"))
    with pytest.raises(mlirs.Error, match="pro_fp"):
        model.run_passes("tosa-specialize{arg0=2x3}, tosa-attach-target{profiles=pro_int}, tosa-validate")
    assert str(model) == text
    with pytest.raises(mlirs.Error, match="stale"):
        add.erase()


def test_the_tools_are_installed(sample, model):
    assert json.loads(tool("mlirs-opt", sample, "--summary=json").stdout) == mlirs.load(sample).summary()
    assert tool("mlirs-opt", "--view-op-graph", input=str(model)).stderr == model.to_graph()
    assert tool("mlirs-translate", "--version").stdout == f"mlirs-translate {mlirs.__version__}\n"
    refused = tool("mlirs-opt", input="nonsense")
    assert (refused.returncode, refused.stderr[:18]) == (1, "<stdin>:1:1: error")
