//! Lists a model's ops with the shapes of their results, and the bytes of its weights.
//!
//! Run it with `cargo run -p mlirs-dialect-tosa --example list_ops samples/mobilenet_v2.mlir`.

use mlirs_dialect_tosa::mlirs_core::prelude::*;
use mlirs_dialect_tosa::{ConstOp, DIALECT};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: list_ops MODEL")?;
    let module = Context::new().with(&DIALECT).parse_file(path)?;
    let (mut stored, mut elided) = (0, 0);
    for op in module.walk().filter(|op| !op.results().is_empty()) {
        let types: Vec<String> = op.results().types().map(|ty| ty.to_string()).collect();
        let weights = match op.cast::<ConstOp>().map(|constant| constant.values().tensor_bytes()) {
            Some(Some(bytes)) => {
                stored += bytes.len();
                format!("  {} bytes", bytes.len())
            }
            Some(None) => {
                elided += 1;
                "  elided".to_owned()
            }
            None => String::new(),
        };
        println!("{:24} {}{weights}", op.name(), types.join(", "));
    }
    println!("{stored} bytes of weights, and {elided} constants whose data is elided");
    Ok(())
}
