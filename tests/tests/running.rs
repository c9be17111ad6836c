//! What programs compute, and where they are stopped: the files under `cases/runs/`.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;

use mlirs::mlirs_interpreter::{Interpreter, Semantics};
use mlirs_core::ir::Visibility;
use mlirs_core::{Module, Operation, ParseOptions, Region};
use mlirs_tests::Case;

fn module(case: &Case) -> Module {
    let options = ParseOptions::default().allow_unregistered_dialects(true);
    let module = mlirs::runnable_dialects().parse(&case.source(), &options);
    module.unwrap_or_else(|errors| panic!("{}: {errors}", case.name))
}

/// Each public function is run. Its name says what it shows.
fn report(module: &Module) -> String {
    let functions = module.root().region_at(0).ops().filter(|op| op.name() == "func.func");
    let entries = functions.filter(|op| op.visibility() == Visibility::Public);
    let mut report = String::new();
    for name in entries.filter_map(|op| str::from_utf8(op.symbol_name()?).ok()) {
        writeln!(report, "@{name}").unwrap();
        match Interpreter::new(module, Some(name)).unwrap().max_steps(100_000).run(&[]) {
            Ok(outputs) => outputs.results.iter().for_each(|result| writeln!(report, "  {result}").unwrap()),
            Err(errors) => errors.to_string().lines().for_each(|line| writeln!(report, "  {line}").unwrap()),
        }
    }
    report
}

#[test]
fn programs_give_their_results_or_their_faults() {
    for case in Case::all_in("runs") {
        case.assert_snapshot(&report(&module(&case)));
    }
}

#[test]
fn every_op_that_runs_has_a_case() {
    let runs: Vec<_> = Case::all_in("runs").iter().map(module).collect();
    let covered: HashSet<_> = runs.iter().flat_map(|module| module.walk().map(Operation::name)).collect();
    // These cases have every op.
    let all: Vec<_> = Case::all_in("ops").iter().map(module).collect();
    let running = all.iter().flat_map(Module::walk).filter(|op| op.interface::<Semantics>().is_some());
    let missing: BTreeSet<_> = running.map(Operation::name).filter(|name| !covered.contains(name)).collect();
    assert_eq!(missing, BTreeSet::new());
}
