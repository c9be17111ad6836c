//! What loops run, what they touch, and which accesses depend on which.
//!
//! ```
//! use mlirs_dialect_affine::DIALECT;
//! use mlirs_dialect_affine::analysis::{DependenceKind, MemoryAccess, dependences};
//! use mlirs_dialect_affine::mlirs_core::Context;
//!
//! let module = Context::new().with(&DIALECT).parse_str(
//!     "func.func @shift(%a: memref<64xf32>) {
//!        affine.for %i = 0 to 60 {
//!          %x = affine.load %a[%i] : memref<64xf32>
//!          affine.store %x, %a[%i + 3] : memref<64xf32>
//!        }
//!        return
//!      }",
//! )?;
//! let [load, store] = MemoryAccess::all_in(module.root())[..] else { panic!() };
//! let found = dependences(store, load);
//! assert_eq!((found[0].kind, found[0].distances[0].as_constant()), (DependenceKind::Flow, Some(3)));
//! assert!(dependences(load, store).is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The answers are exact over the integers. Where a subscript is not affine, or a question takes too much work, they
//! err toward "may depend", and say so. Distinct memref arguments of a function are taken not to overlap.

mod access;
pub(crate) mod conflict;
pub(crate) mod dependence;
mod domain;
mod layout;
pub(crate) mod linear;
pub(crate) mod memory;
pub(crate) mod model;
pub(crate) mod order;
pub(crate) mod region;
mod solver;
pub(crate) mod system;
pub(crate) mod trips;

pub use access::MemoryAccess;
pub use dependence::{Dependence, DependenceKind, Direction, dependences};
pub use domain::{AccessRelation, IterationDomain};
pub use memory::may_alias;
pub use order::is_parallel;
pub use region::touched_region;
pub use system::Interval;
pub use trips::{constant_trip_count, trip_counts};
