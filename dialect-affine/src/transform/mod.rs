//! Transformations of one loop or nest, which keep what a program computes or else change nothing.
//!
//! ```
//! use mlirs_dialect_affine::mlirs_core::{Context, Operation};
//! use mlirs_dialect_affine::transform::{self, Refusal};
//! use mlirs_dialect_affine::{AffineForOp, DIALECT};
//!
//! let mut module = Context::new().with(&DIALECT).parse_str(
//!     "func.func @skew(%a: memref<9x9xf32>) {
//!        affine.for %i = 0 to 8 {
//!          affine.for %j = 0 to 8 {
//!            %x = affine.load %a[%i, %j + 1] : memref<9x9xf32>
//!            affine.store %x, %a[%i + 1, %j] : memref<9x9xf32>
//!          }
//!        }
//!        return
//!      }",
//! )?;
//! let band = transform::perfect_nest(module.walk().find_map(|op| op.cast::<AffineForOp>()).ok_or("no loop")?);
//! let mut editor = module.edit();
//! assert!(matches!(transform::tile(&mut editor, &band, &[4, 4]), Err(Refusal::Dependence { .. })));
//! transform::unroll(&mut editor, band[1], 4)?;
//! assert!(module.to_string().contains("0 to 8 step 4"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The module must be valid. Each function moves the editor's insertion point.

mod coalesce;
pub(crate) mod fusion;
pub(crate) mod hoist;
pub(crate) mod interchange;
mod jam;
pub(crate) mod loops;
mod normalize;
pub(crate) mod parallelize;
pub(crate) mod raise;
pub(crate) mod refusal;
mod scalars;
mod structures;
mod tile;
pub(crate) mod tile_sizes;
mod unroll;

pub use coalesce::coalesce;
pub use fusion::{FusionMode, FusionOptions, fuse, fuse_all};
pub use hoist::hoist_invariants;
pub use interchange::{interchange, order_for_locality};
pub use jam::unroll_and_jam;
pub use loops::{perfect_nest, promote_single_iteration};
pub use normalize::normalize;
pub use parallelize::{Reductions, parallelize};
pub use raise::raise_access;
pub use refusal::{Attempt, Refusal};
pub use scalars::replace_scalars;
pub use structures::simplify_structures;
pub use tile::{separate_full_tiles, tile};
pub use tile_sizes::tile_sizes_for_cache;
pub use unroll::{unroll, unroll_fully};

pub use crate::lower::expand::{expand_index_op, expand_index_op_as_affine};
