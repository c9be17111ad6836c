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

use mlirs_core::{OpRef, Operation, Result, Type, TypeConstraint, Value};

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

fn is_number(ty: Type) -> bool {
    ty.is_signless_integer() || ty.is_float()
}

/// As `ensure!`, for the messages that do not start with the name of the op.
fn require(op: OpRef<'_>, holds: bool, message: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(op.emit_error(message)) }
}
