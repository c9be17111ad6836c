//! `--verify-diagnostics` and `--split-input-file`.

use insta::assert_snapshot;

use crate::{ADD, ADD_PRINTED, headlines, opt};

const VERIFY: &[&str] = &["--split-input-file", "--verify-diagnostics"];

#[test]
fn every_way_to_expect_is_understood() {
    let input = "\
func.func @same_line() // expected-error {{cannot have public visibility}}
// -----
// expected-error @+1 {{cannot have public}}
func.func @next_line()
// -----
// expected-error-re @below {{symbol {{[a-z]+}} cannot}}
func.func @below()
// -----
func.func @above()
// expected-error @above {{public}}
// -----
func.func private @twice() // expected-note {{see existing symbol}}
func.func private @twice()
// expected-error @-1 {{redefinition}}
";
    assert_eq!(opt(VERIFY, input).output(), "// -----\n".repeat(4));
}

#[test]
fn what_is_unexpected_or_missing_fails() {
    let input = "\
// expected-error @+1 {{other words}}
func.func @f()
// expected-remark {{never made}}
// expected-warning-re {{bad {{(}} pattern}}";
    assert_snapshot!(headlines(&opt(VERIFY, input).errors()));
}

#[test]
fn our_own_warnings_count_only_if_they_are_expected_or_strict() {
    let input = |comment| format!("func.func @f() {{\naffine.for %i = 0 to 4 step 0 {{}} {comment}\nreturn\n}}");
    assert_eq!(opt(VERIFY, input("")).output(), opt(VERIFY, input("// expected-warning {{positive}}")).output());
    assert!(opt(&["--verify-diagnostics", "--strict"], input("")).errors().contains("unexpected error"));
}

#[test]
fn parts_are_read_alone_and_keep_their_line_numbers() {
    assert_eq!(opt(VERIFY, format!("{ADD}// -----\n{ADD}")).output(), format!("{ADD_PRINTED}// -----\n{ADD_PRINTED}"));
    let run = opt(&["--split-input-file"], format!("{ADD}// -----\noops"));
    assert_eq!((run.code, run.stdout), (Some(1), format!("{ADD_PRINTED}// -----\n").into_bytes()));
    assert!(run.stderr.starts_with("<stdin>:6:1: error: "), "{}", run.stderr);
}

#[test]
fn a_part_starts_right_after_its_marker() {
    let two = opt(VERIFY, format!("{ADD}// -----\n{ADD}")).output();
    assert_eq!(opt(VERIFY, format!("{ADD}// ----- {ADD}")).output(), two);
    assert_eq!(opt(VERIFY, format!("{ADD}// ------------\n{ADD}")).output(), two);
    assert_eq!(opt(VERIFY, format!("{ADD}// -----// IR Dump //----- //\n{ADD}")).output(), two);
}
