//! Verifier rules that several families of ops share.

use mlirs_core::{Attribute, OpRef, Operation, Result, Traits, Type, Value, checks, ensure};

use crate::{ConstantOp, ReferenceOfOp, SpecConstantOperationOp};

/// As [`ensure!`], for the messages that do not start with the op's name.
macro_rules! require {
    ($op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(mlirs_core::Operation::emit_error($op, format_args!($($message)+)));
        }
    };
}

/// States a rule of the SPIR-V specification that MLIR does not check.
macro_rules! warn_unless {
    ($verifier:expr, $op:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $verifier.warn(mlirs_core::Operation::emit_op_error($op, format_args!($($message)+)));
        }
    };
}

pub(crate) use {require, warn_unless};

pub(crate) const PURE: &[Traits] = &[Traits::PURE];
pub(crate) const COMMUTATIVE: &[Traits] = &[Traits::COMMUTATIVE];

/// The ops around `op`, up to the nearest symbol table.
#[inline]
pub(crate) fn scopes_around(op: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    op.ancestors().take_while(|outer| !outer.has(Traits::SYMBOL_TABLE))
}

#[inline]
pub(crate) fn enclosing_function(op: OpRef<'_>) -> Option<OpRef<'_>> {
    scopes_around(op).find(|outer| outer.has(Traits::FUNCTION))
}

#[inline]
pub(crate) fn holds(op: OpRef<'_>, condition: bool, rule: &str) -> Result<()> {
    ensure!(op, condition, "failed to verify that {rule}");
    Ok(())
}

pub(crate) fn in_function(op: OpRef<'_>) -> Result<()> {
    holds(op, enclosing_function(op).is_some(), "op must appear in a function-like op's block")
}

pub(crate) fn in_module(op: OpRef<'_>) -> Result<()> {
    let is_inside = op.parent_op().is_some_and(|parent| parent.has(Traits::SYMBOL_TABLE));
    holds(op, is_inside, "op must appear in a module-like op's block")
}

/// The operands at `positions`, and the result, have one type.
#[inline]
pub(crate) fn result_is_like(op: OpRef<'_>, positions: std::ops::Range<usize>) -> Result<()> {
    let result = result_type(op);
    if op.operands().slice(positions.clone()).types().all(|ty| ty == result) {
        return Ok(());
    }
    let groups = op.definition().operands()[positions].iter().chain(op.definition().results());
    let names: Vec<_> = groups.map(|group| group.name()).collect();
    Err(op.emit_op_error(format_args!("failed to verify that all of {{{}}} have same type", names.join(", "))))
}

/// The first `COUNT` operands have the type of the result.
pub(crate) fn result_is_like_first<const COUNT: usize>(op: OpRef<'_>) -> Result<()> {
    result_is_like(op, 0..COUNT)
}

pub(crate) fn vectors_have_one_type(op: OpRef<'_>) -> Result<()> {
    checks::all_types_match(op, "vector1, vector2", &operand_types::<2>(op))
}

#[inline]
pub(crate) fn operand_types<const COUNT: usize>(op: OpRef<'_>) -> [Type; COUNT] {
    std::array::from_fn(|position| op.operand(position).ty())
}

#[inline]
pub(crate) fn result_type(op: OpRef<'_>) -> Type {
    op.result_at(0).ty()
}

/// The value of a `spirv.Constant` that is an integer, read as signed.
#[inline]
pub(crate) fn constant_integer(value: Value<'_>) -> Option<i64> {
    let constant = value.defining_op().filter(|op| op.is::<ConstantOp>())?.attribute("value")?;
    constant.as_integer()?.wrapped(constant.ty()?.bit_width()?, true).to_i64()
}

/// Whether a pipeline may set it when it is created.
pub(crate) fn is_spec_constant(value: Value<'_>) -> bool {
    value.defining_op().is_some_and(|op| op.is::<ReferenceOfOp>() || op.is::<SpecConstantOperationOp>())
}

pub(crate) fn is_constant(value: Value<'_>) -> bool {
    value.defining_op().is_some_and(|op| op.is::<ConstantOp>()) || is_spec_constant(value)
}

/// The name in a reference, without its `@`.
pub(crate) fn name_in(reference: &Attribute) -> impl std::fmt::Display {
    String::from_utf8_lossy(reference.as_flat_symbol_ref().unwrap_or_default())
}
