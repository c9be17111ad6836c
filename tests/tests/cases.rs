//! The files under `cases/`, each with its snapshot beside it.

use std::collections::HashSet;
use std::fmt::Write;

use mlirs_core::{Diagnostic, Operation, ParseOptions, PassManager, PrintOptions, Source};
use mlirs_tests::{Case, bytecode, context, parse, print};

const MARKER: &str = "// -----";

macro_rules! for_each_dialect {
    ($($dialect:ident)*) => {$(
        #[test]
        fn $dialect() {
            let in_folder = |kind: &str| Case::all_in(&format!("{kind}/{}", stringify!($dialect)));
            assert!(!in_folder("ops").is_empty(), "the dialect has no cases");
            in_folder("ops").iter().for_each(check_round_trips);
            in_folder("errors").iter().for_each(check_diagnostics);
            in_folder("passes").iter().for_each(check_pipeline);
        }
    )*

        const TESTED: &[&str] = &[$(stringify!($dialect)),*];
    };
}

for_each_dialect!(
    affine arith bufferization builtin cf complex func gpu index linalg math memref quant scf spirv tensor tosa ub vector
);

#[test]
fn every_op_has_a_snapshot_that_round_trips() {
    let modules: Vec<_> = Case::all_in("ops").iter().map(|case| parse(&case.source()).unwrap()).collect();
    let covered: HashSet<_> = modules.iter().flat_map(|module| module.walk().map(Operation::name)).collect();
    let context = context();
    let all = context.dialects().flat_map(|dialect| dialect.op_definitions()).map(|op| op.name());
    assert_eq!(all.filter(|name| !covered.contains(name)).collect::<Vec<_>>(), [""; 0]);
    assert!(context.dialects().all(|dialect| TESTED.contains(&dialect.name())));
}

#[test]
fn every_case_is_in_a_dialects_folder() {
    for case in Case::all_in("") {
        let folders: Vec<_> = case.name.split('/').collect();
        assert!(
            ["ops", "errors", "passes", "exports", "releases", "runs"].contains(&folders[0])
                && TESTED.contains(&folders[1]),
            "{}",
            case.name
        );
    }
}

fn check_round_trips(case: &Case) {
    let custom = PrintOptions::default();
    let module = parse(&case.source()).unwrap_or_else(|errors| panic!("{}: {errors}", case.name));
    let text = print(&module, &custom);
    case.assert_snapshot(&text);
    for options in [custom.clone(), custom.clone().generic(true), custom.clone().debug_info(true)] {
        let printed = print(&module, &options);
        let again = parse(&Source::new("again", printed.as_bytes()));
        let again = again.unwrap_or_else(|errors| panic!("{}, {options:?}: {errors}\n{printed}", case.name));
        assert_eq!(print(&again, &custom), text, "{}, {options:?}", case.name);
    }
    let again = parse(&Source::new("again", &bytecode(&module)));
    let again = again.unwrap_or_else(|errors| panic!("{}, bytecode: {errors}", case.name));
    let everything = custom.generic(true).debug_info(true);
    assert_eq!(print(&again, &everything), print(&module, &everything), "{}, bytecode", case.name);
}

fn check_diagnostics(case: &Case) {
    let mut report = String::new();
    for part in case.source().split(MARKER) {
        // Some of what MLIR 22 refuses is right in another release, or among what we add.
        let (text, options) = (&part.text()[part.range()], ParseOptions::default().allow_unregistered_dialects(true));
        let options = if text.contains("// Own rules\n") {
            options
        } else {
            options.input_release(if text.contains("// MLIR 24\n") { 24 } else { 22 })
        };
        let diagnostics =
            context().parse(&part, &options).map_or_else(|errors| errors.to_vec(), |module| module.warnings().to_vec());
        assert!(!diagnostics.is_empty(), "{} is accepted", part.position(part.range().start));
        write_all(&mut report, &diagnostics);
    }
    case.assert_snapshot(&report);
}

fn check_pipeline(case: &Case) {
    let pipeline = case.text.lines().find_map(|line| line.strip_prefix("// PIPELINE:")).expect("a PIPELINE line");
    let mut passes = PassManager::new(&context());
    passes.add_pipeline(pipeline).unwrap();
    let run = |part: &Source<'_>| {
        let mut module = parse(part).unwrap_or_else(|errors| panic!("{}: {errors}", case.name));
        let mut report = String::new();
        match passes.run(&mut module) {
            Ok(warnings) => {
                write_all(&mut report, &warnings);
                report += &print(&module, &PrintOptions::default());
            }
            Err(errors) => write_all(&mut report, &errors),
        }
        report
    };
    case.assert_snapshot(&case.source().split(MARKER).iter().map(run).collect::<Vec<_>>().join(&format!("{MARKER}\n")));
}

fn write_all(report: &mut String, diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| writeln!(report, "{diagnostic}").unwrap());
}
