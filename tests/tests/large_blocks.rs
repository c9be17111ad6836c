//! One large block is read on several threads, with the same result as on one.

use mlirs_core::{ParseOptions, PrintOptions, Source};
use mlirs_tests::{context, print};

const LINES: usize = 20_000;

/// A function in which each op uses the one before it, a far one and the argument. `special` comes near its end.
fn function(special: &str) -> String {
    let line = |number: usize| match number {
        _ if number == LINES - 3000 => format!("{special}\n%v{number} = arith.addi %x, %x : i32\n"),
        _ if number % 100 == 7 => format!(
            "%v{number} = scf.if %c -> i32 {{ %t = arith.muli %v{}, %x : i32 scf.yield %t : i32 }}\n\
             else {{ scf.yield %pair#1 : i32 }}\n",
            number / 3
        ),
        _ => format!("%v{number} = arith.addi %v{}, %v{} : i32\n", number - 1, number / 2),
    };
    let start = "func.func @f(%x: i32, %c: i1) {\n%pair:2 = arith.mulsi_extended %x, %x : i32\n";
    format!("{start}%v0 = arith.addi %x, %x : i32\n{}return\n}}", String::from_iter((1..LINES).map(line)))
}

/// The text or the errors, which must not depend on the threads.
fn read(text: &str) -> Result<String, String> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let [alone, shared] = [1, 0].map(|threads| {
        let options = ParseOptions::default().threads(threads);
        let module = pool.install(|| context().parse(&Source::new("large", text.as_bytes()), &options));
        module.map(|module| print(&module, &PrintOptions::default().debug_info(true))).map_err(|all| all.to_string())
    });
    assert!(alone == shared, "the threads have changed the result");
    alone
}

#[test]
fn names_reach_across_chunks() {
    assert_eq!(read(&function("")).unwrap().matches("arith.addi").count(), LINES - LINES / 100);
}

#[test]
fn a_name_that_clashes_with_an_earlier_chunk_is_an_error() {
    let cases = [
        ("%v5 = arith.addi %x, %x : i32", "redefinition of SSA value '%v5'"),
        ("scf.if %c { %v5 = arith.addi %x, %x : i32 }", "redefinition of SSA value '%v5'"),
        ("%u = arith.negf %v5 : f32", "expects different type"),
        ("%u = arith.addi %pair#2, %x : i32", "invalid result number"),
        ("%u = arith.addi %t, %x : i32", "does not dominate"),
        ("%u = arith.addi %nowhere, %x : i32", "undeclared SSA value"),
    ];
    for (special, message) in cases {
        let errors = read(&function(special)).unwrap_err();
        assert!(errors.contains(message), "{special}: {errors}");
    }
}

#[test]
fn a_block_may_end_and_a_graph_may_look_ahead() {
    read(&function("cf.br ^next\n^next:")).unwrap();
    let line = |number| {
        format!("%v{number} = builtin.unrealized_conversion_cast %v{} : i32 to i32\n", (number * 7 + 1) % LINES)
    };
    read(&String::from_iter((0..LINES).map(line))).unwrap();
}
