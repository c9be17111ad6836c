//! The dialects that real files wrap around affine, SPIR-V and TOSA. Each is a module, and a feature of the same name.
//!
//! ```
//! use mlirs_core::prelude::*;
//!
//! let mut context = Context::new();
//! mlirs_dialect_std::register(&mut context);
//! let module = context.parse_str("func.func @one() -> i32 { %0 = arith.constant 1 : i32  return %0 : i32 }")?;
//! assert!(module.to_string().contains("return %c1_i32 : i32"));
//! # Ok::<(), mlirs_core::Diagnostics>(())
//! ```
#![forbid(unsafe_code)]

pub use mlirs_core;

#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(feature = "quant")]
pub mod quant;
#[cfg(feature = "run")]
pub mod run;
#[cfg(feature = "scf")]
pub mod scf;
mod shared;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

static DIALECTS: &[&mlirs_core::Dialect] = &[
    #[cfg(feature = "arith")]
    &arith::DIALECT,
    #[cfg(feature = "bufferization")]
    &bufferization::DIALECT,
    #[cfg(feature = "cf")]
    &cf::DIALECT,
    #[cfg(feature = "complex")]
    &complex::DIALECT,
    #[cfg(feature = "func")]
    &func::DIALECT,
    #[cfg(feature = "index")]
    &index::DIALECT,
    #[cfg(feature = "math")]
    &math::DIALECT,
    #[cfg(feature = "memref")]
    &memref::DIALECT,
    #[cfg(feature = "quant")]
    &quant::DIALECT,
    #[cfg(feature = "scf")]
    &scf::DIALECT,
    #[cfg(feature = "tensor")]
    &tensor::DIALECT,
    #[cfg(feature = "ub")]
    &ub::DIALECT,
    #[cfg(feature = "vector")]
    &vector::DIALECT,
];

/// Registers every dialect whose feature is on.
pub fn register(context: &mut mlirs_core::Context) {
    for dialect in DIALECTS {
        context.register(dialect);
    }
}
