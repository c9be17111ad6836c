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
mod base;
pub mod builtin;
mod bytecode;
mod data;
mod definition;
pub mod edit;
pub mod interfaces;
mod ir;
mod load;
pub mod numeric;
mod passes;
pub mod rewrite;
mod text;
mod verify;

pub use affine::{AffineBinaryOp, AffineConstraint, AffineExpr, AffineExprKind, AffineMap, IntegerSet};
pub use base::{Diagnostic, Diagnostics, FileName, Limits, Name, Position, Result, Severity, Source, with_room};
pub use bytecode::{DialectBytecodeReader, DialectBytecodeWriter, TypeEncoding};
pub use data::{
    AnyDialectAttribute, AnyDialectType, AsmPrinter, Attribute, AttributeKind, Blob, DYNAMIC, DenseArray,
    DenseElements, DenseStrings, DialectAttribute, DialectType, Distinct, Element, FileLocation, FunctionType,
    LocationKind, MemRefType, NamedAttribute, Opaque, PrintOptions, Resource, Signedness, SparseElements,
    StridedLayout, SymbolRef, TensorType, Type, TypeKind, VectorType,
};
pub use definition::{
    Argument, Arguments, Arity, AsmParser, AttributeConstraint, AttributeDeclaration, AttributeDefinition, Check,
    Context, Dialect, EnumCases, Enumeration, GrammarRule, Group, InferenceInput, OpAsmParser, OpAsmPrinter,
    OpDefinition, Operands, Pass, PassDefinition, PassOptions, Presence, Printable, RegionConstraint, RegionStyle,
    ShapedTypeComponents, Syntax, Traits, TypeConstraint, TypeDefinition, Types, UnresolvedOperand, ValueShapeRange,
    Verifier, checks, constraints,
};
pub use edit::{Editor, InsertionPoint};
pub use interfaces::function;
pub use ir::{
    Attributes, BlockId, BlockRef, Dominance, Module, Op, OpId, OpRef, Operation, OperationState, Ops, Region,
    RegionId, RegionRange, RegionRef, Use, Value, ValueId, ValueRange, Values, Visibility, Walk,
};
pub use load::Importer;
pub use numeric::{Float, FloatKind, Integer};
pub use passes::{PassManager, PassRun, PassStage};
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
