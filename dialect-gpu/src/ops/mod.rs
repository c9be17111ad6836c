//! The ops, by family.

pub(crate) mod attributions;
pub(crate) mod groups;
pub(crate) mod kernels;
pub(crate) mod launches;
pub(crate) mod matrices;
pub(crate) mod memory;
pub(crate) mod sparse_formats;
pub(crate) mod sparse_products;
pub(crate) mod threads;

use std::fmt;

use mlirs_core::interfaces::EffectKind;
use mlirs_core::{OpRef, Operation, Result, Type, TypeConstraint, Value};

use crate::AsyncTokenType;

const NUMBER: TypeConstraint = TypeConstraint::new("Integer or Float", is_number);

/// The argument of `result_names` for an op with results of these names, and perhaps a token.
macro_rules! named {
    ($($name:literal),+) => {
        |op, name| $crate::ops::name_results(op, &[$($name,)+ "asyncToken"], name)
    };
}

use named;

fn name_results<'m>(op: OpRef<'m>, names: &[&str], name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    for (group, text) in names.iter().enumerate().take(op.definition().results().len()) {
        op.result_group(group).first().into_iter().for_each(|first| name(first, format_args!("{text}")));
    }
}

/// An op with dependencies and no token makes the host wait for them, and so see what they have written.
fn report_waiting<'m>(op: OpRef<'m>, report: &mut dyn FnMut(EffectKind, Option<Value<'m>>)) {
    if !op.operand_group(0).is_empty() && !op.results().types().any(Type::is::<AsyncTokenType>) {
        report(EffectKind::Write, None);
    }
}

fn is_number(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_float()
}

/// As `ensure!`, for the messages that do not start with the name of the op.
fn require(op: OpRef<'_>, holds: bool, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(op.emit_error(message)) }
}
