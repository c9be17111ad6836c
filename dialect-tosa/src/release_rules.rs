//! Where the verifier of the releases after MLIR 22 differs on the ops that MLIR 22 has too.
//!
//! An op is judged by the rules of the release that it was read as, and once more by those of the one it is written for.

use mlirs_core::definition::Check;
use mlirs_core::releases::{CURRENT, NEWEST};
use mlirs_core::{OpRef, Result, Verifier};

use crate::inference::warn_of_forbidden_shapes;

/// The first release that has the wider rules of the draft of TOSA 1.1.
pub(crate) const FIRST_NEWER: u32 = CURRENT + 1;

#[inline]
pub(crate) fn is_newer(op: OpRef<'_>) -> bool {
    op.has_rules_since(FIRST_NEWER)
}

/// Applies a rule that the later releases have dropped.
#[inline]
pub(crate) fn unless_newer(op: OpRef<'_>, check: Check) -> Result<()> {
    check(op).or_else(|error| if is_newer(op) { Ok(()) } else { Err(error) })
}

/// Applies a rule that only MLIR 24 has.
#[inline]
pub(crate) fn if_newest(op: OpRef<'_>, check: Check) -> Result<()> {
    if op.has_rules_since(NEWEST) { check(op) } else { Ok(()) }
}

/// Warns of what breaks a `dropped` rule, which the specification still has, or else of forbidden shapes.
#[inline]
pub(crate) fn warn_of_dropped<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>, dropped: Check) -> Result<()> {
    match is_newer(op).then(|| dropped(op)) {
        Some(Err(fault)) => verifier.warn(fault),
        _ => warn_of_forbidden_shapes(op, verifier)?,
    }
    Ok(())
}

/// Fails, with the reason, unless MLIR 22 accepts `op`.
pub(crate) fn passes_current(op: OpRef<'_>) -> Result<()> {
    if is_newer(op) { op.fits_rules_of(CURRENT) } else { Ok(()) }
}

/// The same for MLIR 24.
pub(crate) fn passes_newest(op: OpRef<'_>) -> Result<()> {
    if op.has_rules_since(NEWEST) { Ok(()) } else { op.fits_rules_of(NEWEST) }
}
