//! MLIR's IR, builtin dialect, text format, verifier and passes.
#![forbid(unsafe_code)]

mod affine;
mod attributes;
mod context;
mod diagnostic;
mod limits;
mod name;
mod numeric;
mod parse;
mod print;
mod stack;
mod types;

pub use affine::{AffineBinaryOp, AffineConstraint, AffineExpr, AffineExprKind, AffineMap, IntegerSet};
pub use attributes::{
    AnyDialectAttribute, Attribute, AttributeKind, Blob, DenseArray, DenseElements, DenseStrings, DialectAttribute,
    Distinct, Element, FileLocation, FileMetadata, LocationKind, NamedAttribute, Resource, SparseElements,
    StridedLayout, SymbolRef,
};
pub use context::Context;
pub use diagnostic::{Diagnostic, Diagnostics, Position, Result, Severity};
pub use limits::Limits;
pub use name::Name;
pub use numeric::{Float, FloatKind, Integer};
pub use parse::ParseOptions;
pub use print::{AsmPrinter, PrintOptions};
pub use types::{
    AnyDialectType, DYNAMIC, DialectType, FunctionType, MemRefType, Opaque, Signedness, TensorType, Type, TypeKind,
    VectorType,
};
