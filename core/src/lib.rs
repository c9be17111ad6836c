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
#![forbid(unsafe_code)]

mod affine;
mod attributes;
pub mod builtin;
mod bytecode;
mod context;
mod definition;
mod diagnostic;
pub mod function;
mod import;
mod ir;
mod limits;
mod name;
mod numeric;
mod parallel;
mod parse;
mod passes;
mod print;
mod scan;
mod short_bytes;
mod source;
mod stack;
mod suggestions;
mod syntax;
mod types;
mod verify;

pub use affine::{AffineBinaryOp, AffineConstraint, AffineExpr, AffineExprKind, AffineMap, IntegerSet};
pub(crate) use attributes::FileMetadata;
pub use attributes::{
    AnyDialectAttribute, Attribute, AttributeKind, Blob, DenseArray, DenseElements, DenseStrings, DialectAttribute,
    Distinct, Element, FileLocation, LocationKind, NamedAttribute, Resource, SparseElements, StridedLayout, SymbolRef,
};
pub use bytecode::{DialectBytecodeReader, DialectBytecodeWriter};
pub use context::Context;
pub use definition::{
    Arity, AttributeConstraint, AttributeDeclaration, AttributeDefinition, Check, Dialect, EnumCases, Enumeration,
    Folded, Group, InferenceInput, OpDefinition, Presence, RegionConstraint, ShapedTypeComponents, Syntax, Traits,
    TypeConstraint, TypeDefinition, ValueShapeRange, checks, constraints, control_flow,
};
pub use diagnostic::{Diagnostic, Diagnostics, Position, Result, Severity};
pub use import::Importer;
pub use ir::{
    Attributes, BlockId, BlockRef, Dominance, Editor, InsertionPoint, Module, Op, OpId, OpRef, Operation,
    OperationState, Ops, Region, RegionId, RegionRange, RegionRef, Use, Value, ValueId, ValueRange, Values, Visibility,
    Walk,
};
pub use limits::Limits;
pub use name::Name;
pub use numeric::{Float, FloatKind, Integer};
pub use parse::ParseOptions;
pub use passes::{Pass, PassDefinition, PassManager, PassOptions, PassRun, PassStage, PlannedPass};
pub use print::{AsmPrinter, PrintOptions};
pub use source::Source;
pub use stack::with_room;
pub use syntax::{
    Argument, AsmParser, GrammarRule, OpAsmParser, OpAsmPrinter, Operands, Printable, RegionStyle, Types,
    UnresolvedOperand,
};
pub use types::{
    AnyDialectType, DYNAMIC, DialectType, FunctionType, MemRefType, Opaque, Signedness, TensorType, Type, TypeKind,
    VectorType,
};
pub use verify::Verifier;

/// What a program that reads or edits IR needs in scope.
pub mod prelude {
    pub use crate::{Attribute, Context, InsertionPoint, Module, Op, OpRef, Operation, Region, Type, Value};
}

/// What the macros expand to. It is no part of the API.
#[doc(hidden)]
pub mod __private {
    pub use crate::definition::enumeration::EnumStorage;
    pub use crate::syntax::grammar::{Grammar, Match, Mismatch, SHARED_RULES, run_grammar};
    pub use crate::syntax::literals::check_literals;
}
