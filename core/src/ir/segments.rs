//! The sizes of the operand groups of the ops that one reader has read.

use std::sync::OnceLock;

use crate::data::Attribute;

const SLOTS: usize = 61;

/// Few lists of sizes are common, so ops share their attributes. Each thread has its own, since threads that count the
/// references to one attribute wait for one another.
pub(crate) struct SegmentSizes([OnceLock<Attribute>; SLOTS]);

impl SegmentSizes {
    pub(crate) fn new() -> Self {
        Self([const { OnceLock::new() }; SLOTS])
    }

    /// The attribute for `sizes`, unless another list came first to its slot.
    #[inline]
    pub(super) fn shared(&self, sizes: &[i32]) -> Option<Attribute> {
        let slot = sizes.iter().fold(1, |slot, size| (slot * 5 + size.unsigned_abs() as usize % SLOTS) % SLOTS);
        let known = self.0[slot].get_or_init(|| Attribute::i32_array(sizes));
        (known.as_i32_array() == Some(sizes)).then(|| known.clone())
    }
}
