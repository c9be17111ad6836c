//! Times parsing, verifying, inferring and printing apart, on one thread and on all.
//!
//! Run it with `cargo bench -p mlirs-tests --bench stages`.

use std::io;
use std::time::Duration;

use mlirs_core::{ParseOptions, PassManager, PrintOptions, Source};
use mlirs_tests::{Case, best_time, bytecode, context, parse, print};

const BYTES: usize = 10_000_000;

fn main() {
    let model = include_str!("../../samples/mobilenet_v2.mlir").replace("?x96x96x3", "4x96x96x3");
    let affine = repeated("affine");
    let inputs = [
        ("bytecode", bytecode(&parse(&Source::new("affine", &affine)).expect("the cases are valid"))),
        ("affine", affine),
        ("spirv", repeated("spirv")),
        ("tosa", repeated("tosa")),
        ("model", model.repeat(BYTES / model.len()).into()),
    ];
    println!("milliseconds    MB  threads     parse  +verify    infer    print");
    for (name, bytes) in &inputs {
        for threads in [1, 0] {
            let options = ParseOptions::default().allow_unregistered_dialects(true).threads(threads);
            let read =
                |options: &ParseOptions| context().parse(&Source::new(name, bytes), options).expect("it is valid");
            let parsing = best_time(|| options.clone().verify(false), |options| read(&options));
            let verifying = best_time(|| (), |()| read(&options)).saturating_sub(parsing);
            let (module, mut passes) = (read(&options), PassManager::new(&context()));
            passes
                .threads(threads)
                .add_pipeline("builtin.module(builtin.module(tosa-infer-shapes))")
                .expect("the pass exists");
            let infer = |mut module| (passes.run(&mut module).expect("the model is sound"), module);
            let inferring = if *name == "model" { best_time(|| read(&options), infer) } else { Duration::ZERO };
            let printing =
                best_time(|| PrintOptions::default().threads(threads), |how| module.print(&mut io::sink(), &how));
            let times =
                [parsing, verifying, inferring, printing].map(|time| format!("{:9.1}", time.as_secs_f64() * 1e3));
            let threads = if threads == 1 { "one" } else { "all" };
            println!("{name:12} {:5.1}  {threads:8}{}", bytes.len() as f64 / 1e6, times.concat());
        }
    }
}

/// The test cases of a dialect, each in a module of its own, over and over.
fn repeated(dialect: &str) -> Vec<u8> {
    let standalone = |case: &Case| {
        print(&parse(&case.source()).expect("the case is valid"), &PrintOptions::default().local_scope(true))
    };
    let once: String = Case::all_in(&format!("ops/{dialect}")).iter().map(standalone).collect();
    format!("module {{\n{once}}}\n").repeat(BYTES / once.len()).into()
}
