//! The `affine` dialect.
#![forbid(unsafe_code)]

pub use mlirs_core;

/// The dialect, to register.
pub static DIALECT: mlirs_core::Dialect = mlirs_core::Dialect::new("affine");
