//! The ids that outlive a borrow of a module, and the stamps that tell a good one from a stale or foreign one.

use std::sync::atomic::{AtomicU32, Ordering};

use cranelift_entity::EntityRef;

use super::index::{BlockIndex, OpIndex, RegionIndex, ValueIndex};
use crate::base::{Diagnostic, Result};
use crate::ir::{BlockRef, Module, OpRef, RegionRef, Value};

macro_rules! ids {
    ($($id:ident $index:ident $view:ident $method:ident $what:literal,)*) => {$(
        #[doc = concat!("Names one ", $what, " of one [`Module`] without borrowing it.")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $id {
            pub(crate) stamp: u32,
            pub(crate) index: $index,
        }

        impl $view<'_> {
            /// The id, which stays valid across edits until this is erased. One that a pass takes is good until the
            /// pass returns.
            #[inline]
            pub fn id(self) -> $id {
                let kept = self.module.stamps.$method.get(self.index.index());
                $id { stamp: kept.copied().unwrap_or(self.module.stamp), index: self.index }
            }
        }

        impl From<$view<'_>> for $id {
            fn from(view: $view<'_>) -> Self {
                view.id()
            }
        }

        impl PartialEq for $view<'_> {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                self.index == other.index && std::ptr::eq(self.module, other.module)
            }
        }

        impl Eq for $view<'_> {}

        impl std::hash::Hash for $view<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.index.hash(state);
            }
        }

        impl Module {
            #[doc = concat!("The ", $what, " that `id` names; an error if it was erased or is another module's.")]
            #[inline]
            pub fn $method(&self, id: $id) -> Result<$view<'_>> {
                let view = $view { module: self, index: id.index };
                if id == view.id() && !view.is_erased() { Ok(view) } else { Err(self.refuse_id(id.stamp, $what)) }
            }
        }
    )*};
}

ids! {
    OpId OpIndex OpRef op "operation",
    ValueId ValueIndex Value value "value",
    BlockId BlockIndex BlockRef block "block",
    RegionId RegionIndex RegionRef region "region",
}

/// By index, the stamps of what has kept its place while memory was [reclaimed](super::reclaim). All else has the
/// module's.
#[derive(Clone, Default)]
pub(crate) struct Stamps {
    pub(super) op: Vec<u32>,
    pub(super) value: Vec<u32>,
    pub(super) block: Vec<u32>,
    pub(super) region: Vec<u32>,
    /// Those that the module has had before.
    pub(super) former: Vec<u32>,
}

impl Module {
    #[cold]
    fn refuse_id(&self, stamp: u32, what: &str) -> Diagnostic {
        if stamp == self.stamp || self.stamps.former.contains(&stamp) {
            return Diagnostic::error(format_args!("this {what} was erased"));
        }
        self.overstep();
        Diagnostic::error(format_args!("this {what} belongs to another module"))
    }
}

pub(super) fn new_stamp() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
