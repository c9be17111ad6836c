//! Loops whose turns run one after another.

use mlirs_core::constraints::{ANY, I1, UnitAttr};
use mlirs_core::interfaces::{
    Bound, BranchPoint, Counter, Edge, Loop, LoopLike, RegionBranch, Speculation, verify_carried_values,
};
use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::Constants;
use mlirs_core::{
    OpRef, Operation, Region, Result, Traits, Type, TypeConstraint, Value, Verifier, checks, ensure, ops,
};

use super::{last_op, terminator};
use crate::scf::YieldOp;
use crate::scf::simplify;
use crate::scf::syntax::Rule;
use crate::shared::shaped::{constant_integer, is_signless_integer_or_index};

const COUNTER: TypeConstraint = TypeConstraint::new("signless integer or index", is_signless_integer_or_index);

ops! {
    pub(crate) static OPS;

    {
        /// Counts from `lower_bound` up to, but not including, `upper_bound`. It carries values from turn to turn,
        /// which start as `inits` and end as its results.
        ForOp "scf.for" .interfaces(&[&simplify::FOR]);
    } {
        operands { lower_bound: COUNTER.implied(Type::index), upper_bound: COUNTER.like("lower_bound"), step: COUNTER.like("lower_bound"), inits[*]: ANY.like("results") }
        results { results[*]: ANY }
        attributes { is_unsigned "unsignedCmp"[?]: UnitAttr }
        regions { body "region": OneBlock }
        .traits(&[Traits::ALLOCATION_SCOPE, Traits::RECURSIVE_EFFECTS])
        .interfaces(&[&LoopLike(for_loop), &RegionBranch::LOOP, &Speculation(always_ends)])
        .implicit_terminator("scf.yield")
        .syntax(Rule::for_loop.syntax())
        .infer_types(|input| Ok(input.operands.types().skip(3).collect()))
        .verifier(verify_for)
        .region_verifier(|op, _| verify_for_body(op))
    }

    {
        /// Runs `before`, and then `after` and `before` again for as long as the `scf.condition` in `before` holds.
        WhileOp "scf.while" .interfaces(&[&simplify::WHILE]);
    } {
        operands { inits[*]: ANY }
        results { results[*]: ANY }
        regions { before: OneBlock, after: OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS, Traits::SINGLE_BLOCK])
        .interfaces(&[&LoopLike(while_loop), &RegionBranch(while_edges)])
        .syntax(Rule::while_loop.syntax())
        .checks(&[|op| while_terminators(op).map(|_| ())])
        .region_verifier(|op, _| verify_while_edges(op))
    }

    {
        /// Passes `values` to the second region of an `scf.while` if `condition` holds, and to its results if not.
        ConditionOp "scf.condition";
    } {
        operands { condition: I1, values[*]: ANY }
        .traits(&[Traits::PURE, Traits::TERMINATOR])
        .parents(&["scf.while"])
        .syntax(Rule::condition.syntax())
    }
}

impl<'m> ForOp<'m> {
    /// The counter, once the body has a block with arguments.
    pub fn induction_variable(self) -> Option<Value<'m>> {
        self.body().arguments().first()
    }

    /// The arguments of the body that hold the carried values.
    pub fn iter_args(self) -> ValueRange<'m> {
        let arguments = self.body().arguments();
        arguments.slice(arguments.len().min(1)..)
    }
}

/// With any other step, the counter might pass the bound by overflowing and never stop.
fn always_ends(op: OpRef<'_>) -> bool {
    constant_integer(op.operand(2)) == Some(1)
}

fn for_loop(op: OpRef<'_>) -> Option<Loop<'_>> {
    let counted = op.cast::<ForOp<'_>>()?;
    let bound = |value| match counted.is_unsigned() {
        Some(_) => constant_integer(value).filter(|&number| number >= 0).map_or(Bound::Other, Bound::Constant),
        None => Bound::Value(value),
    };
    let [lower, upper, step] = [counted.lower_bound(), counted.upper_bound(), counted.step()].map(bound);
    let counter = Counter { variable: counted.induction_variable()?, lower, upper, step };
    let yielded = last_op(counted.body())?.operands();
    Some(Loop::new(op).counting([counter]).carrying(counted.inits(), counted.iter_args(), yielded))
}

fn while_loop(op: OpRef<'_>) -> Option<Loop<'_>> {
    Some(Loop::new(op).carrying(op.operands(), op.region_at(0).arguments(), last_op(op.region_at(1))?.operands()))
}

fn while_edges<'m>(op: OpRef<'m>, constants: Constants<'m>) -> Option<Vec<Edge<'m>>> {
    let ((condition, end), before, after) = (while_terminators(op).ok()?, op.region_at(0), op.region_at(1));
    let condition = condition.cast::<ConditionOp<'_>>()?;
    let holds = constants.integer(condition.condition()).map(|known| known != 0);
    let choice = BranchPoint::exit(op, condition, condition.values());
    let mut edges = vec![BranchPoint::entry(op, op.operands()).to_region(before, before.arguments())];
    if holds != Some(false) {
        edges.push(choice.to_region(after, after.arguments()));
        edges.push(BranchPoint::exit(op, end, end.operands()).to_region(before, before.arguments()));
    }
    edges.extend((holds != Some(true)).then(|| choice.to_results()));
    Some(edges)
}

fn verify_for<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let counted: ForOp<'_> = op.try_cast()?;
    checks::all_types_match(op, "lowerBound, upperBound, step", &[0, 1, 2].map(|index| op.operand(index).ty()))?;
    let is_balanced = counted.inits().len() == op.results().len();
    ensure!(op, is_balanced, "mismatch in number of loop-carried values and defined values");
    let stalls = |&step: &i64| step == 0 || (step < 0 && counted.is_unsigned().is_none());
    if let Some(step) = constant_integer(counted.step()).filter(stalls) {
        verifier.warn(op.emit_op_error(format_args!("step must be positive, but is {step}")));
    }
    Ok(())
}

fn verify_for_body(op: OpRef<'_>) -> Result<()> {
    let counted: ForOp<'_> = op.try_cast()?;
    let Some(counter) = counted.induction_variable() else {
        // MLIR takes the missing argument from a count of none, so a note gives the cause.
        let counts =
            format_args!("different number of inits and region iter_args: {} != {}", counted.inits().len(), u64::MAX);
        return Err(op.emit_op_error(counts).with_note("the body has no argument for the induction variable"));
    };
    let (end, carried) = (terminator::<YieldOp<'_>>(counted.body(), "body")?, counted.iter_args());
    verify_carried_values(op, counted.inits(), carried, Some(end.operands()), Some(op.results()))?;
    BranchPoint::exit(op, end, end.operands()).verify_edge_to_region(0, carried)?;
    ensure!(op, counter.ty() == counted.step().ty(), "expected induction variable to be same type as bounds and step");
    Ok(())
}

fn while_terminators(op: OpRef<'_>) -> Result<(OpRef<'_>, OpRef<'_>)> {
    let condition = terminator::<ConditionOp<'_>>(op.region_at(0), "the 'before' region")?;
    Ok((condition, terminator::<YieldOp<'_>>(op.region_at(1), "the 'after' region")?))
}

fn verify_while_edges(op: OpRef<'_>) -> Result<()> {
    let ((condition, end), [before, after]) =
        (while_terminators(op)?, [0, 1].map(|index| op.region_at(index).arguments()));
    BranchPoint::entry(op, op.operands()).verify_edge_to_region(0, before)?;
    let choice = BranchPoint::exit(op, condition, condition.try_cast::<ConditionOp<'_>>()?.values());
    choice.verify_edge_to_results()?;
    choice.verify_edge_to_region(1, after)?;
    BranchPoint::exit(op, end, end.operands()).verify_edge_to_region(0, before)
}
