//! Cutting a nest into rectangular tiles.

use std::collections::HashMap;

use mlirs_core::affine::{AffineConstraint, AffineExpr, AffineMap, IntegerSet};
use mlirs_core::{Editor, InsertionPoint, OpId, Region, ValueId};

use super::loops::{Body, bound_operands, branch, is_defined_in, plain_band, regular_loop, set_bounds};
use super::refusal::{Attempt, OVERFLOW, Refusal, require};
use crate::analysis::memory::Aliases;
use crate::analysis::order::{SIDES, keep_order_of_turns};
use crate::analysis::trip_counts;
use crate::analysis::trips::{are_multiples, least_constant};
use crate::simplify::composing;
use crate::{AffineEditor, AffineForOp, AffineValueMap};

/// Tiles `band`, a [perfect nest](super::perfect_nest) whose bounds do not depend on one another, with `sizes` turns of
/// each loop in a tile. Its loops then run within a tile. The new ones around them are returned, outermost first.
pub fn tile(editor: &mut Editor<'_>, band: &[OpId], sizes: &[u64]) -> Attempt<Vec<OpId>> {
    let loops = plain_band(editor, band)?;
    require(sizes.len() == band.len() && !sizes.contains(&0), "it needs a positive size for each loop")?;
    require_rectangle(&loops)?;
    let sizes = sizes.iter().map(|&size| i64::try_from(size).map_err(|_| OVERFLOW)).collect::<Attempt<Vec<_>>>()?;
    let cuts =
        loops.iter().zip(&sizes).map(|(&counted, &size)| Cut::new(counted, size)).collect::<Attempt<Vec<_>>>()?;
    // Cutting only the innermost loop leaves the order as it is.
    if sizes[..sizes.len() - 1].iter().any(|&size| size > 1) {
        keep_order_of_turns(&loops, &Aliases::default().touches(loops[0]), |model, _, _| {
            let [earlier, later] = SIDES.map(|side| {
                loops.iter().zip(&sizes).map(|(&counted, &size)| model.group(side, counted, size)).collect::<Vec<_>>()
            });
            model.system.require_before(&later, &earlier);
        })?;
    }
    editor.transaction(|editor| {
        editor.locate_like(band[0])?.at(InsertionPoint::Before(band[0]));
        let (mut outer, mut place) = (Vec::new(), band[0]);
        for (&id, cut) in band.iter().zip(cuts) {
            let mut variable = None;
            editor.affine_for(cut.lower.clone(), cut.upper.clone(), cut.stride, |_, counter| {
                variable = Some(counter);
                Ok(())
            })?;
            let made = variable.and_then(|variable| editor.value(variable).ok()?.parent_region());
            let made = made.ok_or(Refusal::Unsuited("a loop could not be made"))?.parent_op().id();
            let body = Body::of(editor, made)?;
            set_bounds(editor, id, body.variable.into(), cut.end_of_tile(body.variable))?;
            outer.push(made);
            place = body.end;
            editor.at(InsertionPoint::Before(place));
        }
        editor.at(InsertionPoint::Before(place)).move_op(band[0])?;
        Ok(outer)
    })
}

/// Puts `band`, the loops within a tile, under an `affine.if`, and gives whole tiles a copy without `min` bounds.
pub fn separate_full_tiles(editor: &mut Editor<'_>, band: &[OpId]) -> Attempt {
    let loops = plain_band(editor, band)?;
    require_rectangle(&loops)?;
    let (mut margins, mut whole_bounds) = (AffineValueMap::new(AffineMap::default(), []), Vec::new());
    for counted in loops {
        let (lower, upper) = (counted.lower_bound(), counted.upper_bound());
        let both = lower.joined(&upper);
        let is_plain = counted.step() == 1 && both.map.results().iter().all(AffineExpr::is_pure_affine);
        require(is_plain && lower.map.num_results() == 1, "a step is not 1, or a bound is not plain")?;
        let [start, whole, others @ ..] = both.map.results() else { return Ok(()) };
        let size = (whole - start).simplified().as_constant().ok_or(Refusal::Unsuited("a tile has no fixed size"))?;
        margins = margins.joined(&both.with_results(others.iter().map(|end| (end - whole).simplified()).collect()));
        whole_bounds.push((lower.clone(), lower.with_results(vec![&lower.map.results()[0] + size])));
    }
    let margins = composing(editor, |composer| composer.composed(&margins));
    let mut constraints: Vec<_> = margins.map.results().iter().cloned().map(AffineConstraint::at_least_zero).collect();
    if constraints.is_empty() {
        constraints.push(AffineConstraint::equal_zero(0.into()));
    }
    let condition = IntegerSet::new(margins.map.num_dims() as u32, margins.map.num_symbols() as u32, constraints);
    editor.transaction(|editor| {
        editor.locate_like(band[0])?.at(InsertionPoint::Before(band[0]));
        let ends = branch(editor, condition, &margins.operands, true)?;
        let copy = editor.at(InsertionPoint::Before(ends[0])).clone_op(band[0], &mut HashMap::new())?;
        for (id, (lower, upper)) in super::perfect_nest(regular_loop(editor, copy)?).into_iter().zip(whole_bounds) {
            set_bounds(editor, id, lower, upper)?;
        }
        Ok(editor.at(InsertionPoint::Before(ends[1])).move_op(band[0])?)
    })
}

fn require_rectangle(loops: &[AffineForOp<'_>]) -> Attempt {
    let mut operands = loops.iter().flat_map(|&counted| bound_operands(counted));
    require(!operands.any(|value| is_defined_in(loops[0], value)), "the bounds of a loop depend on another")
}

/// How one loop is cut.
struct Cut {
    lower: AffineValueMap,
    upper: AffineValueMap,
    stride: i64,
    /// How far every tile reaches, if all reach equally far.
    span: Option<i64>,
}

impl Cut {
    fn new(counted: AffineForOp<'_>, size: i64) -> Attempt<Self> {
        let stride = counted.step().checked_mul(size).ok_or(OVERFLOW)?;
        let mut ends = counted.upper_bound_map().results().iter().filter_map(AffineExpr::as_constant);
        ends.try_for_each(|end| end.checked_add(stride).map(drop)).ok_or(OVERFLOW)?;
        let counts = trip_counts(counted);
        let span = match counts.as_ref().and_then(least_constant).filter(|&trips| trips < size.unsigned_abs()) {
            Some(trips) => Some(trips.cast_signed() * counted.step()),
            None => (size == 1 || counts.is_some_and(|counts| are_multiples(&counts, size))).then_some(stride),
        };
        Ok(Self { lower: counted.lower_bound(), upper: counted.upper_bound(), stride, span })
    }

    fn end_of_tile(&self, start: ValueId) -> AffineValueMap {
        if let Some(span) = self.span {
            return AffineValueMap::new(AffineMap::new(1, 0, vec![AffineExpr::dim(0) + span]), [start]);
        }
        let (dims, symbols) = self.upper.dims_and_symbols();
        let results = [&[AffineExpr::dim(dims.len() as u32) + self.stride], self.upper.map.results()].concat();
        let map = AffineMap::new(dims.len() as u32 + 1, symbols.len() as u32, results);
        AffineValueMap::new(map, [dims, &[start], symbols].concat())
    }
}
