//! The band of loops whose turns may run in any order.

use mlirs_core::affine::{AffineExpr, AffineMap};
use mlirs_core::constraints::{ANY, AffineMapAttr, I64ArrayAttr, INDEX};
use mlirs_core::data::DenseElements;
use mlirs_core::definition::AttributeConstraint;
use mlirs_core::interfaces::{Bound, Counter, Loop, LoopLike};
use mlirs_core::ir::ValueRange;
use mlirs_core::{Attribute, OpRef, Operation, Region, Result, Traits, Type, Verifier, ensure};
use mlirs_dialect_std::arith::AtomicRMWKind;

use super::sequential::{bound, warn_of_step};
use super::{YIELD, verify_input_count};
use crate::roles::verify_inputs;
use crate::simplify;
use crate::syntax::loops::PARALLEL;

mlirs_core::attribute_constraints! {
    /// An `AtomicRMWKind` for each result of an `affine.parallel`.
    pub ReductionsAttr: "Reduction ops" = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|kinds| kinds.iter().all(|kind| AtomicRMWKind::read(kind).is_some()))
    }
    /// How many results of a bounds map belong to each loop of an `affine.parallel`.
    pub GroupSizesAttr: "32-bit signless integer elements attribute" = |attribute| -> &'a DenseElements {
        attribute.as_dense().filter(|sizes| sizes.ty().element_type().is_signless(32))
    }
}

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// Runs its body at each point of a box, in any order, and reduces what the body yields.
        AffineParallelOp "affine.parallel" .interfaces(&[&simplify::PARALLEL]);
    } {
        operands { map_operands[*]: INDEX }
        results { results[*]: ANY }
        attributes {
            reductions: ReductionsAttr,
            lower_bounds_map "lowerBoundsMap": AffineMapAttr,
            lower_bounds_groups "lowerBoundsGroups": GroupSizesAttr,
            upper_bounds_map "upperBoundsMap": AffineMapAttr,
            upper_bounds_groups "upperBoundsGroups": GroupSizesAttr,
            steps: I64ArrayAttr,
        }
        regions { region: OneBlock }
        .traits(&[Traits::ALLOCATION_SCOPE, Traits::RECURSIVE_EFFECTS, Traits::RECURSIVELY_SPECULATABLE])
        .interfaces(&[&LoopLike(describe)])
        .implicit_terminator(YIELD)
        .syntax(PARALLEL)
        .verifier(verify)
    }
}

impl<'m> AffineParallelOp<'m> {
    /// The arguments of its body.
    pub fn induction_variables(self) -> ValueRange<'m> {
        self.region().arguments()
    }

    /// The operands of the lower bounds' map.
    pub fn lower_bounds_operands(self) -> ValueRange<'m> {
        self.map_operands().slice(..self.lower_bounds_map().num_inputs())
    }

    /// The operands of the upper bounds' map.
    pub fn upper_bounds_operands(self) -> ValueRange<'m> {
        self.map_operands().slice(self.lower_bounds_map().num_inputs()..)
    }

    /// The step of each loop.
    pub fn step_values(self) -> impl Iterator<Item = i64> + Clone + 'm {
        self.steps().iter().filter_map(Attribute::as_i64)
    }

    /// How each result is reduced.
    pub fn reduction_kinds(self) -> impl Iterator<Item = AtomicRMWKind> + Clone + 'm {
        self.reductions().iter().filter_map(AtomicRMWKind::read)
    }

    /// The rules that MLIR leaves unchecked, without which the loop can be neither written in custom form nor lowered.
    pub(crate) fn verify_meaningful(self) -> Result<()> {
        verify_input_count(self, self.lower_bounds_map(), self.lower_bounds_operands())?;
        verify_input_count(self, self.upper_bounds_map(), self.upper_bounds_operands())?;
        let are_indices = self.induction_variables().types().all(Type::is_index);
        ensure!(self, are_indices, "expected induction variables of 'index' type");
        Ok(())
    }
}

/// The numbers in a [`GroupSizesAttr`], which MLIR reads as unsigned.
pub(crate) fn group_sizes(groups: &DenseElements) -> impl Iterator<Item = usize> + Clone {
    groups.values::<i32>().into_iter().flatten().map(|size| size.cast_unsigned() as usize)
}

/// The results of a bounds map that belong to each loop.
pub(crate) fn choices<'a>(map: &'a AffineMap, groups: &DenseElements) -> impl Iterator<Item = &'a [AffineExpr]> {
    group_sizes(groups).scan(map.results(), |rest, size| rest.split_off(..size))
}

/// Its results are reduced, not carried.
fn describe(op: OpRef<'_>) -> Option<Loop<'_>> {
    let op = op.cast::<AffineParallelOp>()?;
    let (lower, upper) = (op.lower_bounds_map(), op.upper_bounds_map());
    let starts = choices(lower, op.lower_bounds_groups()).map(|each| bound(lower, each, op.lower_bounds_operands()));
    let ends = choices(upper, op.upper_bounds_groups()).map(|each| bound(upper, each, op.upper_bounds_operands()));
    let counters = op.induction_variables().iter().zip(starts.zip(ends)).zip(op.step_values().map(Bound::Constant));
    Some(Loop::new(op).counting(counters.map(|((variable, (lower, upper)), step)| Counter {
        variable,
        lower,
        upper,
        step,
    })))
}

/// A [`GroupSizesAttr`] that holds `sizes`.
pub(crate) fn groups_attribute(sizes: &[usize]) -> Result<Attribute> {
    let sizes: Option<Vec<i32>> = sizes.iter().map(|&size| size.try_into().ok()).collect();
    sizes
        .and_then(|sizes| Attribute::dense(Type::tensor(&[sizes.len() as i64], Type::i32()), &sizes))
        .ok_or_else(|| mlirs_core::Diagnostic::error("a loop has too many bounds"))
}

fn verify<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let op = op.try_cast::<AffineParallelOp>()?;
    let bounds = [
        ("lower", op.lower_bounds_map(), op.lower_bounds_groups(), op.lower_bounds_operands()),
        ("upper", op.upper_bounds_map(), op.upper_bounds_groups(), op.upper_bounds_operands()),
    ];
    let ([lower, upper], steps) = (bounds.map(|(_, _, groups, _)| groups.len()), op.steps().len());
    let arguments = op.induction_variables().len();
    ensure!(
        op,
        [lower, upper, steps] == [arguments; 3],
        "the number of region arguments ({arguments}) and the number of map groups for lower ({lower}) and upper bound \
         ({upper}), and the number of steps ({steps}) must all match"
    );
    for (side, map, groups, _) in bounds {
        let sizes = group_sizes(groups);
        ensure!(op, sizes.clone().all(|size| size > 0), "expected {side} bound map to have at least one result");
        let total = sizes.fold(0, usize::saturating_add);
        ensure!(op, total == map.num_results(), "expected {side} bounds map to have {total} results");
    }
    ensure!(op, op.reductions().len() == op.results().len(), "a reduction must be specified for each output");
    let reducible = op.reduction_kinds().zip(op.results().types()).all(|(kind, ty)| reduces(kind, ty));
    ensure!(op, reducible, "result type cannot match reduction attribute");
    for (_, map, _, operands) in bounds {
        verify_inputs(op, operands, map.num_dims(), verifier)?;
    }
    op.verify_meaningful().unwrap_or_else(|fault| verifier.warn(fault));
    op.step_values().for_each(|step| warn_of_step(op, step, verifier));
    Ok(())
}

/// The kind says how to read an integer that has no sign of its own.
fn reduces(kind: AtomicRMWKind, ty: Type) -> bool {
    use AtomicRMWKind as Kind;
    let scalar = if ty.is_vector() { ty.element_type() } else { ty };
    match kind {
        Kind::Assign => true,
        Kind::AddF | Kind::MulF | Kind::MaximumF | Kind::MinimumF | Kind::MaxNumF | Kind::MinNumF => scalar.is_float(),
        Kind::MaxS | Kind::MinS => scalar.is_integer_or_index() && !scalar.is_unsigned_integer(),
        Kind::MaxU | Kind::MinU => scalar.is_integer_or_index() && !scalar.is_signed_integer(),
        _ => scalar.is_integer_or_index(),
    }
}
