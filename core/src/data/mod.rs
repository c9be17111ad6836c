//! Types and attributes, which hold one another, and the writer of their text.

pub(crate) mod attributes;
pub(crate) mod types;
pub(crate) mod writer;

pub(crate) use attributes::FileMetadata;
pub use attributes::{
    AnyDialectAttribute, Attribute, AttributeKind, Blob, DenseArray, DenseElements, DenseStrings, DialectAttribute,
    Distinct, Element, FileLocation, LocationKind, NamedAttribute, Resource, SparseElements, StridedLayout, SymbolRef,
};
pub use types::{
    AnyDialectType, DYNAMIC, DialectType, FunctionType, MemRefType, Opaque, Signedness, TensorType, Type, TypeKind,
    VectorType,
};
pub(crate) use writer::Writer;
pub use writer::{AsmPrinter, PrintOptions};

/// The release of MLIR whose text is written unless another is asked for.
pub(crate) const DEFAULT_RELEASE: u32 = 22;
