//! MLIR's `linalg` dialect: linear algebra on tensors and memrefs.
//!
//! Most of its ops are *structured*: a nest of loops, a map from those to the elements of each operand, and a body that
//! works on one element of each. [`StructuredOp`] gives those parts of any of them, be they written or implied by the
//! op's name.
//!
//! ```
//! use mlirs_dialect_linalg::mlirs_core::prelude::*;
//! use mlirs_dialect_linalg::{DIALECT, IteratorType, StructuredOp};
//!
//! let module = Context::new().with(&DIALECT).parse_str(
//!     "func.func @apply(%a: memref<4x8xf32>, %x: memref<8xf32>, %y: memref<4xf32>) {
//!        linalg.matvec ins(%a, %x : memref<4x8xf32>, memref<8xf32>) outs(%y : memref<4xf32>)
//!        return
//!      }",
//! )?;
//! let matvec = module.walk().find_map(StructuredOp::of).unwrap();
//! assert_eq!(matvec.iterator_types(), [IteratorType::Parallel, IteratorType::Reduction]);
//! assert_eq!(matvec.indexing_maps()[1].to_string(), "(d0, d1) -> (d1)");
//! assert_eq!(matvec.body().ops().map(|op| op.name()).collect::<Vec<_>>(), ["arith.mulf", "arith.addf", "linalg.yield"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`LinalgEditor`] builds them with their bodies.
#![forbid(unsafe_code)]

mod attributes;
mod body;
mod editor;
mod formula;
mod ops;
mod releases;
#[cfg(feature = "run")]
pub mod run;
mod structured;
mod syntax;
mod verify;

pub use attributes::{BinaryFn, ElementwiseKind, IteratorType, TernaryFn, TypeFn, UnaryFn, WinogradSizes};
pub use editor::LinalgEditor;
pub use mlirs_core;
use mlirs_core::Dialect;
use mlirs_core::definition::Enumeration;
pub use mlirs_dialect_std;
use mlirs_dialect_std::{arith, complex, func, math, memref, tensor};
pub use ops::{
    composite::*, contractions::*, convolutions::*, generic::*, packing::*, pointwise::*, pooling::*, primitives::*,
};
pub use structured::StructuredOp;

mlirs_core::grammar!("linalg.pest");

/// The `linalg` dialect. It brings `func`, `memref` and `tensor`, and for its bodies `arith`, `complex` and `math`.
pub static DIALECT: Dialect = Dialect::new("linalg")
    .ops(&[
        GENERIC_OPS,
        PRIMITIVE_OPS,
        POINTWISE_OPS,
        CONTRACTION_OPS,
        CONTRACT_OP,
        CONVOLUTION_OPS,
        POOLING_OPS,
        COMPOSITE_OPS,
        PACKING_OPS,
    ])
    .attributes(&[
        BinaryFn::DEFINITION,
        ElementwiseKind::DEFINITION,
        IteratorType::DEFINITION,
        TernaryFn::DEFINITION,
        TypeFn::DEFINITION,
        UnaryFn::DEFINITION,
    ])
    .attribute_verifier(attributes::verify_on_op)
    .interfaces(&[&releases::HISTORY])
    .needs(|context| {
        context.register(&arith::DIALECT).register(&complex::DIALECT).register(&math::DIALECT);
        context.register(&func::DIALECT).register(&memref::DIALECT).register(&tensor::DIALECT);
    });
