//! Branches, and the regions that give them structure.

use hashbrown::HashSet;
use mlirs_core::checks::quoted;
use mlirs_core::constraints::{ANY, DenseI32ArrayAttr, I32ArrayAttr};
use mlirs_core::interfaces::{Branch, Edge, LoopLike, RegionBranch};
use mlirs_core::ir::ValueRange;
use mlirs_core::{BlockRef, OpRef, Operation, Region, Result, Traits, Verifier, ensure, ops};

use crate::Opcode::*;
use crate::constraints::{BOOL, INTEGER, IntegerElementsAttr, VALUE};
use crate::rules::{in_function, warn_unless};
use crate::simplify;
use crate::syntax::Rule;
use crate::syntax::switch::SWITCH;
use crate::{LoopControl, SelectionControl};

ops! {
    pub(super) static OPS;

    {
        /// Goes to a block.
        BranchOp "spirv.Branch" .interfaces(&[&OpBranch]);
    } {
        operands { target_operands[*]: VALUE }
        successors { target }
        .traits(&[Traits::PURE, Traits::TERMINATOR]).syntax(Rule::branch.syntax()).preconditions(&[in_function])
        .interfaces(&[&Branch::passing(&["target_operands"])])
    }

    {
        /// Goes to one of two blocks. The weights tell how likely each is.
        BranchConditionalOp "spirv.BranchConditional" .interfaces(&[&OpBranchConditional]);
    } {
        operands { condition: BOOL, true_operands[*]: VALUE, false_operands[*]: VALUE }
        attributes { branch_weights[?]: I32ArrayAttr }
        successors { true_target, false_target }
        .traits(&[Traits::PURE, Traits::TERMINATOR]).syntax(Rule::branch_conditional.syntax()).preconditions(&[in_function])
        .interfaces(&[&Branch::passing(&["true_operands", "false_operands"]).on_condition()])
        .checks(&[verify_weights])
    }

    {
        /// Goes to the block of the literal that `selector` equals, or else to the default block.
        SwitchOp "spirv.Switch" .interfaces(&[&OpSwitch]);
    } {
        operands { selector: INTEGER, default_operands[*]: ANY, target_operands[*]: ANY }
        attributes { literals[?]: IntegerElementsAttr, case_operand_segments: DenseI32ArrayAttr }
        successors { default_target, targets[*] }
        .traits(&[Traits::PURE, Traits::TERMINATOR]).syntax(SWITCH).preconditions(&[verify_segments, in_function])
        .interfaces(&[&SWITCH_BRANCH])
        .verifier(verify_literals)
    }

    {
        /// Ends a block that never runs.
        UnreachableOp "spirv.Unreachable" .interfaces(&[&OpUnreachable]);
    } {
        .traits(&[Traits::TERMINATOR]).syntax(Rule::bare.syntax()).preconditions(&[in_function]).checks(&[verify_unreachable])
    }

    {
        /// An `if` or a `switch`: a block that branches, the blocks of the choices, and one where they meet.
        SelectionOp "spirv.mlir.selection"
            .interfaces(&[&simplify::SELECTION, &TO_MERGE]).traits(&[Traits::KEEPS_BLOCKS]);
    } {
        results { results[*]: ANY }
        attributes { selection_control: SelectionControl }
        regions { body: Any }
        .syntax(Rule::selection.syntax()).preconditions(&[in_function]).region_verifier(verify_selection)
    }

    {
        /// A loop: an entry block, a header, the blocks of the body, one that goes back to the header, and the exit.
        LoopOp "spirv.mlir.loop" .interfaces(&[&TO_MERGE, &LoopLike::OPAQUE]).traits(&[Traits::KEEPS_BLOCKS]);
    } {
        results { results[*]: ANY }
        attributes { loop_control: LoopControl }
        regions { body: Any }
        .syntax(Rule::loop_op.syntax()).preconditions(&[in_function]).region_verifier(verify_loop)
    }

    {
        /// Leaves a selection or a loop, with its results.
        MergeOp "spirv.mlir.merge";
    } {
        operands { operands[*]: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE]).syntax(Rule::merge.syntax()).parents(&["spirv.mlir.selection", "spirv.mlir.loop"])
    }
}

impl<'m> SwitchOp<'m> {
    /// Each literal, read as signed, with its block and the operands that it passes.
    pub fn cases(self) -> impl Iterator<Item = (i64, BlockRef<'m>, ValueRange<'m>)> {
        let width = self.selector().ty().bit_width().unwrap_or(64);
        let literals = self.literals();
        let literals = (0..).map_while(move |index| literals?.integer(index)?.wrapped(width, true).to_i64());
        let targets = self.targets().zip(self.operands_by_case());
        literals.zip(targets).map(|(literal, (target, operands))| (literal, target, operands))
    }

    pub(crate) fn operands_by_case(self) -> impl Iterator<Item = ValueRange<'m>> {
        self.case_operand_segments().iter().scan(self.target_operands(), |rest, &size| {
            let size = usize::try_from(size).unwrap_or(0);
            Some(std::mem::replace(rest, rest.slice(size..)).slice(..size))
        })
    }
}

fn verify_weights(op: OpRef<'_>) -> Result<()> {
    let Some(weights) = op.attributes().read::<I32ArrayAttr>("branch_weights") else { return Ok(()) };
    ensure!(op, weights.len() == 2, "must have exactly two branch weights");
    ensure!(op, weights.iter().any(|weight| weight.as_i64() != Some(0)), "branch weights cannot both be zero");
    Ok(())
}

static SWITCH_BRANCH: Branch = Branch::passing(&["default_operands", "target_operands"])
    .split_by("case_operand_segments")
    .choosing(|op, constants| Branch::matching_case(constants.of(op.operand(0))?, op.attribute("literals")));

/// Control leaves through the `spirv.mlir.merge`, unless it leaves the whole function.
static TO_MERGE: RegionBranch = RegionBranch(|op, _| {
    let edges = Edge::through(op, op.operands(), op.regions()).into_iter();
    Some(edges.filter(|edge| edge.from.is_none_or(Operation::is::<MergeOp>)).collect())
});

fn verify_segments(op: OpRef<'_>) -> Result<()> {
    let switch = op.try_cast::<SwitchOp>()?;
    let sizes = switch.case_operand_segments();
    ensure!(op, sizes.iter().all(|&size| size >= 0), "'case_operand_segments' attribute cannot have negative elements");
    let (count, total) = (switch.target_operands().len(), sizes.iter().map(|&size| size as usize).sum::<usize>());
    ensure!(
        op,
        count == total,
        "targetOperands count ({count}) does not match with the total size ({total}) specified in attribute \
         'case_operand_segments'"
    );
    let targets = switch.targets().len();
    let fits = sizes.get(targets..).is_some_and(|spare| spare.iter().all(|&size| size == 0));
    ensure!(op, fits, "'case_operand_segments' has {} elements for {targets} targets", sizes.len());
    Ok(())
}

fn verify_literals<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let switch = op.try_cast::<SwitchOp>()?;
    let (selector, literals) = (switch.selector().ty(), switch.literals());
    let element = literals.map_or(selector, |literals| literals.ty().element_type());
    ensure!(op, element == selector, "'selector' type ('{selector}') should match literals type ('{element}')");
    let (count, targets) = (literals.map_or(0, |literals| literals.len()), switch.targets().len());
    ensure!(op, count == targets, "number of literals ({count}) should match number of targets ({targets})");
    let seen = verifier.cache::<HashSet<i64>>();
    seen.clear();
    if let Some((literal, ..)) = switch.cases().find(|&(literal, ..)| !seen.insert(literal)) {
        verifier.warn(op.emit_op_error(format_args!("has more than one case for {literal}")));
    }
    Ok(())
}

fn verify_unreachable(op: OpRef<'_>) -> Result<()> {
    ensure!(op, !op.parent_block().is_some_and(BlockRef::is_entry), "cannot be used in reachable block");
    Ok(())
}

/// Returns the first and the last block, if there are any.
fn verify_merge<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<Option<(BlockRef<'m>, BlockRef<'m>)>> {
    let body = op.region_at(0);
    let Some((entry, exit)) = body.entry_block().zip(body.last_block()) else {
        warn_unless!(verifier, op, op.results().is_empty(), "has results, but no 'spirv.mlir.merge' gives them");
        return Ok(None);
    };
    let Some(merge) = exit.first_op().filter(|first| first.is::<MergeOp>()) else {
        return Err(op.emit_op_error("last block must be the merge block with only one 'spirv.mlir.merge' op"));
    };
    let has_other = body.blocks().filter_map(BlockRef::last_op).any(|last| last != merge && last.is::<MergeOp>());
    ensure!(op, !has_other, "should not have 'spirv.mlir.merge' op outside the merge block");
    let (given, wanted) = (merge.operands().types(), op.results().types());
    let agree = given.clone().eq(wanted.clone());
    warn_unless!(
        verifier,
        merge,
        agree,
        "gives ({}), but '{}' has the results ({})",
        quoted(given),
        op.name(),
        quoted(wanted)
    );
    Ok(Some((entry, exit)))
}

fn verify_selection<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let control = op.attributes().require::<SelectionControl>("selection_control")?;
    let both = SelectionControl::FLATTEN | SelectionControl::DONT_FLATTEN;
    warn_unless!(verifier, op, !control.contains(both), "cannot have both controls of '{both}'");
    let Some((entry, exit)) = verify_merge(op, verifier)? else { return Ok(()) };
    ensure!(op, entry != exit, "must have a selection header block");
    Ok(())
}

fn verify_loop<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let control = op.attributes().require::<LoopControl>("loop_control")?;
    let both = LoopControl::UNROLL | LoopControl::DONT_UNROLL;
    warn_unless!(verifier, op, !control.contains(both), "cannot have both controls of '{both}'");
    let Some((entry, exit)) = verify_merge(op, verifier)? else { return Ok(()) };
    let Some((header, last)) = entry.next_block().zip(exit.previous_block()) else {
        return Err(op.emit_op_error("must have an entry block branching to the loop header block"));
    };
    ensure!(op, header != exit, "must have a loop header block branched from the entry block");
    let only_branches = entry.first_op().is_some_and(|first| first.is::<BranchOp>() && first.successor(0) == header);
    ensure!(op, only_branches, "entry block must only have one 'spirv.Branch' op to the second block");
    ensure!(op, last != header, "requires a loop continue block branching to the loop header block");
    let goes_back = |block: BlockRef<'m>| block.successors().any(|target| target == header);
    ensure!(
        op,
        goes_back(last),
        "second to last block must be the loop continue block that branches to the loop header block"
    );
    let mut between = op.region_at(0).blocks().skip(2).take_while(|&block| block != last);
    ensure!(
        op,
        !between.any(goes_back),
        "can only have the entry and loop continue block branching to the loop header block"
    );
    Ok(())
}
