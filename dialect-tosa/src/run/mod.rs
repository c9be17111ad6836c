//! What the ops compute, for `mlirs-interpreter`.
//!
//! Integers are exact. Floats are worked out in `f32` or `f64`, in a fixed order, and rounded once to their type. A
//! broken `ERROR_IF` or `REQUIRE` rule of the specification is an error.

mod call;
mod control;
mod conversion;
mod convolution;
mod elementwise;
mod fourier;
mod indexing;
mod layout;
mod map;
mod pooling;
mod product;
mod reduction;
mod window;

use mlirs_core::{Context, Type};
use mlirs_interpreter::Representation;

use crate::types::shape_rank;

pub(crate) static REPRESENTATION: Representation =
    Representation(|ty| Some(Type::tensor(&[shape_rank(ty)? as i64], Type::index())));

/// Gives the ops of this dialect, and of those that it needs, their semantics in the modules that are read from now on.
pub fn attach(context: &mut Context) {
    mlirs_dialect_std::run::attach(context);
    control::attach(context);
    conversion::attach(context);
    convolution::attach(context);
    elementwise::attach(context);
    fourier::attach(context);
    indexing::attach(context);
    layout::attach(context);
    pooling::attach(context);
    reduction::attach(context);
}

/// Attaches kernels, which take a [`Call`](call::Call) and give the op's one result.
macro_rules! kernels {
    ($context:expr; $($($op:ident)+ => $kernel:expr;)*) => {
        mlirs_interpreter::semantics! { $context; $($($op)+ => |op, code| $crate::run::call::operator(op, code, $kernel);)* }
    };
}
use kernels;
