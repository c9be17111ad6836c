//! The flags that choose what is read, run and printed.

use insta::assert_snapshot;

use crate::{ADD, ADD_PRINTED, opt};

const TWICE: &str = "func.func private @unused()
func.func @f(%a: i32) -> (i32, i32) {
  %b = arith.addi %a, %a : i32
  %c = arith.addi %a, %a : i32
  return %b, %c : i32, i32
}";

#[test]
fn the_printing_flags() {
    let input = "\"demo.op\"() {map = affine_map<(i) -> (i)>, data = dense<[1, 2, 3]> : tensor<3xi8>,
                                 blob = dense_resource<blob> : tensor<1xi8>} : () -> ()
                 {-# dialect_resources: { builtin: { blob: \"0x0100000007\" } } #-}";
    let flags = [
        "--mlir-disable-threading",
        "--mlir-print-op-generic",
        "--mlir-print-debuginfo",
        "--mlir-print-local-scope",
        "--mlir-elide-elementsattrs-if-larger=2",
        "--mlir-elide-resource-strings-if-larger=2",
        "--no-implicit-module",
        "--mlir-print-elementsattrs-with-hex-if-larger=2",
        "--mlir-print-skip-regions",
    ];
    let show = |flag| format!("// {flag}\n{}", opt(&["--allow-unregistered-dialect", flag], input).output());
    assert_snapshot!(flags.map(show).concat());
}

#[test]
fn flags_are_spelt_as_mlir_users_spell_them() {
    let generic = opt(&["--mlir-print-op-generic"], ADD).output();
    assert_eq!(opt(&["-mlir-print-op-generic", "-"], ADD).output(), generic);
    assert_eq!(opt(&["--mlir-print-op-generic=false", "-o", "-"], ADD).output(), ADD_PRINTED);
}

#[test]
fn dialects_are_listed() {
    assert_snapshot!(opt(&["--show-dialects"], "").output());
}

#[test]
fn passes_run_in_the_order_given_and_can_be_watched() {
    let run = opt(&["--symbol-dce", "-cse", "--mlir-print-ir-after-all"], TWICE);
    assert_snapshot!(run.stderr);
    assert_eq!(
        opt(&["--pass-pipeline=builtin.module(symbol-dce,func.func(cse))"], TWICE).output().as_bytes(),
        run.stdout
    );
    let timed = opt(&["--cse", "--mlir-timing"], TWICE).stderr;
    let steps: Vec<_> = timed.lines().filter_map(|line| Some(line.split_once("%)  ")?.1)).collect();
    assert_eq!(steps, ["read and verify", "cse", "write", "total"]);
}

#[test]
fn chosen_passes_are_watched_and_a_failure_is_marked() {
    let headings = |arguments: &[&str], input| {
        let report = opt(arguments, input).stderr;
        report.lines().filter(|line| line.contains("IR Dump")).map(|line| format!("{line}\n")).collect::<String>()
    };
    let chosen = ["--cse", "--symbol-dce", "--mlir-print-ir-before=cse,symbol-dce", "-mlir-print-ir-after", "cse"];
    let failing = ["-p", "func.func(symbol-dce)", "--mlir-print-ir-before-all", "--mlir-print-ir-after-all"];
    assert_snapshot!(headings(&chosen, ADD) + &headings(&failing, ADD));
    assert!(opt(&["--mlir-print-ir-after=csee"], ADD).errors().contains("'cse'"));
}

#[test]
fn a_verdict_cannot_be_passed_by() {
    let report = opt(&["-p", "builtin.module(func.func(tosa-validate))"], ADD).errors();
    assert!(report.contains("pass 'tosa-validate' runs on 'builtin.module' ops, not on 'func.func'"), "{report}");
    assert_eq!(opt(&["--no-implicit-module", "--tosa-validate"], ADD).errors(), report);

    let warned = "func.func @f() {\n affine.for %i = 0 to 4 step 0 {}\n return\n}";
    let lenient = opt(&["--tosa-validate", "--lenient"], warned);
    assert_eq!(lenient.code, Some(0));
    assert_eq!(opt(&["--tosa-validate"], warned).errors(), lenient.stderr.replace(" warning: ", " error: "));
}

#[test]
fn passes_are_listed() {
    assert_snapshot!(opt(&["--list-passes"], "").output());
}

#[test]
fn values_can_be_called_after_their_locations() {
    let input = r#"func.func @f(%a: i32 loc("1st input"), %b: i32) {
      %c = arith.constant 1 : i32 loc("sum")
      %d = arith.addi %a, %c : i32 loc(callsite("sum" at "caller"))
      %e:2 = arith.addui_extended %b, %d : i32, i1 loc(fused["f":1:2, "wide"])
      %f = arith.addi %b, %b : i32
      affine.for %i loc("sum") = 0 to 4 {}
      return
    }"#;
    let named = |flag| opt(&["--mlir-use-nameloc-as-prefix", flag], input).output();
    assert_snapshot!(named("-") + &named("--mlir-print-op-generic"));
}

#[test]
fn hexadecimal_can_be_turned_off() {
    let input = format!("arith.constant dense<{:?}> : tensor<101xi8>", Vec::from_iter(0..101));
    assert!(opt(&[], &input).output().contains("dense<\"0x0001"));
    assert!(opt(&["--mlir-print-elementsattrs-with-hex-if-larger", "-1"], &input).output().contains("dense<[0, 1,"));
}

#[test]
fn verifying_flags_change_no_output() {
    let plain = opt(&["--cse", "--symbol-dce"], TWICE).output();
    for flag in ["--verify-each", "--verify-each=false", "--verify-roundtrip"] {
        assert_eq!(opt(&["--cse", "--symbol-dce", flag], TWICE).output(), plain, "{flag}");
    }
}

#[test]
fn a_round_trip_that_fails_is_an_error() {
    let input = "module attributes {a.b = dense_resource<k> : tensor<1xi8>} {}
                 {-# dialect_resources: { builtin: { k: \"0x0000400007\" } } #-}";
    assert!(opt(&["--verify-roundtrip"], input).errors().contains("past the alignment limit"));
}

#[test]
fn arguments_come_from_files() {
    let folder = tempfile::TempDir::new().unwrap();
    let file = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        format!("@{}", folder.path().join(name).display())
    };
    let expected = opt(&["--symbol-dce", "--cse"], TWICE).output();
    let inner = file("inner", b"-p 'builtin.module(func.func( cse ))'");
    let text = format!("\u{feff}--symbol-dce\r\n'{inner}'\r\n");
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        assert_eq!(opt(&[&file("outer", bytes)], TWICE).output(), expected);
    }
    let cycle = file("cycle", format!("'{}'", file("cycle", b"")).as_bytes());
    assert!(opt(&[&cycle], "").errors().contains("does it name itself?"));
    assert!(opt(&[&file("open", b"'--cse")], "").errors().contains("a quote is not closed"));
    assert_eq!(opt(&["@missing"], "").errors(), "error: there is no file '@missing'\n");
}

#[test]
fn a_mistake_in_a_pipeline_is_named() {
    let pipelines = ["builtin.module(csee)", "builtin.module(cse", "builtin.module(cse{fast=true})"];
    assert_snapshot!(pipelines.map(|pipeline| opt(&["--pass-pipeline", pipeline], ADD).errors()).concat());
}

#[test]
fn bytecode_is_written_and_recognised() {
    assert_eq!(opt(&[], opt(&["--emit-bytecode"], ADD).stdout).output(), ADD_PRINTED);
    let older = opt(&["--emit-bytecode", "--emit-bytecode-version=1"], ADD).stdout;
    assert_eq!((older[4] >> 1, opt(&[], &older).output().as_str()), (1, ADD_PRINTED));
    assert!(opt(&["--emit-bytecode", "--emit-bytecode-version=7"], ADD).errors().contains("is not in 0..=6"));
    assert!(opt(&["--emit-bytecode-version=1"], ADD).errors().contains("while not emitting bytecode"));
}

#[test]
fn threads_change_no_byte() {
    let function = |n| {
        format!(
            "func.func @f{n}(%m: memref<?xf32>) {{ affine.for %i = 0 to 8 {{
               %j = affine.apply affine_map<(i) -> (i + {})>(%i)
               %c = arith.constant {n}.0 : f32 loc(\"n{n}\")
               memref.store %c, %m[%j] {{id = distinct[{}]<>}} : memref<?xf32> }}
             return }}\n",
            n % 97,
            n % 13
        )
    };
    let input: String = (0..2500).map(function).collect();
    for flag in ["--cse", "--mlir-print-debuginfo", "--mlir-print-op-generic"] {
        assert!(opt(&[flag], &input).output() == opt(&[flag, "--mlir-disable-threading"], &input).output(), "{flag}");
    }
}

#[test]
fn a_quoted_mode_is_kept_unless_the_input_is_said_to_be_for_mlir_22() {
    let input = "func.func @f(%a: tensor<f32>) {
      %b = tosa.maximum %a, %a {nan_mode = \"IGNORE\"} : (tensor<f32>, tensor<f32>) -> tensor<f32>
      return
    }";
    assert!(String::from_utf8(opt(&[], input).stdout).unwrap().contains("{nan_mode = IGNORE}"));
    let run = opt(&["--input-release=22"], input);
    assert!(
        run.stderr.contains("warning: MLIR 22 ignores") && !String::from_utf8(run.stdout).unwrap().contains("nan_mode")
    );
    assert!(opt(&["--input-release=22", "--tosa-validate"], input).errors().contains("error: MLIR 22 ignores"));
}

const OLD_MAXIMUM: &str = "func.func @f(%a: f32) {\n  %b = arith.maxf %a, %a : f32\n  return\n}\n";

#[test]
fn the_release_that_was_assumed_is_named_once() {
    let input = format!("{OLD_MAXIMUM}// -----\n{OLD_MAXIMUM}");
    let run = opt(&["--split-input-file", "--strict"], &input);
    assert_eq!(run.stderr.matches("remark: read as MLIR 17").count(), 1);
    assert_eq!(String::from_utf8(run.stdout).unwrap().matches("arith.maximumf").count(), 2);
    assert!(opt(&["--input-release=16"], OLD_MAXIMUM).output().contains("arith.maximumf"));
    assert!(opt(&["--verify-diagnostics"], OLD_MAXIMUM).output().contains("arith.maximumf"));
    assert!(opt(&["--input-release=22"], OLD_MAXIMUM).errors().contains("custom op 'arith.maxf' is unknown"));
}

#[test]
fn output_is_for_the_release_that_is_asked_for() {
    let input = |op: &str| format!("func.func @f(%a: tensor<2xf32>) {{\n  %b = {op}\n  return\n}}");
    let maximum = input("tosa.maximum %a, %a {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>");
    assert!(opt(&["--emit-release=21"], &maximum).output().contains("{nan_mode = \"IGNORE\"}"));
    let size = input("tosa.dim %a {axis = 0 : i32} : (tensor<2xf32>) -> !tosa.shape<1>");
    assert!(
        opt(&["--emit-release=21"], &size).errors().contains("2:8: error: 'tosa.dim' op cannot be written for MLIR 21")
    );
    assert!(opt(&["--emit-release=19"], &size).errors().contains("[possible values: 21, 22, 24]"));
}
