//! The TOSA of other releases of MLIR. Up to 20 they have TOSA before 1.0, and 21 has 1.0 with strings for its cases.

mod attributes;
mod computed;
mod layout;
mod newer;
mod old_op;
mod older;
mod quantization;
mod removed;
mod resize;
mod syntax;
mod windows;

use mlirs_core::releases::History;

pub(crate) static HISTORY: History = History(&[older::DIFFERENCES, newer::DIFFERENCES]);
