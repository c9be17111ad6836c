//! The ops.

use mlirs_core::constraints::ANY;
use mlirs_core::{Attribute, OperationState, Traits, Type};

use super::PoisonAttr;
use crate::shared::Rule as Shared;
use crate::ub::Rule;

mlirs_core::ops! {
    pub(super) static OPS;

    {
        /// A value that may be passed around, but on which no effect may depend.
        PoisonOp "ub.poison";
    } {
        results { result: ANY }
        attributes { value[= Attribute::new(PoisonAttr)]: PoisonAttr }
        .constant("value")
        .syntax(Rule::poison.syntax())
    }

    {
        /// Ends a block that control never reaches the end of.
        UnreachableOp "ub.unreachable";
    } {
        .traits(&[Traits::TERMINATOR])
        .syntax(Shared::bare.syntax())
    }
}

pub(super) fn materialize(value: &Attribute, ty: Type) -> Option<OperationState> {
    value.is::<PoisonAttr>().then(|| PoisonOp::build().with_result_types([ty]))
}
