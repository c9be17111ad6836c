//! MLIR in pure Rust: the IR, the builtin dialect, the text format, bytecode, the verifier and passes.
//!
//! A [`Context`] holds the dialects and reads files into a [`Module`]. Read that through `Copy` views such as
//! [`OpRef`] and [`Value`], and change it through an [`Editor`].
//!
//! ```
//! use mlirs_core::prelude::*;
//!
//! let module = Context::new().parse_str("module @outer { module @inner {} }")?;
//! for op in module.walk() {
//!     println!("{} has {} regions", op.name(), op.regions().len());
//! }
//! assert!(module.root().symbol("inner").is_some());
//! # Ok::<(), mlirs_core::Diagnostics>(())
//! ```
//!
//! To define a dialect, start from [`Dialect`], [`ops!`] and [`grammar!`].
//!
//! The names that most programs need are here at the root. The rest are in the modules, which are layers: each uses
//! only those before it in [`base`], [`numeric`], [`affine`], [`data`], [`ir`] with [`definition`], [`interfaces`],
//! [`edit`], [`releases`], [`bytecode`], [`load`], [`save`], [`overview`], [`rewrite`], [`passes`] and [`builtin`].
#![forbid(unsafe_code)]

pub mod affine;
pub mod base;
pub mod builtin;
pub mod bytecode;
pub mod data;
pub mod definition;
pub mod edit;
pub mod interfaces;
pub mod ir;
pub mod load;
pub mod numeric;
pub mod overview;
pub mod passes;
pub mod releases;
pub mod rewrite;
pub mod save;
mod text;
mod verify;

pub use base::{Diagnostic, Diagnostics, Limits, Result, Source};
pub use data::{AsmPrinter, Attribute, DYNAMIC, DialectAttribute, DialectType, PrintOptions, Type};
pub use definition::{
    AsmParser, AttributeDefinition, Context, Dialect, InferenceInput, OpAsmParser, OpAsmPrinter, Pass, PassDefinition,
    RegionStyle, ShapedTypeComponents, Syntax, Traits, TypeConstraint, TypeDefinition, UnresolvedOperand,
    ValueShapeRange, Verifier, checks, constraints,
};
pub use edit::{Editor, InsertionPoint};
pub use ir::{
    Attributes, BlockId, BlockRef, Module, Op, OpId, OpRef, Operation, OperationState, Region, RegionId, RegionRange,
    RegionRef, Value, ValueId,
};
pub use passes::PassManager;
pub use text::ParseOptions;

/// What a program that reads or edits IR needs in scope.
pub mod prelude {
    pub use crate::{Attribute, Context, InsertionPoint, Module, Op, OpRef, Operation, Region, Type, Value};
}

/// What the macros expand to. It is no part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::base::threads::all as on_threads;
    pub use crate::definition::enumeration::EnumStorage;
    pub use crate::definition::syntax::grammar::{Grammar, Leaf, OwnRule, RuleTable, Term};
    pub use mlirs_grammar::{grammar_in_file, grammar_in_text};
}
