//! Working out an op on each element of its constant operands.

use mlirs_core::numeric::{Float, Integer, Width};
use mlirs_core::rewrite::{Constants, Folding, all, elementwise};
use mlirs_core::{Attribute, OpRef, Operation, Type};

pub(crate) fn is_poison(constant: &Attribute) -> bool {
    constant.dialect() == "ub"
}

/// Applies `function` to scalar operands, or to each element of dense ones. It also gets the result's element type.
pub(crate) fn elements<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: impl Fn([Attribute; N], Type) -> Option<Attribute>,
) -> Option<Folding> {
    let (constants, ty): ([_; N], _) = (known.operands(op), op.result_at(0).ty());
    if let Some(&poison) = constants.iter().flatten().find(|constant| is_poison(constant)) {
        return Some(poison.clone().into());
    }
    Some(elementwise(ty, all(constants)?, |operands| function(operands, ty.element_type()))?.into())
}

/// For a function that every float type works out by itself.
pub(crate) fn exact<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: fn([Float; N]) -> Option<Float>,
) -> Option<Folding> {
    elements(op, known, |operands, _| {
        function(all(operands.map(|operand| operand.as_float()))?).map(Attribute::from_float)
    })
}

/// `function` gets the width of the first operand.
pub(crate) fn integers<'m, const N: usize>(
    op: OpRef<'m>,
    known: Constants<'m>,
    function: impl Fn(Width, [&Integer; N]) -> Option<Integer>,
) -> Option<Folding> {
    elements(op, known, |operands: [Attribute; N], ty| {
        let values = all(operands.each_ref().map(Attribute::as_integer))?;
        Some(Attribute::integer(ty, function(Width::of(op.operand(0).ty()), values)?))
    })
}
