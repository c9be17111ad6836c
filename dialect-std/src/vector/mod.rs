//! The `vector` dialect.

/// The dialect, to register.
pub static DIALECT: mlirs_core::Dialect = mlirs_core::Dialect::new("vector");
