//! Operations, regions, blocks and values: how they are stored and read.

mod block;
mod changes;
mod dominance;
pub(crate) mod excerpt;
mod homes;
mod ids;
pub(crate) mod index;
pub(crate) mod judging;
mod module;
mod operation;
pub(crate) mod pieces;
mod post_order;
pub(crate) mod ranges;
mod reclaim;
pub(crate) mod references;
mod region;
pub(crate) mod segments;
mod state;
pub(crate) mod storage;
mod surroundings;
mod symbol_uses;
mod symbols;
mod uses;
mod value;
pub(crate) mod verifying;

pub use block::{BlockRef, Ops};
pub use dominance::Dominance;
pub use ids::{BlockId, OpId, RegionId, ValueId};
pub use module::Module;
pub use operation::{Attributes, Op, OpRef, Operation, Walk};
pub use region::{Region, RegionRange, RegionRef};
pub use state::OperationState;
pub use symbol_uses::SymbolUses;
pub use symbols::Visibility;
pub use uses::Use;
pub use value::{Value, ValueRange, Values};
