//! The dialect gets all that a built-in one has, and the tutorial shows its real code.

use std::process::Command;

use insta::assert_snapshot;
use mlirs_core::prelude::*;
use mlirs_core::{ParseOptions, PrintOptions, Source};
use signal::{DIALECT, RecordOp};

const EXAMPLE: &str = include_str!("../example.mlir");

fn context() -> Context {
    Context::new().with(&DIALECT)
}

#[test]
fn its_own_tool_runs_its_pass() {
    let run = Command::new(env!("CARGO_BIN_EXE_signal-opt")).args(["example.mlir", "--drop-idle-maps"]).output();
    assert_snapshot!(String::from_utf8(run.unwrap().stdout).unwrap());
}

#[test]
fn it_travels_in_generic_form_and_in_bytecode() {
    let module = context().parse_str(EXAMPLE).unwrap();
    let (mut generic, mut bytecode) = (Vec::new(), Vec::new());
    module.print(&mut generic, &PrintOptions::default().generic(true)).unwrap();
    module.write_bytecode(&mut bytecode).unwrap();
    for bytes in [generic, bytecode] {
        let again = context().parse(&Source::new("again", &bytes), &ParseOptions::default()).unwrap();
        assert_eq!(again.to_string(), module.to_string());
    }
}

#[test]
fn its_builder_infers_the_result() {
    let mut module = context().parse_str(EXAMPLE).unwrap();
    let first = module.walk().find_map(OpRef::cast::<RecordOp>).unwrap();
    let (device, before) = (first.device().id(), InsertionPoint::Before(first.as_op().id()));
    let record = RecordOp::build(device).with_attribute("length", Attribute::i64(16));
    let sound = module.edit().at(before).build_value(record).unwrap();
    assert_eq!(module.value(sound).unwrap().ty(), Type::tensor(&[2, 16], Type::f32()));
}

#[test]
fn its_errors_are_as_good_as_any() {
    let mistakes = [
        ("for 480", "480"),
        ("for 480", "for 481"),
        ("for 480", "for -1"),
        ("2 channels", "0 channels"),
        ("#signal.gain<-6 dB>", "-6"),
        ("-6 dB", "-6 db"),
        ("signal.record", "signal.recrod"),
    ];
    let report = |(right, wrong)| context().parse_str(&EXAMPLE.replacen(right, wrong, 1)).unwrap_err().to_string();
    assert_snapshot!(mistakes.map(report).join("\n\n"));
}

#[test]
fn the_tutorial_quotes_this_crate() {
    let sources = [
        include_str!("../Cargo.toml"),
        include_str!("../src/lib.rs"),
        include_str!("../src/main.rs"),
        include_str!("../src/rewriting.rs"),
        include_str!("../src/signal.pest"),
        EXAMPLE,
    ];
    let blocks = include_str!("../../../docs/tutorial.md").split("```").skip(1).step_by(2);
    let quoted: Vec<_> = blocks.filter_map(|block| block.split_once('\n')).filter(|block| block.0 != "sh").collect();
    assert!(quoted.len() > 5);
    for (_, code) in quoted {
        assert!(sources.iter().any(|source| source.contains(code)), "{code}");
    }
}
