//! What one dialect can ask of another's ops, and the rules that come with the answers.
//!
//! An interface is any type, usually one that holds functions. An op lists its own with
//! [`OpDefinition::interfaces`](crate::definition::OpDefinition::interfaces), any crate can add more with
//! [`Context::attach`](crate::Context::attach), and [`OpRef::interface`](crate::OpRef::interface) finds either.
//!
//! ```
//! use mlirs_core::builtin::ModuleOp;
//! use mlirs_core::prelude::*;
//!
//! struct Cost(fn(OpRef<'_>) -> usize);
//!
//! let mut context = Context::new();
//! context.attach(ModuleOp::DEFINITION, &Cost(|op| op.walk().count()));
//! let module = context.parse_str("module { module {} }")?;
//! let Cost(cost) = module.root().interface().unwrap();
//! assert_eq!(cost(module.root()), 2);
//! # Ok::<(), mlirs_core::Diagnostics>(())
//! ```
//!
//! | Interface | Ask with |
//! |---|---|
//! | [`MemoryEffects`] | [`memory_effects`](crate::OpRef::memory_effects), [`is_dead`](crate::OpRef::is_dead) |
//! | [`Speculation`] | [`is_pure`](crate::OpRef::is_pure) |
//! | [`Branch`] | [`successor_operands`](crate::OpRef::successor_operands), [`chosen_successor`](crate::OpRef::chosen_successor) |
//! | [`RegionBranch`] | [`region_edges`](crate::OpRef::region_edges) |
//! | [`LoopLike`] | [`as_loop`](crate::OpRef::as_loop) |
//! | [`CallLike`] | [`as_call`](crate::OpRef::as_call) |
//! | [`Inlinable`], [`InliningLimit`] | `--inline` |
//! | [`ViewLike`] | [`view_source`](crate::Value::view_source), [`underlying_memory`](crate::Value::underlying_memory) |

mod branch;
mod call;
mod effects;
pub mod function;
mod inlining;
mod loops;
mod parts;
mod region_branch;
mod view;

pub use branch::Branch;
pub use call::{Call, CallLike, Callee};
pub use effects::{Effect, EffectKind, MemoryEffects, Speculation};
pub use inlining::{Inlinable, InliningLimit};
pub use loops::{Bound, Counter, Loop, LoopLike, verify_carried_values};
pub use region_branch::{BranchPoint, Edge, RegionBranch, verify_returned_values};
pub use view::ViewLike;
