//! Building affine ops from expressions of values.

use mlirs_core::affine::IntegerSet;
use mlirs_core::{Attribute, Editor, InsertionPoint, OpId, Operation, OperationState, Result, Type, ValueId};
use mlirs_dialect_std::arith::AtomicRMWKind;

use crate::ops::parallel::groups_attribute;
use crate::value_map::Inputs;
use crate::{
    AffineApplyOp, AffineForOp, AffineIfOp, AffineLoadOp, AffineMaxOp, AffineMinOp, AffineParallelOp, AffineStoreOp,
    AffineValueExpr, AffineValueMap, AffineYieldOp,
};

/// Builds affine ops at the insertion point of an [`Editor`].
///
/// Each method returns the results of its op. A closure fills each region, and its `affine.yield` is added. If it
/// fails, all that it did is undone. The bounds of an `affine.for` are checked by `Module::verify`.
///
/// ```
/// use mlirs_dialect_affine::mlirs_core::{Context, InsertionPoint, Operation, Region};
/// use mlirs_dialect_affine::{AffineEditor, AffineValueExpr, DIALECT};
///
/// let mut module = Context::new().with(&DIALECT).parse_str("func.func @shift(%a: memref<8xf32>) { return }")?;
/// let body = module.walk().nth(1).and_then(|function| function.region_at(0).entry_block()).ok_or("no body")?;
/// let (start, array) = (InsertionPoint::Start(body.id()), body.arguments().at(0).id());
/// module.edit().at(start).affine_for(0, 7, 1, |editor, i| {
///     let next = editor.affine_load(array, AffineValueExpr::dim(i) + 1)?;
///     editor.affine_store(next, array, i)
/// })?;
/// assert!(module.to_string().contains("affine.load %arg0[%arg1 + 1] : memref<8xf32>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait AffineEditor: sealed::Sealed + Sized {
    /// `affine.apply`
    fn affine_apply(&mut self, expr: impl Into<AffineValueExpr>) -> Result<ValueId>;

    /// `affine.min`
    fn affine_min(&mut self, choices: impl Into<AffineValueMap>) -> Result<ValueId>;

    /// `affine.max`
    fn affine_max(&mut self, choices: impl Into<AffineValueMap>) -> Result<ValueId>;

    /// `affine.load`
    fn affine_load(&mut self, memref: ValueId, subscripts: impl Into<AffineValueMap>) -> Result<ValueId>;

    /// `affine.store`
    fn affine_store(&mut self, value: ValueId, memref: ValueId, subscripts: impl Into<AffineValueMap>) -> Result<()>;

    /// `affine.for`, from the greatest of `lower` to the least of `upper`. `body` gets the induction variable.
    fn affine_for(
        &mut self,
        lower: impl Into<AffineValueMap>,
        upper: impl Into<AffineValueMap>,
        step: i64,
        body: impl FnOnce(&mut Self, ValueId) -> Result<()>,
    ) -> Result<()> {
        let body = |editor: &mut Self, variable, _: &[ValueId]| body(editor, variable).map(|()| Vec::new());
        self.affine_for_carrying(lower, upper, step, &[], body).map(drop)
    }

    /// `affine.for` with `iter_args`. `body` also gets the carried values, and returns those for the next turn.
    fn affine_for_carrying(
        &mut self,
        lower: impl Into<AffineValueMap>,
        upper: impl Into<AffineValueMap>,
        step: i64,
        inits: &[ValueId],
        body: impl FnOnce(&mut Self, ValueId, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<Vec<ValueId>>;

    /// `affine.parallel`, with a lower bound, an upper bound and a step for each loop. `body` gets the induction
    /// variables, and returns a value for each reduction.
    fn affine_parallel(
        &mut self,
        loops: &[(AffineValueMap, AffineValueMap, i64)],
        reductions: &[(AtomicRMWKind, Type)],
        body: impl FnOnce(&mut Self, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<Vec<ValueId>>;

    /// `affine.if` on `condition`, with results of the types `results`. `branch` is called with `true` for the first
    /// region and, if `has_else`, with `false` for the second. It returns the values that the region yields.
    fn affine_if(
        &mut self,
        condition: IntegerSet,
        operands: &[ValueId],
        results: &[Type],
        has_else: bool,
        branch: impl FnMut(&mut Self, bool) -> Result<Vec<ValueId>>,
    ) -> Result<Vec<ValueId>>;
}

mod sealed {
    pub trait Sealed {}

    impl Sealed for mlirs_core::Editor<'_> {}
}

impl AffineEditor for Editor<'_> {
    fn affine_apply(&mut self, expr: impl Into<AffineValueExpr>) -> Result<ValueId> {
        self.build_value(with_map(expr.into(), AffineApplyOp::build))
    }

    fn affine_min(&mut self, choices: impl Into<AffineValueMap>) -> Result<ValueId> {
        self.build_value(with_map(choices, AffineMinOp::build))
    }

    fn affine_max(&mut self, choices: impl Into<AffineValueMap>) -> Result<ValueId> {
        self.build_value(with_map(choices, AffineMaxOp::build))
    }

    fn affine_load(&mut self, memref: ValueId, subscripts: impl Into<AffineValueMap>) -> Result<ValueId> {
        self.build_value(with_map(subscripts, |indices| AffineLoadOp::build(memref, indices)))
    }

    fn affine_store(&mut self, value: ValueId, memref: ValueId, subscripts: impl Into<AffineValueMap>) -> Result<()> {
        self.build(with_map(subscripts, |indices| AffineStoreOp::build(value, memref, indices))).map(drop)
    }

    fn affine_for_carrying(
        &mut self,
        lower: impl Into<AffineValueMap>,
        upper: impl Into<AffineValueMap>,
        step: i64,
        inits: &[ValueId],
        body: impl FnOnce(&mut Self, ValueId, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<Vec<ValueId>> {
        let (lower, upper) = (lower.into(), upper.into());
        let types: Vec<Type> = inits.iter().map(|&init| Ok(self.value(init)?.ty())).collect::<Result<_>>()?;
        let state = AffineForOp::build(&lower.operands, &upper.operands, inits)
            .with_attribute("lowerBoundMap", lower.map)
            .with_attribute("upperBoundMap", upper.map)
            .with_attribute("step", Attribute::index(step))
            .with_result_types(types.iter().copied());
        let arguments = [&[Type::index()], &types[..]].concat();
        build_around(self, state, |editor, op| {
            fill(editor, op, 0, &arguments, |editor, arguments| body(editor, arguments[0], &arguments[1..]))
        })
    }

    fn affine_parallel(
        &mut self,
        loops: &[(AffineValueMap, AffineValueMap, i64)],
        reductions: &[(AtomicRMWKind, Type)],
        body: impl FnOnce(&mut Self, &[ValueId]) -> Result<Vec<ValueId>>,
    ) -> Result<Vec<ValueId>> {
        let (lower, lower_groups) = joined(loops.iter().map(|(lower, ..)| lower))?;
        let (upper, upper_groups) = joined(loops.iter().map(|(_, upper, _)| upper))?;
        let state = AffineParallelOp::build(&[lower.operands, upper.operands].concat())
            .with_attribute("lowerBoundsMap", lower.map)
            .with_attribute("lowerBoundsGroups", lower_groups)
            .with_attribute("upperBoundsMap", upper.map)
            .with_attribute("upperBoundsGroups", upper_groups)
            .with_attribute("steps", Attribute::array(loops.iter().map(|&(.., step)| Attribute::i64(step)).collect()))
            .with_attribute("reductions", Attribute::array(reductions.iter().map(|&(kind, _)| kind.into()).collect()))
            .with_result_types(reductions.iter().map(|&(_, ty)| ty));
        build_around(self, state, |editor, op| fill(editor, op, 0, &vec![Type::index(); loops.len()], body))
    }

    fn affine_if(
        &mut self,
        condition: IntegerSet,
        operands: &[ValueId],
        results: &[Type],
        has_else: bool,
        mut branch: impl FnMut(&mut Self, bool) -> Result<Vec<ValueId>>,
    ) -> Result<Vec<ValueId>> {
        let state = AffineIfOp::build(operands).with_attribute("condition", condition);
        build_around(self, state.with_result_types(results.iter().copied()), |editor, op| {
            (0..=has_else.into())
                .try_for_each(|region| fill(editor, op, region, &[], |editor, _| branch(editor, region == 0)))
        })
    }
}

fn with_map(applied: impl Into<AffineValueMap>, build: impl FnOnce(&[ValueId]) -> OperationState) -> OperationState {
    let AffineValueMap { map, operands } = applied.into();
    build(&operands).with_attribute("map", map)
}

/// One map with the results of all `bounds`, and how many each has.
fn joined<'a>(bounds: impl Iterator<Item = &'a AffineValueMap>) -> Result<(AffineValueMap, Attribute)> {
    let (mut inputs, mut results, mut sizes) = (Inputs::default(), Vec::new(), Vec::new());
    for bound in bounds {
        let (dims, symbols) = bound.dims_and_symbols();
        results.extend(inputs.adopt(bound.map.results(), dims, symbols));
        sizes.push(bound.map.num_results());
    }
    Ok((inputs.applied(results), groups_attribute(&sizes)?))
}

/// Builds an op, lets `regions` fill it, and returns its results.
fn build_around<'m>(
    editor: &mut Editor<'m>,
    state: OperationState,
    regions: impl FnOnce(&mut Editor<'m>, OpId) -> Result<()>,
) -> Result<Vec<ValueId>> {
    editor.transaction(|editor| {
        let op = editor.build(state)?;
        let after = editor.insertion_point();
        regions(editor, op)?;
        let op = editor.at(after).op(op)?;
        op.verify().map(|()| op.results().ids())
    })
}

fn fill<'m>(
    editor: &mut Editor<'m>,
    op: OpId,
    region: usize,
    argument_types: &[Type],
    body: impl FnOnce(&mut Editor<'m>, &[ValueId]) -> Result<Vec<ValueId>>,
) -> Result<()> {
    let region = editor.op(op)?.region_at(region).id();
    let block = editor.add_block(region, argument_types)?;
    let arguments = editor.block(block)?.arguments().ids();
    let yielded = body(editor.at(InsertionPoint::End(block)), &arguments)?;
    let end = editor.at(InsertionPoint::End(block)).build(AffineYieldOp::build(&yielded))?;
    editor.op(end)?.verify()
}
