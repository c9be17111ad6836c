//! `--verify-roundtrip`: what is written must read back as the same IR.

use mlirs_core::{Diagnostic, Diagnostics, Module, Operation, ParseOptions, PrintOptions, Source};

/// Checks `module` through generic text and through bytecode.
pub(crate) fn verify(module: &Module, options: &ParseOptions) -> Result<(), Diagnostics> {
    let (text, mut bytecode) = (in_full(module), Vec::new());
    module.write_bytecode(&mut bytecode).map_err(|error| module.root().emit_op_error(error))?;
    for (format, bytes) in [("text", &text), ("bytecode", &bytecode)] {
        let again = module.context().parse(&Source::new(format, bytes), options).map_err(|errors| {
            let error = module.root().emit_op_error(format_args!("cannot be read back from {format}"));
            errors.iter().map(Diagnostic::message).fold(error, Diagnostic::with_note)
        })?;
        if in_full(&again) != text {
            return Err(module
                .root()
                .emit_op_error(format_args!("differs after a round trip through {format}"))
                .into());
        }
    }
    Ok(())
}

fn in_full(module: &Module) -> Vec<u8> {
    let mut text = Vec::new();
    // Writing to a vector cannot fail.
    let _ = module.print(&mut text, &PrintOptions::default().generic(true).debug_info(true));
    text
}
