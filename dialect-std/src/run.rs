//! What the ops of this crate compute, for `mlirs-interpreter`.

use mlirs_core::builtin::UnrealizedConversionCastOp;
use mlirs_core::{Context, OpRef, Operation, Type};
use mlirs_interpreter::{Compiler, Outcome, demand, semantics};

#[cfg(feature = "arith")]
pub use crate::arith::run::Combiner;
#[cfg(feature = "memref")]
pub use crate::memref::run::transfer;

/// Gives the ops of every dialect whose feature is on their semantics, in the modules that are read from now on.
pub fn attach(context: &mut Context) {
    semantics!(context; UnrealizedConversionCastOp => change_sign;);
    #[cfg(feature = "arith")]
    crate::arith::run::attach(context);
    #[cfg(feature = "bufferization")]
    crate::bufferization::run::attach(context);
    #[cfg(feature = "cf")]
    crate::cf::run::attach(context);
    #[cfg(feature = "complex")]
    crate::complex::run::attach(context);
    #[cfg(feature = "func")]
    crate::func::run::attach(context);
    #[cfg(feature = "index")]
    crate::index::run::attach(context);
    #[cfg(feature = "math")]
    crate::math::run::attach(context);
    #[cfg(feature = "memref")]
    crate::memref::run::attach(context);
    #[cfg(feature = "quant")]
    crate::quant::run::attach(context);
    #[cfg(feature = "scf")]
    crate::scf::run::attach(context);
    #[cfg(feature = "tensor")]
    crate::tensor::run::attach(context);
    #[cfg(feature = "ub")]
    crate::ub::run::attach(context);
    #[cfg(feature = "vector")]
    crate::vector::run::attach(context);
}

/// The lowerings of TOSA leave such casts between integers that differ only in having a sign.
fn change_sign<'m>(op: OpRef<'m>, code: &mut Compiler<'m, '_>) -> Outcome {
    demand!(op.operands().len() == 1 && op.results().len() == 1, "can be run only on one value");
    let (from, to) = (op.operand(0).ty(), op.result_at(0).ty());
    let width = |ty: Type| ty.element_type().bit_width().filter(|_| ty.element_type().is_integer() && !ty.is_memref());
    let is_alike = width(from).is_some() && width(from) == width(to) && from.shape() == to.shape();
    demand!(is_alike && from.is_shaped() == to.is_shaped(), "cannot be run from '{from}' to '{to}'");
    code.elementwise(op, 0, |[x]| Ok(x))
}
