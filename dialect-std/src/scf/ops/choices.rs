//! Ops that run at most one of their regions, once.

use std::fmt::Display;

use hashbrown::HashSet;
use mlirs_core::constraints::{ANY, DenseI64ArrayAttr, I1, INDEX, UnitAttr};
use mlirs_core::interfaces::{Edge, RegionBranch, verify_returned_values};
use mlirs_core::rewrite::Constants;
use mlirs_core::{OpRef, Operation, Region, RegionRef, Result, Traits, ensure, ops};

use super::last_op;
use crate::scf::simplify;
use crate::scf::syntax::{INDEX_SWITCH, Rule};
use crate::shared::Rule as Shared;

ops! {
    pub(crate) static OPS;

    {
        /// Runs one region if `condition` holds, and the other, which may be empty, if not.
        IfOp "scf.if" .interfaces(&[&simplify::IF]);
    } {
        operands { condition: I1 }
        results { results[*]: ANY }
        regions { then_region "thenRegion": OneBlock, else_region "elseRegion": AtMostOneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS, Traits::RECURSIVELY_SPECULATABLE, Traits::NO_REGION_ARGUMENTS])
        .interfaces(&[&RegionBranch(if_edges)])
        .implicit_terminator("scf.yield")
        .syntax(Rule::if_else.syntax())
        .checks(&[verify_if])
        .region_verifier(|op, _| verify_returned_values(op))
    }

    {
        /// Runs the region whose case equals `value`, or else the default one.
        IndexSwitchOp "scf.index_switch" .interfaces(&[&simplify::INDEX_SWITCH]);
    } {
        operands { value: INDEX }
        results { results[*]: ANY }
        attributes { cases: DenseI64ArrayAttr }
        regions { default_region "defaultRegion": OneBlock, case_regions "caseRegions"[*]: OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .interfaces(&[&RegionBranch(switch_edges)])
        .implicit_terminator("scf.yield")
        .syntax(INDEX_SWITCH)
        .checks(&[verify_index_switch])
    }

    {
        /// Runs its region, which may have many blocks.
        ExecuteRegionOp "scf.execute_region" .interfaces(&[&simplify::EXECUTE_REGION]);
    } {
        results { results[*]: ANY }
        attributes { no_inline[?]: UnitAttr }
        regions { body "region": Any }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .interfaces(&[&RegionBranch::ONCE])
        .syntax(Rule::execute_region.syntax())
        .checks(&[verify_execute_region])
        .region_verifier(|op, _| verify_returned_values(op))
    }

    {
        /// Ends a region, and passes values to the next turn of a loop or to the results of the op around it.
        YieldOp "scf.yield";
    } {
        operands { values[*]: ANY }
        .traits(&[Traits::PURE, Traits::RETURN_LIKE])
        .parents(&["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"])
        .syntax(Shared::return_like.syntax())
    }
}

fn if_edges<'m>(op: OpRef<'m>, constants: Constants<'m>) -> Option<Vec<Edge<'m>>> {
    Some(edges_through(op, constants.integer(op.operand(0)).map(|condition| usize::from(condition == 0))))
}

fn switch_edges<'m>(op: OpRef<'m>, constants: Constants<'m>) -> Option<Vec<Edge<'m>>> {
    let cases = op.cast::<IndexSwitchOp<'_>>()?.cases();
    let region_for = |value| cases.iter().position(|&case| case == value).map_or(0, |case| case + 1);
    Some(edges_through(op, constants.integer(op.operand(0)).map(region_for)))
}

/// Those of the region that is `chosen`, or else of all.
fn edges_through(op: OpRef<'_>, chosen: Option<usize>) -> Vec<Edge<'_>> {
    let regions = op.regions().filter(|region| chosen.is_none_or(|chosen| chosen == region.position()));
    Edge::through(op, op.operands().slice(..0), regions)
}

fn verify_if(op: OpRef<'_>) -> Result<()> {
    ensure!(op, op.results().is_empty() || !op.region_at(1).is_empty(), "must have an else block if defining values");
    Ok(())
}

fn verify_index_switch(op: OpRef<'_>) -> Result<()> {
    let switch: IndexSwitchOp<'_> = op.try_cast()?;
    let (regions, values) = (switch.case_regions().len(), switch.cases().len());
    ensure!(op, regions == values, "has {regions} case regions but {values} case values");
    let mut seen = HashSet::new();
    for &case in switch.cases() {
        ensure!(op, seen.insert(case), "has duplicate case value: {case}");
    }
    verify_case(op, switch.default_region(), &"default region")?;
    let mut cases = switch.case_regions().enumerate();
    cases.try_for_each(|(index, region)| verify_case(op, region, &format_args!("case region #{index}")))
}

fn verify_case(op: OpRef<'_>, region: RegionRef<'_>, name: &dyn Display) -> Result<()> {
    let Some(last) = last_op(region) else { return Ok(()) };
    ensure!(op, last.is::<YieldOp<'_>>(), "expected region to end with scf.yield, but got {}", last.name());
    let (wanted, found) = (op.results().len(), last.operands().len());
    if wanted != found {
        return Err(op
            .emit_op_error(format_args!("expected each region to return {wanted} values, but {name} returns {found}"))
            .with_related(last.emit_error("see yield operation here")));
    }
    match op.results().types().zip(last.operands().types()).enumerate().find(|(_, (wanted, found))| wanted != found) {
        Some((index, (wanted, found))) => Err(op
            .emit_op_error(format_args!("expected result #{index} of each region to be '{wanted}'"))
            .with_related(last.emit_error(format_args!("{name} returns '{found}' here")))),
        None => Ok(()),
    }
}

fn verify_execute_region(op: OpRef<'_>) -> Result<()> {
    ensure!(op, !op.region_at(0).is_empty(), "region needs to have at least one block");
    ensure!(op, op.region_at(0).arguments().is_empty(), "region cannot have any arguments");
    Ok(())
}
