//! `--summary` and `--view-op-graph`.

use insta::assert_snapshot;
use serde_json::{Value, json};

use super::{ADD, ADD_PRINTED, opt};

const MODEL: &str = r#"func.func @main(%x: tensor<1x8x8x3xf32>) -> tensor<1x8x8x4xf32> {
  %w = "tosa.const"() <{values = dense_resource<__elided__> : tensor<4x3x3x3xf32>}> : () -> tensor<4x3x3x3xf32>
  %b = "tosa.const"() <{values = dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %z = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %c = tosa.conv2d %x, %w, %b, %z, %z
    {acc_type = f32, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
    : (tensor<1x8x8x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  %t = tosa.tanh %c : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  %y = tosa.add %c, %t : (tensor<1x8x8x4xf32>, tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  return %y : tensor<1x8x8x4xf32>
}"#;

const SHADER: &str = r#"!light = !spirv.struct<L, (vector<3xf32> [0], f32 [12])>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_8bit_storage]>
    attributes {struct_names = {L = {members = ["place", "radius"]}, U = {members = ["count", "lights"]}}} {
  spirv.SpecConstant @n spec_id(1) = 4 : i32
  spirv.GlobalVariable @u bind(1, 2)
    : !spirv.ptr<!spirv.struct<U, (i32 [0], !spirv.array<4 x !light, stride=16> [16]), Block>, Uniform>
  spirv.GlobalVariable @out bind(0, 7) {non_readable}
    : !spirv.ptr<!spirv.struct<(!spirv.rtarray<f32, stride=4> [0, Coherent]), Block>, StorageBuffer>
  spirv.GlobalVariable @push : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, PushConstant>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @main() "None" { spirv.Return }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 64, 1, 1
}"#;

fn summary(input: &str) -> Value {
    serde_json::from_str(&opt(&["--summary=json"], input).output()).unwrap()
}

/// A function of one op, whose operands are its arguments.
fn of_op(op: &str, operands: &[&str], result: &str) -> String {
    let types: Vec<_> = operands.iter().map(|ty| format!("tensor<{ty}>")).collect();
    let names: Vec<_> = (0..types.len()).map(|number| format!("%a{number}")).collect();
    let arguments: Vec<_> = names.iter().zip(&types).map(|(name, ty)| format!("{name}: {ty}")).collect();
    let (name, attributes) = op.split_once(' ').unwrap_or((op, ""));
    let op = format!("tosa.{name} {} {attributes} : ({}) -> tensor<{result}>", names.join(", "), types.join(", "));
    format!("func.func @f({}) {{\n%r = {op}\nreturn\n}}\n", arguments.join(", "))
}

#[test]
fn the_summary_of_a_model() {
    assert_snapshot!(opt(&["--summary"], MODEL).output());
    let function = &summary(MODEL)["tosa"]["functions"][0];
    assert_eq!(function["inputs"], json!([{ "name": "arg0", "shape": [1, 8, 8, 3], "type": "f32" }]));
    assert_eq!(function["multiply_accumulates"], 8 * 8 * 4 * 27);
    assert_eq!(function["peak_live_memory"], 3 * 8 * 8 * 4 * 4);
}

#[test]
fn the_summary_of_a_shader() {
    assert_snapshot!(opt(&["--summary"], SHADER).output());
}

#[test]
fn each_kind_of_product_is_counted() {
    let window = "acc_type = f32, stride = array<i64: 1, 1>";
    let depthwise = format!("depthwise_conv2d {{{window}, pad = array<i64: 0, 0, 0, 0>, dilation = array<i64: 1, 1>}}");
    let transposed = format!("transpose_conv2d {{{window}, out_pad = array<i64: 0, 0, 0, 0>}}");
    let zero = "1xf32";
    for (function, expected) in [
        (of_op("matmul", &["2x3x5xf32", "2x5x7xf32", zero, zero], "2x3x7xf32"), json!(2 * 3 * 5 * 7)),
        (of_op("matmul", &["?x3x5xf32", "?x5x7xf32", zero, zero], "?x3x7xf32"), Value::Null),
        (of_op(&depthwise, &["1x4x4x5xf32", "3x2x5x7xf32", zero, zero, zero], "1x2x3x35xf32"), json!(6 * 35 * 6)),
        (of_op(&transposed, &["1x4x4x5xf32", "7x3x2x5xf32", zero, zero, zero], "1x6x5x7xf32"), json!(80 * 7 * 6)),
    ] {
        assert_eq!(summary(&function)["tosa"]["functions"][0]["multiply_accumulates"], expected, "{function}");
    }
}

#[test]
fn a_call_costs_what_its_callee_does() {
    let caller = |name: &str, callee: &str| {
        let call = format!("func.call @{callee}(%x) : (tensor<1x8x8x3xf32>) -> tensor<1x8x8x4xf32>");
        let signature = "(%x: tensor<1x8x8x3xf32>) -> tensor<1x8x8x4xf32>";
        format!("func.func @{name}{signature} {{\n%a = {call}\n%b = {call}\nreturn %b : tensor<1x8x8x4xf32>\n}}")
    };
    let functions = &summary(&[MODEL, &caller("twice", "main"), &caller("ever", "ever")].concat())["tosa"]["functions"];
    assert_eq!(functions[1]["multiply_accumulates"], 2 * 8 * 8 * 4 * 27);
    assert_eq!(functions[1]["peak_live_memory"], (3 * 8 * 8 * 4 + 8 * 8 * 3) * 4);
    assert_eq!(functions[2]["multiply_accumulates"], Value::Null);
}

#[test]
fn the_least_target_is_one_that_the_model_fits() {
    for (ty, expected) in [
        ("4xi32", "1.0 profiles=pro_int level=8k"),
        ("4xf32", "1.0 profiles=pro_fp level=8k"),
        ("4xbf16", "1.0 profiles=pro_fp extensions=bf16 level=8k"),
        ("?xf32", "1.0 profiles=pro_fp level=none"),
        ("4xi64", "1.1.draft profiles=pro_int extensions=int64 level=8k"),
    ] {
        let (model, expected) = (of_op("abs", &[ty], ty), format!("specification_version={expected}"));
        assert_eq!(summary(&model)["tosa"]["target"], expected);
        opt(&[&format!("--tosa-attach-target={expected}"), "--tosa-validate"], model).output();
    }
    let unfit = &summary(&of_op("abs", &["4xf64"], "4xf64"))["tosa"];
    assert_eq!(unfit["target"], Value::Null);
    assert_eq!(
        unfit["no_target_fits"],
        "line 2: 'tosa.abs' op is not profile-aligned: element type 'f64' is not legal"
    );
}

#[test]
fn a_summary_follows_the_passes() {
    let model = of_op("abs", &["?xf32"], "?xf32");
    assert!(opt(&["--summary"], &model).output().contains("peak live memory: ?"));
    assert!(opt(&["--summary", "--tosa-specialize=arg0=512"], &model).output().contains("peak live memory: 4.0 KiB"));
}

#[test]
fn the_graph_of_a_model() {
    let run = opt(&["--view-op-graph"], MODEL);
    assert_eq!((run.code, run.stdout), (Some(0), opt(&[], MODEL).stdout));
    assert_snapshot!(run.stderr);
}

#[test]
fn the_graph_of_blocks_and_regions() {
    let text = "func.func @f(%c: i1, %m: memref<4xf32>) {
      %zero = arith.constant 0.0 : f32
      cf.cond_br %c, ^fill, ^end
    ^fill:
      affine.for %i = 0 to 4 { affine.store %zero, %m[%i] : memref<4xf32> }
      cf.br ^end
    ^end:
      return
    }";
    assert_snapshot!(opt(&["--view-op-graph=print-control-flow-edges max-label-len=9"], text).stderr);
}

#[test]
fn the_graph_can_go_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("add.dot");
    let pipeline = format!("--pass-pipeline=func.func(view-op-graph{{file='{}'}})", path.display());
    assert_eq!(opt(&[&pipeline], ADD).output(), ADD_PRINTED);
    assert!(std::fs::read_to_string(&path).unwrap().contains("arith.addi"));
    let missing = format!("--view-op-graph=file='{}'", path.join("a").display());
    assert!(opt(&[&missing], ADD).errors().contains("cannot write"));
}

#[test]
fn names_from_the_file_stay_text() {
    let text = of_op("abs", &["4xf32"], "4xf32").replace("@f", r#"@"\22]; \\N &lt;\0A\1B[1m""#);
    let graph = opt(&["--view-op-graph"], &text).stderr;
    assert!(graph.contains(r#"label = "func.func @\"]; \\N &amp;lt;\\n\\u{1b}[1m";"#), "{graph}");
    assert!(opt(&["--summary"], &text).output().contains(r#"name: "]; \N &lt;\n\u{1b}[1m"#));
    assert_eq!(summary(&text)["tosa"]["functions"][0]["name"], "\"]; \\N &lt;\n\u{1b}[1m");
}
