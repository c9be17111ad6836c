//! Files of other releases of MLIR.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use mlirs_core::base::Severity;
use mlirs_core::releases::History;
use mlirs_core::{Diagnostic, Module, Operation, ParseOptions, PrintOptions, Source};
use mlirs_tests::{Case, context, parse, print};

fn read_as(release: impl Into<Option<u32>>, bytes: &[u8]) -> Result<Module, mlirs_core::Diagnostics> {
    context().parse(&Source::new("file", bytes), &ParseOptions::default().input_release(release))
}

fn text_of(module: &Module) -> String {
    print(module, &PrintOptions::default())
}

fn lines_of(diagnostics: &[Diagnostic]) -> String {
    diagnostics.iter().map(|each| format!("{each}\n")).collect()
}

/// The number in the line of `part` that starts with `label`.
fn stated(part: &Source<'_>, label: &str) -> Option<u32> {
    part.text()[part.range()].lines().find_map(|line| line.strip_prefix(label)?.split(':').next()?.trim().parse().ok())
}

/// A part with `// MLIR N` is of that release, and one with `// FOR N` is written for it. Any other is of none.
#[test]
fn cases() {
    for case in Case::all_in("releases") {
        let report = |part: &Source<'_>| match stated(part, "// FOR") {
            Some(release) => written_for(release, &parse(part).unwrap()),
            None => upgraded(part),
        };
        case.assert_snapshot(&Vec::from_iter(case.source().split("// -----").iter().map(report)).join("// -----\n"));
    }
}

fn upgraded(part: &Source<'_>) -> String {
    let module = match parse(part) {
        Ok(module) => module,
        Err(errors) => return lines_of(&errors),
    };
    let (text, release) = (text_of(&module), stated(part, "// MLIR").expect("a part of no release is an error"));
    let options = ParseOptions::default().allow_unregistered_dialects(true);
    let told = context().parse(part, &options.clone().input_release(release)).unwrap();
    assert_eq!(text_of(&told), text, "naming the release changes nothing");
    assert!(told.warnings().iter().all(|each| each.severity() != Severity::Remark));
    let again = context().parse(&Source::new("again", text.as_bytes()), &options.input_release(22)).unwrap();
    assert_eq!(text_of(&again), text, "what comes out is MLIR 22's");
    lines_of(module.warnings()) + &text
}

fn written_for(release: u32, module: &Module) -> String {
    let target = match module.for_release(release) {
        Ok(target) => target,
        Err(errors) => return lines_of(&errors),
    };
    let (mut custom, mut generic, mut bytecode, mut report) = (Vec::new(), Vec::new(), Vec::new(), String::new());
    target.print(&mut custom, &PrintOptions::default()).unwrap();
    target.print(&mut generic, &PrintOptions::default().generic(true)).unwrap();
    target.write_bytecode(&mut bytecode).unwrap();
    for text in [custom, generic] {
        assert_eq!(text_of(&read_as(release, &text).unwrap()), text_of(module));
        write!(report, "{}", String::from_utf8_lossy(&text)).unwrap();
    }
    let again = read_as(None, &bytecode).unwrap();
    assert_eq!((text_of(&again), again.input_release()), (text_of(module), Some(release)));
    report
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("binaries/releases").join(name)).unwrap()
}

/// Each `N.mlirbc` is what MLIR N wrote of `N.mlir`.
#[test]
fn bytecode_is_read_by_its_producers_release() {
    for release in [16, 17, 19, 20, 21] {
        let module = read_as(None, &fixture(&format!("{release}.mlirbc"))).unwrap();
        assert_eq!(module.input_release(), Some(release));
        assert_eq!(text_of(&module), text_of(&read_as(release, &fixture(&format!("{release}.mlir"))).unwrap()));
        assert!(text_of(&module).contains("atomic_rmw maximumf"));
    }
}

/// A fixture whose producer has another name of the same length.
fn renamed(name: &str, producer: &[u8; 10]) -> Vec<u8> {
    let mut bytes = fixture(name);
    bytes[5..15].copy_from_slice(producer);
    bytes
}

#[test]
fn a_producer_of_another_name_leaves_the_choice_to_the_file() {
    let module = read_as(None, &renamed("21.mlirbc", b"exporter-1")).unwrap();
    assert_eq!(text_of(&module), text_of(&read_as(None, &fixture("21.mlirbc")).unwrap()));
}

#[test]
fn a_file_that_two_releases_read_differently_is_refused() {
    let bytes = renamed("either.mlirbc", b"exporter-1");
    insta::assert_snapshot!(read_as(None, &bytes).unwrap_err());
    assert!(text_of(&read_as(21, &bytes).unwrap()).contains("atomic_rmw mins"));
    assert!(text_of(&read_as(22, &bytes).unwrap()).contains("atomic_rmw maxu"));
}

#[test]
fn mlir_16_stores_how_many_dimensions_of_a_vector_are_scalable() {
    let module = read_as(None, &fixture("scalable.mlirbc")).unwrap();
    assert!(text_of(&module).contains("@f(vector<2x[4]x[8]xf32>)"));
}

#[test]
fn only_known_releases_can_be_named() {
    let errors = read_as(14, b"module {}").unwrap_err();
    assert_eq!(errors.to_string(), "error: MLIR 14 is not among the releases that are read, 15 to 24");
    assert!(read_as(22, b"module {}").unwrap().for_release(19).is_err());
}

#[test]
fn every_difference_is_about_an_op_that_exists() {
    assert_eq!(Vec::from_iter(context().dialects().flat_map(History::misspelt_ops)), [""; 0]);
}

#[test]
fn a_large_old_file_reads_the_same_on_any_number_of_threads() {
    let function = |number| {
        format!(
            "func.func @f{number}(%x: tensor<2x3xf32>) -> tensor<6xf32> {{
               %y = tosa.reshape %x {{new_shape = array<i64: 6>}} : (tensor<2x3xf32>) -> tensor<6xf32>
               return %y : tensor<6xf32>
             }}\n"
        )
    };
    let text: String = (0..6000).map(function).collect();
    let read =
        |threads| context().parse(&Source::new("large", text.as_bytes()), &ParseOptions::default().threads(threads));
    let (alone, shared) = (read(1).unwrap(), read(0).unwrap());
    assert_eq!((text_of(&alone), alone.warnings()), (text_of(&shared), shared.warnings()));
    assert_eq!(alone.walk().filter(|op| op.name() == "tosa.const_shape").count(), 6000);
}
