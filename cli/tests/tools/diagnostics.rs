//! What errors look like, and which are reported.

use insta::assert_snapshot;

use crate::{headlines, opt};

#[test]
fn an_error_shows_its_line_and_the_form_of_the_op() {
    let input = "func.func @f(%a: f32) {\n  %b = arith.addf %a %a : f32\n  return\n}";
    assert_snapshot!(opt(&[], input).errors());
}

#[test]
fn independent_errors_come_in_source_order_and_no_others() {
    let input = "\
func.func @first(%a: f32) -> f32 {
  %b = arith.mulf %a %a : f32 loc(\"product\"(\"model.py\":3:1))
  %c = arith.addf %b, %b : f32
  %d = arith.addi %a, %a : f32
  return %c : f32
}
func.func @broken(%a: f32 -> f32
func.func @second(%a: f32) -> i32 {
  return %a : f32
}
func.func @third(%a: f32) {
  %b = call @broken(%a) : (f32) -> f32
  return
}";
    assert_snapshot!(headlines(&opt(&[], input).errors()));
}

#[test]
fn a_bracket_that_is_left_open_is_found_on_its_line() {
    let input = "\
func.func @first(%a: f32,
                 %b: f32 -> f32 {
  return %a : f32
}
func.func @second(%m: memref<4xf32>, %i: index) {
  %a = affine.load %m[%i + 1 : memref<4xf32>
  %b = affine.load %m[%i] : memref<4xf32>
  return
}";
    assert_snapshot!(headlines(&opt(&[], input).errors()));
}

#[test]
fn errors_stop_after_fifty() {
    let ops = "  arith.addi %a, %a : f32\n".repeat(60);
    let input = format!("func.func @f(%a: f32) {{\n{ops}  return\n}}");
    let count = |report: &str| report.matches("must be signless").count();
    let report = opt(&[], &input).errors();
    assert_eq!((count(&report), report.lines().last()), (50, Some("note: 10 more errors; --error-limit=0 shows all")));
    assert_eq!(count(&opt(&["--error-limit=0"], &input).errors()), 60);
    assert_eq!(count(&opt(&["--verify-diagnostics"], &input).errors()), 60);
}

#[test]
fn long_lines_and_tensor_data_are_cut() {
    let numbers = "1, ".repeat(10_000);
    let typo = format!("%c = arith.constant dense<[{numbers}oops, {numbers}1]> : tensor<20002xi32>");
    assert_snapshot!("long_line", opt(&[], typo).errors());
    let quoted = format!("func.func @f() {{\n%c = arith.constant dense<[{numbers}2]> : tensor<10001xi32>\n}}");
    assert_snapshot!("quoted_data", headlines(&opt(&[], quoted).errors()));
}

#[test]
fn typos_get_the_near_match() {
    let in_function = |op: &str| format!("func.func @main(%value: tensor<4xi32>) {{\n{op}\nreturn\n}}");
    for (op, meant) in [
        ("arith.addii %value, %value : tensor<4xi32>", "arith.addi"),
        ("arith.cmpi sltt, %value, %value : tensor<4xi32>", "slt"),
        ("tosa.reverse %value {axes = 0 : i32} : (tensor<4xi32>) -> tensor<4xi32>", "axis"),
        ("arith.addi %value, %vaule : tensor<4xi32>", "%value"),
        ("call @mian(%value) : (tensor<4xi32>) -> ()", "@main"),
    ] {
        let report = opt(&[], in_function(op)).errors();
        assert!(report.contains(&format!("did you mean '{meant}'?")), "{report}");
    }
    assert!(opt(&["--mlir-print-op-generik"], "").errors().contains("'--mlir-print-op-generic'"));
}

#[test]
fn a_name_from_before_mlir_15_is_recognised() {
    assert_snapshot!(headlines(&opt(&[], "func @f() { return }").errors()));
}

#[test]
fn an_unknown_custom_op_says_how_to_get_the_generic_form() {
    assert_snapshot!(headlines(&opt(&["--allow-unregistered-dialect"], "nvvm.barrier0").errors()));
}

#[test]
fn a_location_is_a_note() {
    let input = "func.func @f(%a: f32) {\n  arith.addi %a, %a : f32 loc(\"model.tflite\":0:0)\n  return\n}";
    assert_snapshot!(headlines(&opt(&[], input).errors()));
}

#[test]
fn control_characters_from_the_input_are_escaped() {
    let input = "func.func private @\"\\1B[31m\"()\nfunc.func private @\"\\1B[31m\"() // \x1b[2J\u{202e}";
    let report = opt(&[], input).errors();
    assert!(!report.contains(['\x1b', '\u{202e}']) && report.contains("\\u{1b}[2J\\u{202e}"), "{report}");
}

#[test]
fn json_has_an_object_on_each_line() {
    let input = "func.func @f(%a: f32) {\n  %a = arith.negf %a : f32\n  arith.nefg %a : f32\n  return\n}";
    assert_snapshot!(opt(&["--diagnostics-format=json"], input).errors());
}

#[test]
fn strict_turns_a_warning_into_an_error() {
    let input = "func.func @f() {\n  affine.for %i = 0 to 4 step 0 {}\n  return\n}";
    let lenient = opt(&[], input);
    assert_eq!(lenient.code, Some(0));
    assert_eq!(lenient.stderr.replace(" warning: ", " error: "), opt(&["--strict"], input).errors());
}

/// `script` gives the tool a terminal.
#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_colour_unless_it_is_unwanted_and_no_binary_unless_it_is_forced() {
    let on_terminal = |line: &str| {
        let mut script = std::process::Command::new("script");
        script.args(["-qec", line, "/dev/null"]).env("OPT", crate::OPT).env_remove("NO_COLOR");
        String::from_utf8_lossy(&script.output().unwrap().stdout).into_owned()
    };
    assert!(on_terminal("echo oops | \"$OPT\"").contains("\x1b["));
    let plain = on_terminal("echo oops | NO_COLOR=1 \"$OPT\"");
    assert!(plain.contains("error: ") && !plain.contains('\x1b'), "{plain}");
    assert!(on_terminal("\"$OPT\" --emit-bytecode /dev/null").contains("not written to a terminal"));
    assert!(on_terminal("\"$OPT\" --emit-bytecode -f /dev/null").starts_with("ML"));
}
