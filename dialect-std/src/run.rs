//! What the ops of this crate compute, for `mlirs-interpreter`.

use mlirs_core::Context;

#[cfg(feature = "arith")]
pub use crate::arith::run::Combiner;
#[cfg(feature = "memref")]
pub use crate::memref::run::transfer;

/// Gives the ops of every dialect whose feature is on their semantics, in the modules that are read from now on.
#[cfg_attr(not(feature = "all"), allow(unused_variables))]
pub fn attach(context: &mut Context) {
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
