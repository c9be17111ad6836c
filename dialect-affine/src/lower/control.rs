//! Loops and branches as `scf` ops.

use mlirs_core::affine::AffineMap;
use mlirs_core::rewrite::Converted;
use mlirs_core::{Attribute, InsertionPoint, OpId, Operation, OperationState, Region, Result, Type, ValueId};
use mlirs_dialect_std::arith::{self, CmpIPredicate, ConstantOp};
use mlirs_dialect_std::scf;

use super::Lowering;
use super::arithmetic::{Extreme, refusal};
use super::reduction::Reduction;
use crate::ops::parallel::choices;
use crate::simplify::compose::Composer;
use crate::{AffineForOp, AffineIfOp, AffineParallelOp, AffineValueMap};

const MALFORMED: Converted = Converted::Refused("its operands or arguments do not fit its bounds");

impl Lowering<'_, '_> {
    pub(super) fn sequential_loop(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?.try_cast::<AffineForOp>()?;
        let bounds = [op.lower_bound(), op.upper_bound()];
        if bounds.iter().any(|bound| bound.operands.len() != bound.map.num_inputs()) {
            return Ok(MALFORMED);
        }
        let [lower, upper] = bounds;
        let mut composer = Composer { module: self.editor, roles: self.roles, knows_loops: false };
        let lower = composer.loop_bound(lower, Extreme::Greatest);
        let upper = composer.loop_bound(upper, Extreme::Least);
        if let Some(results) = op.results_after(op.trips_between(&lower.map, &upper.map)) {
            return Ok(Converted::Replaced(results));
        }
        if let Some(refusal) = refusal([&lower, &upper]) {
            return Ok(refusal);
        }
        let (step, inits) = (op.step(), op.inits().ids());
        let lower = self.extreme(&lower, lower.map.results(), Extreme::Greatest)?;
        let upper = self.extreme(&upper, upper.map.results(), Extreme::Least)?;
        let step = self.constant(step)?;
        let new = self.take_over(id, scf::ForOp::build(lower, upper, step, &inits), scf::YieldOp::build)?;
        self.replaced_by(new)
    }

    pub(super) fn conditional(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?.try_cast::<AffineIfOp>()?;
        let set = op.condition();
        let (exprs, equalities): (_, Vec<bool>) =
            set.constraints().iter().map(|each| (each.expr().clone(), each.is_equality())).unzip();
        let map = AffineMap::new(set.num_dims() as u32, set.num_symbols() as u32, exprs);
        let mut composer = Composer { module: self.editor, roles: self.roles, knows_loops: false };
        let constraints = composer.constraints(AffineValueMap::new(map, op.operands().ids()));
        if let Some(refusal) = refusal([&constraints]) {
            return Ok(refusal);
        }
        let (zero, mut all) = (self.constant(0)?, None);
        for (expr, is_equality) in constraints.map.results().iter().zip(equalities) {
            let value = self.expr(&constraints, expr)?;
            let holds = self.compare(if is_equality { CmpIPredicate::Eq } else { CmpIPredicate::Sge }, value, zero)?;
            all = Some(all.map_or(Ok(holds), |all| self.value(arith::AndIOp::build(all, holds), Type::i1()))?);
        }
        let all = all.map_or_else(|| self.value(ConstantOp::of(Attribute::bool(true)), Type::i1()), Ok)?;
        let new = self.take_over(id, scf::IfOp::build(all), scf::YieldOp::build)?;
        self.replaced_by(new)
    }

    pub(super) fn parallel_loop(&mut self, id: OpId) -> Result<Converted> {
        let op = self.editor.op(id)?.try_cast::<AffineParallelOp>()?;
        if op.verify_meaningful().is_err() {
            return Ok(MALFORMED);
        }
        let mut composer = Composer { module: self.editor, roles: self.roles, knows_loops: false };
        let lower = composer.parallel_bounds(AffineValueMap::of(op.lower_bounds_map(), op.lower_bounds_operands()));
        let upper = composer.parallel_bounds(AffineValueMap::of(op.upper_bounds_map(), op.upper_bounds_operands()));
        if let Some(refusal) = refusal([&lower, &upper]) {
            return Ok(refusal);
        }
        let reductions = op.reduction_kinds().zip(op.results().types()).map(|(kind, ty)| Reduction::new(kind, ty));
        let reductions: Vec<_> = match reductions.collect() {
            Ok(reductions) => reductions,
            Err(reason) => return Ok(Converted::Refused(reason)),
        };
        let steps: Vec<i64> = op.step_values().collect();
        let of_lower: Vec<_> = choices(&lower.map, op.lower_bounds_groups()).collect();
        let of_upper: Vec<_> = choices(&upper.map, op.upper_bounds_groups()).collect();

        let (mut starts, mut ends) = (Vec::new(), Vec::new());
        for (of_lower, of_upper) in of_lower.into_iter().zip(of_upper) {
            starts.push(self.extreme(&lower, of_lower, Extreme::Greatest)?);
            ends.push(self.extreme(&upper, of_upper, Extreme::Least)?);
        }
        let steps: Vec<_> = steps.into_iter().map(|step| self.constant(step)).collect::<Result<_>>()?;
        let neutral = reductions.iter().map(|each| self.value(ConstantOp::of(each.neutral.clone()), each.ty));
        let inits: Vec<_> = neutral.collect::<Result<_>>()?;
        let reduce = |values: &[ValueId]| scf::ReduceOp::build(values).with_regions(values.len());
        let new = self.take_over(id, scf::ParallelOp::build(&starts, &ends, &steps, &inits), reduce)?;
        self.editor.locate_like(id)?;
        self.fill_reductions(new, &reductions)?;
        self.replaced_by(new)
    }

    /// Makes an op with the result types and the blocks of `old`. `terminator` takes the place of each `affine.yield`.
    fn take_over(
        &mut self,
        old: OpId,
        state: OperationState,
        terminator: fn(&[ValueId]) -> OperationState,
    ) -> Result<OpId> {
        let op = self.editor.op(old)?;
        let ends: Vec<_> = op.regions().map(|region| Some(region.entry_block()?.last_op()?.id())).collect();
        let state = state.with_result_types(op.results().types()).with_regions(ends.len());
        let new = self.editor.insert(state)?;
        for (position, end) in ends.into_iter().enumerate() {
            let Some(end) = end else { continue };
            let (block, yielded) =
                self.editor.op(end).map(|end| (end.parent_block().map(|block| block.id()), end.operands().ids()))?;
            let region = self.editor.op(new)?.region_at(position).id();
            block.map_or(Ok(()), |block| self.editor.move_block(block, region, None))?;
            self.editor.at(InsertionPoint::Before(end)).locate_like(end)?.insert(terminator(&yielded))?;
            self.editor.erase(end)?;
        }
        Ok(new)
    }

    fn fill_reductions(&mut self, parallel: OpId, reductions: &[Reduction]) -> Result<()> {
        let reduce = self.editor.op(parallel)?.region_at(0).entry_block().and_then(|body| body.last_op());
        let regions: Vec<_> = reduce.into_iter().flat_map(Operation::regions).map(|region| region.id()).collect();
        for (region, reduction) in regions.into_iter().zip(reductions) {
            let block = self.editor.add_block(region, &[reduction.ty; 2])?;
            let pair = self.editor.block(block)?.arguments().ids();
            self.editor.at(InsertionPoint::End(block));
            let combined = self.value((reduction.combine)(pair[0], pair[1]), reduction.ty)?;
            self.editor.insert(scf::ReduceReturnOp::build(combined))?;
        }
        Ok(())
    }
}
