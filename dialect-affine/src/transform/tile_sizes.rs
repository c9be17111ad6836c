//! Choosing the sizes of tiles.

use hashbrown::HashMap;
use mlirs_core::{Type, Value};

use crate::analysis::region::box_around;
use crate::analysis::{MemoryAccess, constant_trip_count};
use crate::{AffineAccess, AffineForOp};

/// The size where nothing speaks for another.
pub(crate) const DEFAULT_SIZE: u64 = 4;
/// A divisor of the trip count is looked for only this far below the size that was wanted.
const MOST_TRIES: usize = 1 << 16;

/// Sizes for [`tile`](super::tile) with which a tile of `band` touches about `cache_bytes`, as MLIR chooses them. Each
/// divides its loop's trip count, if that is a constant. All are 1 if the whole nest fits.
pub fn tile_sizes_for_cache(band: &[AffineForOp<'_>], cache_bytes: u64) -> Vec<u64> {
    let Some(&outermost) = band.first().filter(|_| cache_bytes > 0) else { return vec![1; band.len()] };
    let mut sizes = vec![DEFAULT_SIZE; band.len()];
    if let Some(bytes) = bytes_touched(outermost) {
        let excess = bytes.div_ceil(cache_bytes).max(1);
        sizes.fill((excess as f64).powf(1.0 / band.len() as f64) as u64);
        let others = sizes[1..].iter().fold(1, |product: u64, &size| product.saturating_mul(size));
        sizes[band.len() - 1] = (excess / others).max(1);
    }
    let fitted = |(size, &counted): (u64, _)| match constant_trip_count(counted) {
        Some(trips @ 1..) => {
            let mut smaller = (1..=size.min(trips / 2)).rev().take(MOST_TRIES);
            smaller.find(|&size| trips.is_multiple_of(size)).unwrap_or(1)
        }
        _ => size,
    };
    sizes.into_iter().zip(band).map(fitted).collect()
}

/// Counts the affine accesses only.
fn bytes_touched(nest: AffineForOp<'_>) -> Option<u64> {
    let mut of_memrefs: HashMap<Value<'_>, Vec<_>> = HashMap::new();
    for access in MemoryAccess::all_in(nest) {
        if let Some(affine) = AffineAccess::of(access.op) {
            of_memrefs.entry(affine.memref).or_default().push(access);
        }
    }
    of_memrefs.into_iter().try_fold(0u64, |total, (memref, accesses)| {
        let Some(axes) = box_around(accesses.into_iter(), memref) else { return Some(total) };
        let bytes = axes.iter().try_fold(bytes_of(memref.ty().element_type())?, |bytes, axis| {
            Some(bytes.saturating_mul(axis.max?.saturating_sub(axis.min?).saturating_add(1).max(0).unsigned_abs()))
        })?;
        Some(total.saturating_add(bytes))
    })
}

fn bytes_of(element: Type) -> Option<u64> {
    let (count, scalar) =
        if element.is_vector() { (element.num_elements()?, element.element_type()) } else { (1, element) };
    Some(count.unsigned_abs().checked_mul(scalar.bit_width()?.into())?.div_ceil(8))
}
