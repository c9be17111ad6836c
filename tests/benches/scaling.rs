//! Shows how the time to read, verify and print grows when one thing in the input grows tenfold.
//!
//! Run it with `cargo bench -p mlirs-tests --bench scaling`.

use std::io;

use mlirs_core::PrintOptions;
use mlirs_tests::{best_time, context};

const SMALL: usize = 50_000;

/// What grows, the text before and after it, and its `n`th item.
type Growth = (&'static str, [&'static str; 2], fn(usize) -> String);

const IN_FUNCTION: [&str; 2] = ["func.func @f(%v0: index) {\n", "return\n}"];
const GROWTHS: &[Growth] = &[
    ("functions", ["", ""], |n| format!("func.func @f{n}(%a: i32) -> i32 {{ return %a : i32 }}\n")),
    ("ops in a block", IN_FUNCTION, |n| format!("%v{} = arith.addi %v{n}, %v0 : index\n", n + 1)),
    ("blocks", IN_FUNCTION, |n| format!("cf.br ^b{n}\n^b{n}:\n")),
    ("distinct types", IN_FUNCTION, |n| format!("ub.poison : tensor<{n}xf32>\n")),
    ("distinct attributes", IN_FUNCTION, |n| format!("arith.constant {{name = \"c{n}\"}} {n} : i32\n")),
    ("symbols", ["func.func private @f0()\n", ""], |n| {
        format!("func.func private @f{}() {{ call @f{n}() : () -> ()\nreturn }}\n", n + 1)
    }),
    ("weights", ["arith.constant dense<\"0x", "\"> : tensor<SIZEx128xi8>"], |n| format!("{n:016X}").repeat(16)),
];

fn main() {
    println!("milliseconds           {SMALL:>8} {:>8}   ratio", 10 * SMALL);
    for (name, [before, after], item) in GROWTHS {
        let [small, large] = [SMALL, 10 * SMALL].map(|count| {
            let items: String = (0..count).map(item).collect();
            let text = format!("{before}{items}{}", after.replace("SIZE", &count.to_string()));
            let work = |()| {
                let module = context().parse_str(&text).expect("it is valid");
                (module.print(&mut io::sink(), &PrintOptions::default()), module)
            };
            best_time(|| (), work).as_secs_f64() * 1e3
        });
        println!("{name:22} {small:8.1} {large:8.1} {:7.1}", large / small);
    }
}
