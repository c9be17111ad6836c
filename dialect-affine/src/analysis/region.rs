//! The part of a memref that a nest touches.

use mlirs_core::{DYNAMIC, Operation, Value};

use super::memory::Aliases;
use super::{AccessRelation, Interval, MemoryAccess};
use crate::ops::memory::casts_before;

/// The least box of subscripts that holds every element of `memref` that `nest` may touch, in any turn of the loops
/// around it. That is all of the memref if it may be touched through another view, or by an op whose elements are not
/// known. `None` if nothing is touched.
pub fn touched_region<'m>(nest: impl Operation<'m>, memref: Value<'m>) -> Option<Vec<Interval>> {
    let mut aliases = Aliases::default();
    let memory = aliases.memory(Some(memref));
    let touches = aliases.touches(nest).into_iter().filter(|touch| touch.memory.may_overlap(memory));
    box_around(touches.map(|touch| touch.access), memref)
}

pub(crate) fn box_around<'m>(
    accesses: impl Iterator<Item = MemoryAccess<'m>>,
    memref: Value<'m>,
) -> Option<Vec<Interval>> {
    let axis = |&size: &i64| Interval { min: Some(0), max: (size != DYNAMIC).then(|| size - 1) };
    let whole: Vec<_> = memref.ty().shape().unwrap_or_default().iter().map(axis).collect();
    let touched = |access: MemoryAccess<'m>| {
        let is_direct = access.memref.map(casts_before) == Some(casts_before(memref));
        let Some(relation) = is_direct.then(|| AccessRelation::of(access)).flatten() else {
            return Some(whole.clone());
        };
        Some(relation.bounds()?.into_iter().zip(&whole).map(|(own, &all)| intersection(own, all)).collect())
    };
    accesses.filter_map(touched).reduce(|first, second| first.into_iter().zip(second).map(hull).collect())
}

fn intersection(first: Interval, second: Interval) -> Interval {
    Interval { min: first.min.max(second.min), max: first.max.into_iter().chain(second.max).min() }
}

fn hull((first, second): (Interval, Interval)) -> Interval {
    Interval { min: first.min.min(second.min), max: first.max.zip(second.max).map(|(first, second)| first.max(second)) }
}
