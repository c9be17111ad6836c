//! Ops and values know where they are written.

use std::fmt::Write;

use mlirs_core::prelude::*;
use mlirs_core::{ParseOptions, Source};
use mlirs_tests::{Case, context};

fn read(source: &Source<'_>, threads: usize) -> Module {
    let options = ParseOptions::default().allow_unregistered_dialects(true).source_ranges(true).threads(threads);
    context().parse(source, &options).unwrap()
}

fn values_of(op: OpRef<'_>) -> impl Iterator<Item = Value<'_>> {
    op.results().iter().chain(op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments()))
}

fn report(text: &str, threads: usize) -> String {
    let source = Source::new("ranges.mlir", text.as_bytes());
    let (module, text, mut report) = (read(&source, threads), source.text(), String::new());
    let place = |range: std::ops::Range<usize>| {
        let position = source.position(range.start);
        format!("{} at {}:{}", &text[range], position.line, position.column)
    };
    for op in module.walk() {
        match op.name_range().zip(op.source_range()) {
            Some((name, whole)) => writeln!(report, "{} is `{}`", place(name), &text[whole]),
            None => writeln!(report, "{} is implied", op.name()),
        }
        .unwrap();
        for value in values_of(op) {
            let uses: Vec<_> = value.source_uses().map(place).collect();
            writeln!(report, "  {:?} is used as {uses:?}", value.source_range().map(place)).unwrap();
        }
    }
    report
}

const SAMPLE: &str = r#"func.func @f(%m: memref<8xf32> loc("a.py":1:1), %n: index) {
  affine.for %i = 0 to %n {
    %x = affine.load %m[%i + %i] : memref<8xf32> // "a comment"
    // and another
  } loc("b.py":2:2)
  %one, %pair:2 = "demo.three"() {url = "http://a//b"} : () -> (i1, i1, !demo.at<http://c>)  // the end
  cf.br ^late
^early(%flag: i1):
  "demo.use"(%later, %flag, %pair#1, %pair) : (i1, i1, !demo.at<http://c>, i1) -> i1
  return
^late:
  %later = arith.andi %one, %one : i1
  cf.br ^early(%later : i1)
}
"#;

#[test]
fn ops_and_values_have_their_text() {
    insta::assert_snapshot!(report(SAMPLE, 1));
}

#[test]
fn an_op_and_the_one_that_it_wraps_have_their_own() {
    insta::assert_snapshot!(report(
        r#"func.func @f(%a: i32) {
  %c = spirv.Constant 1 : i32
  %sum = spirv.SpecConstantOperation wraps "spirv.IAdd"(%c, %c) : (i32, i32) -> i32
  return
}"#,
        1
    ));
}

#[test]
fn a_file_as_it_is_saved_gives_the_same() {
    assert_eq!(report(&format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n")), 1).replace('\r', ""), report(SAMPLE, 1));
}

#[test]
fn threads_give_the_same() {
    let function = |index| format!("{}{}\n", SAMPLE.replace("@f", &format!("@f{index}")), " ".repeat(2000));
    let text: String = (0..400).map(function).collect();
    let (alone, shared) = (report(&text, 1), report(&text, 3));
    assert_eq!(alone.matches("%later at").count(), 3 * 400);
    assert!(alone == shared);
}

#[test]
fn there_are_none_by_default() {
    let module = mlirs_tests::parse(&Source::new("ranges.mlir", SAMPLE.as_bytes())).unwrap();
    assert!(module.walk().all(|op| op.source_range().is_none()));
    assert!(module.walk().flat_map(values_of).all(|value| value.source_range().is_none()));
}

/// Each custom form reads its operands in its own way.
#[test]
fn renaming_each_value_by_its_ranges_changes_nothing() {
    for case in Case::all_in("ops") {
        for part in case.source().split("// -----") {
            let (module, mut names) = (read(&part, 1), Vec::new());
            for value in module.walk().flat_map(values_of) {
                let Some(definition) = value.source_range() else { continue };
                names.extend(value.source_uses().chain([definition.clone()]).map(|name| (name, definition.start)));
            }
            names.sort_by_key(|(name, _)| name.start);
            names.dedup();
            let (mut renamed, mut copied) = (String::new(), part.range().start);
            for (name, number) in names {
                write!(renamed, "{}%renamed{number}", &part.text()[copied..name.start]).unwrap();
                copied = name.end;
            }
            renamed.push_str(&part.text()[copied..part.range().end]);
            let again = read(&Source::new(&case.name, renamed.as_bytes()), 1);
            assert_eq!(again.to_string(), module.to_string(), "{}", case.name);
        }
    }
}
