//! `--spirv-canonicalize-gl` and `--spirv-rewrite-inserts`, which each put one op in the place of several.

use mlirs_core::definition::OpDefinition;
use mlirs_core::numeric::Width;
use mlirs_core::rewrite::{Draft, Greedy, Rewrite, elementwise, when};
use mlirs_core::{
    Attribute, Diagnostic, Module, Op, OpId, OpRef, Operation, Pass, PassDefinition, Result, Value, draft,
};

use crate::Opcode::{self, *};
use crate::simplify::{is_plain, plain};
use crate::types::Composite;
use crate::{CompositeConstructOp, CompositeInsertOp, GLFClampOp, GLSClampOp, GLUClampOp, SelectOp};

pub(super) static CANONICALIZE_GL: PassDefinition =
    PassDefinition::new("spirv-canonicalize-gl", "Use the clamps of GLSL for pairs of choices", |_| {
        Ok(Box::new(Greedy::new().top_down(false).rule(SelectOp::DEFINITION, clamp).local()))
    })
    .titled("SPIRVCanonicalizeGLPass");

pub(super) static REWRITE_INSERTS: PassDefinition =
    PassDefinition::new("spirv-rewrite-inserts", "Construct a composite whose every part is inserted in turn", |_| {
        Ok(Box::new(RewriteInserts))
    })
    .titled("SPIRVRewriteInsertsPass")
    .on("spirv.module");

/// The two sides of the comparison that `choice` is by, and the clamp for that kind of number.
fn less_than(choice: SelectOp<'_>) -> Option<(Value<'_>, Value<'_>, &'static OpDefinition)> {
    let test = choice.condition().defining_op()?;
    let clamp = match test.definition().interface::<Opcode>()? {
        OpFOrdLessThan | OpFOrdLessThanEqual => GLFClampOp::DEFINITION,
        OpSLessThan | OpSLessThanEqual => GLSClampOp::DEFINITION,
        OpULessThan | OpULessThanEqual => GLUClampOp::DEFINITION,
        _ => return None,
    };
    Some((test.operand(0), test.operand(1), clamp))
}

fn clamp(op: OpRef<'_>) -> Option<Rewrite> {
    let outer = op.cast::<SelectOp>().filter(|_| is_plain(op))?;
    let (left, right, kind) = less_than(outer)?;
    let (input, least, most) = if let Some(inner) = plain::<SelectOp>(outer.true_value()) {
        // `min(max(least, input), most)`
        let (least, input, inner_kind) = less_than(inner)?;
        when(inner_kind == kind && (inner.true_value(), inner.false_value()) == (input, least))?;
        when((left, right) == (outer.true_value(), outer.false_value()))?;
        (input, least, right)
    } else {
        // `most < input ? most : (input < least ? least : input)`
        let inner = plain::<SelectOp>(outer.false_value())?;
        let (input, least, inner_kind) = less_than(inner)?;
        when(inner_kind == kind && (inner.true_value(), inner.false_value()) == (least, input))?;
        when((left, right) == (outer.true_value(), input))?;
        (input, least, left)
    };
    when(!are_crossed(least, most, kind))?;
    Rewrite::to(Draft::new(kind).then(input).then(least).then(most))
}

/// A clamp is undefined for such bounds.
fn are_crossed(least: Value<'_>, most: Value<'_>, kind: &OpDefinition) -> bool {
    let order = |[least, most]: [Attribute; 2]| {
        let compare = if kind == GLUClampOp::DEFINITION { Width::compare_unsigned } else { Width::compare_signed };
        let order = match least.as_float().zip(most.as_float()) {
            Some((least, most)) => least.compare(&most)?,
            None => compare(Width::of(least.ty()?), least.as_integer()?, most.as_integer()?),
        };
        order.is_le().then_some(least)
    };
    least.constant().zip(most.constant()).is_some_and(|bounds| elementwise(least.ty(), bounds.into(), order).is_none())
}

struct RewriteInserts;

impl Pass for RewriteInserts {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let inserts: Vec<_> =
            module.op(root)?.walk().filter(|op| op.is::<CompositeInsertOp>()).map(OpRef::id).collect();
        let mut editor = module.edit();
        inserts.into_iter().try_for_each(|op| editor.apply(construct, op).map(drop))
    }
}

fn construct(op: OpRef<'_>) -> Option<Rewrite> {
    let count = Composite::of(op.result_at(0).ty())?.count()?;
    let (mut chain, mut whole) = (Vec::new(), op.result_at(0));
    for position in (0..count).rev() {
        let insert = plain::<CompositeInsertOp>(whole)?;
        when(matches!(insert.indices(), [index] if index.as_i64() == i64::try_from(position).ok()))?;
        chain.push(insert);
        whole = insert.composite();
    }
    let new = draft!(CompositeConstructOp, Vec::from_iter(chain.iter().rev().map(|insert| insert.object())))
        .typed(op.result_at(0).ty());
    let earlier: Vec<_> = chain.iter().skip(1).map(|insert| insert.as_op().id()).collect();
    Rewrite::by(move |editor, op| {
        let new = editor.make(new)?;
        editor.replace_op(op, &[new])?;
        earlier
            .into_iter()
            .try_for_each(|insert| if editor.op(insert)?.is_dead() { editor.erase(insert) } else { Ok(()) })
    })
}
