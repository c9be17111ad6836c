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

/// Both ways in which a product is shared among threads, and a transpose that is large enough to be shared.
#[test]
fn large_products_have_the_sums_of_plain_loops() {
    for [rows, depth, columns] in [[7, 300, 250], [250, 300, 19]] {
        let sizes = [[rows, depth], [depth, columns], [rows, columns]];
        let [left, right, product] = sizes.map(|[rows, columns]| format!("1x{rows}x{columns}"));
        let program = format!(
            "func.func @main(%x: tensor<{left}xi8>, %y: tensor<{right}xi8>) -> tensor<{product}xi32> {{
               %one = arith.constant dense<1> : tensor<1xi8>
               %z = tosa.matmul %x, %y, %one, %one
                 : (tensor<{left}xi8>, tensor<{right}xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<{product}xi32>
               return %z : tensor<{product}xi32>
             }}"
        );
        let module = mlirs::runnable_dialects().parse_str(&program).unwrap();
        let (mut interpreter, mut inputs) = (Interpreter::new(&module, None).unwrap(), Vec::new());
        interpreter.fill_randomly(&mut inputs, 16).unwrap();
        let result = interpreter.run(&inputs).unwrap().results.remove(0);
        let centred = |input: usize, position| inputs[input].get(position).signed(8) - 1;
        for position in 0..rows * columns {
            let (row, column) = (position / columns, position % columns);
            let products =
                (0..depth).map(|place| centred(0, row * depth + place) * centred(1, place * columns + column));
            assert_eq!(result.get(position).signed(32), products.sum::<i64>(), "[{row}, {column}] of {product}");
        }
    }
}
