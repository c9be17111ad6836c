//! What must hold for any input: nothing panics, and what is accepted survives being written and read again.

use std::sync::LazyLock;

use mlirs::mlirs_core::builtin::ModuleOp;
use mlirs::mlirs_core::{Context, Diagnostics, Module, Operation, ParseOptions, PassManager, PrintOptions, Source};

/// Every dialect.
pub static CONTEXT: LazyLock<Context> = LazyLock::new(mlirs::all_dialects);

/// Reads text or bytecode, and checks it if it is accepted.
pub fn check_file(bytes: &[u8]) -> Option<Module> {
    let module = parse(bytes, true).ok()?;
    check_module(&module);
    Some(module)
}

/// The custom form, the generic form and the bytecode of `module` must each read back to the same text.
pub fn check_module(module: &Module) {
    let custom = PrintOptions::default();
    let text = print(module, &custom);
    let mut bytecode = Vec::new();
    module.write_bytecode(&mut bytecode).unwrap();
    let read_back = |written: &[u8]| {
        let again = parse(written, module.root().is::<ModuleOp>());
        print(&again.unwrap_or_else(|errors| panic!("{errors}\n{}", String::from_utf8_lossy(written))), &custom)
    };
    assert_eq!(read_back(print(module, &custom.clone().generic(true)).as_bytes()), text);
    assert_eq!(read_back(&bytecode), text);
    assert_eq!(without_subscripts(&read_back(text.as_bytes())), without_subscripts(&text));
}

/// As in MLIR, reading `[%b, %a + %b]` numbers the values as they come, which can reorder the terms of a sum.
fn without_subscripts(text: &str) -> String {
    const OPS: [&str; 6] = ["load ", "store ", "vector_", "prefetch ", "dma_", "parallel "];
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        let has_some = line.split_once(" affine.").is_some_and(|(_, rest)| OPS.iter().any(|op| rest.starts_with(op)));
        let mut depth = 0;
        kept.extend(line.chars().filter(|&character| {
            depth += i32::from("[(".contains(character)) - i32::from("])".contains(character));
            depth <= 0 || !has_some
        }));
    }
    kept
}

/// A pass may refuse `module`, but may not panic.
pub fn run_each_pass(module: &Module) {
    for pass in CONTEXT.passes() {
        let mut passes = PassManager::new(&CONTEXT);
        passes.add(pass.name(), "").unwrap();
        let mut copy = module.clone();
        if passes.run(&mut copy).is_ok() {
            print(&copy, &PrintOptions::default());
        }
    }
}

fn parse(bytes: &[u8], wraps: bool) -> Result<Module, Diagnostics> {
    let options = ParseOptions::default().allow_unregistered_dialects(true).implicit_module(wraps);
    CONTEXT.parse(&Source::new("input", bytes), &options)
}

fn print(module: &Module, options: &PrintOptions) -> String {
    let mut text = Vec::new();
    module.print(&mut text, options).unwrap();
    String::from_utf8(text).unwrap()
}
