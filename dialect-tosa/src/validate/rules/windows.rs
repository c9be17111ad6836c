//! Ops whose kernel, strides and padding are operands.

use mlirs_core::{OpRef, Operation, Result, ensure};

use super::Known;
use crate::checks::at_least;

/// The rules that the verifier has applied to constants hold for what shape ops compute too.
pub(super) fn computed(op: OpRef<'_>, known: &mut Known<'_>) -> Result<()> {
    let numbers = |name| {
        let operand = op.definition().operands().iter().position(|declared| declared.name() == name);
        operand.and_then(|operand| known.shapes.get(op.operand(operand))).unwrap_or_default()
    };
    for name in ["kernel", "stride", "dilation"] {
        at_least(op, name, &numbers(name), 1)?;
    }
    let pad = numbers("pad");
    at_least(op, "padding", &pad, 0)?;
    for (ends, kernel) in pad.chunks(2).zip(numbers("kernel")) {
        let most = ends.iter().copied().max().unwrap_or_default();
        ensure!(op, most < kernel, "expected padding to be less than the size {kernel} of the kernel, got {most}");
    }
    Ok(())
}
