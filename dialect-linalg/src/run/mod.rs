//! What the ops compute, for `mlirs-interpreter`. The loops of a structured op run in order, whatever their kinds.

mod operand;
mod packing;
mod softmax;
mod structured;

use mlirs_core::Context;
use mlirs_interpreter::{Semantics, semantics};

use crate::structured::Structure;
use crate::{DIALECT, IndexOp, PackOp, SoftmaxOp, UnPackOp};

/// Gives the ops of this dialect, and of those that it needs, their semantics in the modules that are read from now on.
pub fn attach(context: &mut Context) {
    static STRUCTURED: Semantics = Semantics(structured::compile);

    mlirs_dialect_std::run::attach(context);
    for op in DIALECT.op_definitions().filter(|op| op.interface::<Structure>().is_some()) {
        context.attach(op, &STRUCTURED);
    }
    semantics! { context;
        // The op around it sets its result.
        IndexOp => |_, _| Ok(());
        PackOp => packing::pack;
        UnPackOp => packing::unpack;
        SoftmaxOp => softmax::compile;
    }
}
