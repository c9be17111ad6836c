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
fn a_mistake_in_a_pipeline_is_named() {
    let pipelines = ["builtin.module(csee)", "builtin.module(cse", "builtin.module(cse{fast=true})"];
    assert_snapshot!(pipelines.map(|pipeline| opt(&["--pass-pipeline", pipeline], ADD).errors()).concat());
}

#[test]
fn bytecode_is_written_and_recognised() {
    assert_eq!(opt(&[], opt(&["--emit-bytecode"], ADD).stdout).output(), ADD_PRINTED);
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
