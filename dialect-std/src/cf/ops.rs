//! The ops.

use mlirs_core::constraints::{ANY, DenseI32ArrayAttr, I1, StringAttr};
use mlirs_core::interfaces::EffectKind::Write;
use mlirs_core::interfaces::{Branch, MemoryEffects};
use mlirs_core::ir::ValueRange;
use mlirs_core::{OpRef, Operation, Result, Traits, Type, TypeConstraint, ensure};

use sealed::IntegerElementsAttr;

use crate::cf::simplify;
use crate::cf::syntax::{Rule, SWITCH};

mlirs_core::ops! {
    pub(super) static OPS;

    {
        /// Stops the program with a message, unless the condition holds.
        AssertOp "cf.assert" .interfaces(&[&simplify::ASSERT]);
    } {
        operands { condition: I1 }
        attributes { message "msg": StringAttr }
        .interfaces(&[&MemoryEffects::Anywhere(Write)])
        .syntax(Rule::assertion.syntax())
    }

    {
        /// Goes to a block.
        BranchOp "cf.br" .interfaces(&[&simplify::BRANCH]);
    } {
        operands { dest_operands[*]: ANY }
        successors { dest }
        .traits(&[Traits::PURE, Traits::TERMINATOR])
        .interfaces(&[&Branch::passing(&["dest_operands"])])
        .syntax(Rule::branch.syntax())
    }

    {
        /// Goes to one of two blocks.
        CondBranchOp "cf.cond_br" .interfaces(&[&simplify::CONDITIONAL]);
    } {
        operands { condition: I1, true_dest_operands[*]: ANY, false_dest_operands[*]: ANY }
        attributes { branch_weights[?]: DenseI32ArrayAttr }
        successors { true_dest, false_dest }
        .traits(&[Traits::PURE, Traits::TERMINATOR])
        .interfaces(&[&Branch::passing(&["true_dest_operands", "false_dest_operands"]).on_condition()])
        .syntax(Rule::conditional_branch.syntax())
        .checks(&[verify_weights])
    }

    {
        /// Goes to the block of the case whose value `flag` has, or else to the default block.
        SwitchOp "cf.switch" .interfaces(&[&simplify::SWITCH]);
    } {
        operands { flag: INTEGER, default_operands[*]: ANY, case_operands[*]: ANY }
        attributes { case_values[?]: IntegerElementsAttr, case_operand_segments: DenseI32ArrayAttr }
        successors { default_destination, case_destinations[*] }
        .traits(&[Traits::PURE, Traits::TERMINATOR])
        .interfaces(&[&SWITCH_BRANCH])
        .syntax(SWITCH)
        .preconditions(&[verify_case_segments])
        .checks(&[verify_case_values])
    }
}

impl<'m> SwitchOp<'m> {
    /// The operands that each case passes to its block.
    pub fn operands_by_case(self) -> impl Iterator<Item = ValueRange<'m>> + Clone {
        self.case_operand_segments().iter().scan(self.case_operands(), |rest, &size| {
            let size = usize::try_from(size).unwrap_or(0);
            Some(std::mem::replace(rest, rest.slice(size..)).slice(..size))
        })
    }
}

mod sealed {
    use mlirs_core::data::DenseElements;

    mlirs_core::attribute_constraints! {
        /// Dense integers.
        pub IntegerElementsAttr: "integer elements attribute" = |attribute| -> &'a DenseElements {
            attribute.as_dense().filter(|dense| dense.ty().element_type().is_integer_or_index())
        }
    }
}

const INTEGER: TypeConstraint = TypeConstraint::new("integer", Type::is_integer);

fn verify_weights(op: OpRef<'_>) -> Result<()> {
    let weights = op.try_cast::<CondBranchOp>()?.branch_weights().unwrap_or_default();
    match weights {
        [0, 0] => Err(op.emit_error("branch weights cannot all be zero")),
        [] | [_, _] => Ok(()),
        _ => Err(op.emit_error(format_args!(
            "expects number of branch weights to match number of successors: {} vs 2",
            weights.len()
        ))),
    }
}

static SWITCH_BRANCH: Branch = Branch::passing(&["default_operands", "case_operands"])
    .split_by("case_operand_segments")
    .choosing(|op, constants| Branch::matching_case(constants.of(op.operand(0))?, op.attribute("case_values")));

fn verify_case_segments(op: OpRef<'_>) -> Result<()> {
    let switch = op.try_cast::<SwitchOp>()?;
    let sizes = switch.case_operand_segments();
    ensure!(op, sizes.iter().all(|&size| size >= 0), "'case_operand_segments' attribute cannot have negative elements");
    let (count, total) = (switch.case_operands().len(), sizes.iter().map(|&size| size as usize).sum::<usize>());
    ensure!(
        op,
        count == total,
        "caseOperands count ({count}) does not match with the total size ({total}) specified in attribute \
         'case_operand_segments'"
    );
    let cases = switch.case_destinations().len();
    ensure!(
        op,
        sizes.len() >= cases && sizes[cases..].iter().all(|&size| size == 0),
        "'case_operand_segments' has {} elements for {cases} case destinations",
        sizes.len()
    );
    Ok(())
}

fn verify_case_values(op: OpRef<'_>) -> Result<()> {
    let switch = op.try_cast::<SwitchOp>()?;
    let (flag, values) = (switch.flag().ty(), switch.case_values());
    let element = values.map_or(flag, |values| values.ty().element_type());
    ensure!(op, element == flag, "'flag' type ('{flag}') should match case value type ('{element}')");
    let (count, cases) = (values.map_or(0, |values| values.len()), switch.case_destinations().len());
    ensure!(op, count == cases, "number of case values ({count}) should match number of case destinations ({cases})");
    Ok(())
}
