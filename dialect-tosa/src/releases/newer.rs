//! How the releases after MLIR 22 differ.

use mlirs_core::releases::Difference;

pub(super) const DIFFERENCES: &[Difference] = &[];
