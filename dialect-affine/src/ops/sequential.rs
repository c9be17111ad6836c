//! The loop that runs in order.

use mlirs_core::affine::{AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::constraints::{ANY, AffineMapAttr, INDEX, IndexAttr};
use mlirs_core::interfaces::{
    Bound, BranchPoint, Counter, Loop, LoopLike, RegionBranch, Speculation, verify_carried_values,
};
use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::{Constants, Folding};
use mlirs_core::{OpRef, Operation, Region, Result, Traits, Value, ValueId, Verifier, ensure};

use super::{YIELD, verify_input_count};
use crate::AffineValueMap;
use crate::roles::verify_inputs;
use crate::simplify;
use crate::syntax::loops::FOR;

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// Runs its body from the greatest result of one map up to, but not at, the least result of another.
        AffineForOp "affine.for" .interfaces(&[&simplify::FOR]);
    } {
        operands { lower_bound_operands[*]: INDEX, upper_bound_operands[*]: INDEX, inits[*]: ANY }
        results { results[*]: ANY }
        attributes {
            lower_bound_map "lowerBoundMap": AffineMapAttr,
            upper_bound_map "upperBoundMap": AffineMapAttr,
            step: IndexAttr,
        }
        regions { region: OneBlock }
        .traits(&[Traits::ALLOCATION_SCOPE, Traits::RECURSIVE_EFFECTS])
        .interfaces(&[&LoopLike(describe), &RegionBranch::LOOP, &Speculation(always_ends)])
        .implicit_terminator(YIELD)
        .syntax(FOR)
        .region_verifier(verify)
        .folder(fold)
    }
}

impl<'m> AffineForOp<'m> {
    /// The first argument of its body, which a valid loop has.
    pub fn induction_variable(self) -> Option<Value<'m>> {
        self.region().arguments().first()
    }

    /// The arguments of its body that hold the carried values.
    pub fn iter_args(self) -> ValueRange<'m> {
        self.region().arguments().slice(1..)
    }

    /// The lower bound's map with its operands.
    pub fn lower_bound(self) -> AffineValueMap {
        AffineValueMap::of(self.lower_bound_map(), self.lower_bound_operands())
    }

    /// The upper bound's map with its operands.
    pub fn upper_bound(self) -> AffineValueMap {
        AffineValueMap::of(self.upper_bound_map(), self.upper_bound_operands())
    }

    /// How often the body runs, if both bounds are numbers.
    pub fn trip_count(self) -> Option<u64> {
        self.trips_between(self.lower_bound_map(), self.upper_bound_map())
    }

    pub(crate) fn trips_between(self, lower: &AffineMap, upper: &AffineMap) -> Option<u64> {
        let (lower, upper) = (lower.as_constant()?, upper.as_constant()?);
        (self.step() > 0).then(|| upper.max(lower).abs_diff(lower).div_ceil(self.step().unsigned_abs()))
    }

    /// The values that its results equal, if it never runs or does nothing but yield.
    pub(crate) fn results_after(self, trips: Option<u64>) -> Option<Vec<ValueId>> {
        if self.results().is_empty() || trips == Some(0) {
            return Some(self.inits().ids()).filter(|inits| !inits.is_empty());
        }
        let body = self.region().entry_block()?;
        let yielded = body.terminator().filter(|last| last.previous_op().is_none())?.operands();
        let result = |(position, value): (usize, Value<'m>)| {
            if value.parent_block() != Some(body) {
                return trips.map(|_| value.id());
            }
            let carried = value.position().checked_sub(1)?;
            self.inits().get(carried).filter(|_| carried == position || trips == Some(1)).map(Value::id)
        };
        yielded.iter().enumerate().map(result).collect()
    }
}

/// MLIR accepts such a step, although the loop would never end.
pub(super) fn warn_of_step<'m>(op: impl Operation<'m>, step: i64, verifier: &mut Verifier<'m>) {
    if step <= 0 {
        verifier.warn(op.emit_op_error(format_args!("step must be positive, but is {step}")));
    }
}

/// With a longer step, the induction variable may overflow.
fn always_ends(op: OpRef<'_>) -> bool {
    op.cast::<AffineForOp>().is_some_and(|op| op.step() == 1)
}

fn describe(op: OpRef<'_>) -> Option<Loop<'_>> {
    let op = op.cast::<AffineForOp>()?;
    let counter = Counter {
        variable: op.induction_variable()?,
        lower: bound(op.lower_bound_map(), op.lower_bound_map().results(), op.lower_bound_operands()),
        upper: bound(op.upper_bound_map(), op.upper_bound_map().results(), op.upper_bound_operands()),
        step: Bound::Constant(op.step()),
    };
    let yielded = op.region().entry_block()?.terminator()?.operands();
    Some(Loop::new(op).counting([counter]).carrying(op.inits(), op.iter_args(), yielded))
}

/// The bound that `choices`, some results of `map`, give.
pub(super) fn bound<'m>(map: &AffineMap, choices: &[AffineExpr], operands: ValueRange<'m>) -> Bound<'m> {
    let [only] = choices else { return Bound::Other };
    let operand = |position| operands.get(position).map_or(Bound::Other, Bound::Value);
    match only.kind() {
        AffineExprKind::Constant(number) => Bound::Constant(number),
        AffineExprKind::Dim(position) => operand(position as usize),
        AffineExprKind::Symbol(position) => operand(map.num_dims() + position as usize),
        _ => Bound::Other,
    }
}

fn verify<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    const NO_INDUCTION_VARIABLE: &str = "expected body to have a single index argument for the induction variable";
    let op = op.try_cast::<AffineForOp>()?;
    let variable = op.induction_variable().ok_or_else(|| op.emit_op_error(NO_INDUCTION_VARIABLE))?;
    if let Some(last) = op.region().entry_block().and_then(|body| body.terminator()) {
        verify_carried_values(op, op.inits(), op.iter_args(), Some(last.operands()), None)?;
        BranchPoint::exit(op, last, last.operands()).verify_edge_to_region(0, op.iter_args())?;
    }
    ensure!(op, variable.ty().is_index(), "{NO_INDUCTION_VARIABLE}");

    let bounds = [
        ("lower", op.lower_bound_map(), op.lower_bound_operands()),
        ("upper", op.upper_bound_map(), op.upper_bound_operands()),
    ];
    bounds.iter().try_for_each(|&(_, map, operands)| verify_inputs(op, operands, map.num_dims(), verifier))?;
    for (side, map, operands) in bounds {
        ensure!(op, map.num_results() > 0, "expected {side} bound map to have at least one result");
        verify_input_count(op, map, operands).unwrap_or_else(|fault| verifier.warn(fault));
    }
    warn_of_step(op, op.step(), verifier);
    Ok(())
}

fn fold(op: OpRef<'_>, _: Constants<'_>) -> Option<Folding> {
    let op = op.cast::<AffineForOp>()?;
    Some(op.results_after(op.trip_count())?.into_iter().collect())
}
