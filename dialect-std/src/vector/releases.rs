//! How other releases of MLIR differ.

use mlirs_core::definition::Enumeration;
use mlirs_core::releases::{History, Upgrade, only, until};
use mlirs_core::{Attribute, DYNAMIC, Diagnostic, Operation, Result, Syntax, Type, ValueId};

use super::syntax::{Rule, named_iterators};
use super::{BroadcastOp, CombiningKind, ExtractOp, InsertOp};
use crate::arith::IndexCastOp;
use crate::shared::shaped::releases::list_to_array;

pub(super) static HISTORY: History = History(&[&[
    only(15).lacks_ops("mask scalable.extract scalable.insert"),
    until(18).lacks_ops("deinterleave from_elements interleave step"),
    until(20).lacks_ops("to_elements"),
    only(15).refuses("extract_map insert_map", "it was dropped with nothing in its place"),
    until(19).refuses("reshape", "it was dropped with nothing in its place"),
    until(21).refuses("flat_transpose matrix_multiply", "a flag of LLVM decided whether it went by rows or by columns"),
    until(19).keeps("warp_execute_on_lane_0", "gpu"),
    until(19).upgrades("yield", yield_from_warp),
    only(15).stores("contract", "iterator_types", named_iterators),
    until(17).renames("transpose", "permutation", "transp"),
    until(17).stores("transpose", "permutation", list_to_array),
    until(19).stores("shuffle", "mask", list_to_array),
    until(19).stores("multi_reduction", "reduction_dims", list_to_array),
    until(21).keeps_in_dictionary("compressstore expandload gather maskedload maskedstore scatter", "alignment"),
    until(21).limits("scatter", |op| {
        op.results().is_empty().then_some(()).ok_or_else(|| Diagnostic::error("it scatters only into a memref"))
    }),
    // They were lowered to LLVM's `maxnum` and `minnum`, and MLIR named them after those.
    until(17).calls_case(CombiningKind::DEFINITION, "maxnumf", "maxf"),
    until(17).calls_case(CombiningKind::DEFINITION, "minnumf", "minf"),
    until(17).lacks_cases(CombiningKind::DEFINITION, "maximumf minimumf"),
    until(17).spells("extract", &EXTRACT),
    until(17).renames("extract insert", "static_position", "position"),
    until(17).stores("extract insert", "static_position", list_to_array),
    until(17).lacks("print", "punctuation stringLiteral"),
    until(17).lacks("reduction", "fastmath"),
    until(17).keeps_in_dictionary("load store", "nontemporal"),
    until(18).allows("transfer_read transfer_write", "in_bounds"),
    until(18).upgrades("transfer_read transfer_write", state_bounds),
    until(19).stores("constant_mask", "mask_dim_sizes", list_to_array),
    until(21).keeps_in_dictionary("load store", "alignment"),
    until(21).has_ops(old::OPS),
    until(21).upgrades("extractelement", extract_element),
    until(21).upgrades("insertelement", insert_element),
    until(21).upgrades("splat", |upgrade| {
        let element = upgrade.operands(1..=1)?[0];
        upgrade.replace(BroadcastOp::build(element)).map(drop)
    }),
]]);

static EXTRACT: Syntax = Rule::older_extract.syntax();

/// The op that it ends has moved to `gpu`, which has a terminator of its own.
fn yield_from_warp(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let is_in_warp = upgrade.subject()?.parent_op().is_some_and(|owner| owner.name() == "gpu.warp_execute_on_lane_0");
    upgrade.context().op("gpu.yield").filter(|_| is_in_warp).map_or(Ok(()), |today| upgrade.redefine(today))
}

fn state_bounds(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let op = upgrade.subject()?;
    let map = op.attribute("permutation_map").and_then(Attribute::as_affine_map);
    let Some(map) = map.filter(|_| op.attribute("in_bounds").is_none()) else { return Ok(()) };
    upgrade.set("in_bounds", Attribute::array(vec![Attribute::bool(false); map.results().len()]))
}

fn extract_element(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(1..=2)?;
    let (position, numbers) = position(upgrade, operands.get(1))?;
    upgrade
        .replace(ExtractOp::build(operands[0], position.as_slice()).with_attribute("static_position", numbers))
        .map(drop)
}

fn insert_element(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let operands = upgrade.operands(2..=3)?;
    let (position, numbers) = position(upgrade, operands.get(2))?;
    let insert = InsertOp::build(operands[0], operands[1], position.as_slice());
    upgrade.replace(insert.with_attribute("static_position", numbers)).map(drop)
}

/// Today's operand and attribute for the position of an element, which could be an integer of any width.
fn position(upgrade: &mut Upgrade<'_, '_>, old: Option<&ValueId>) -> Result<(Option<ValueId>, Attribute)> {
    let Some(&old) = old else { return Ok((None, Attribute::i64_array(&[]))) };
    let index = match upgrade.value(old)?.ty().is_index() {
        true => old,
        false => upgrade.build_value(IndexCastOp::build(old).with_result_types([Type::index()]))?,
    };
    Ok((Some(index), Attribute::i64_array(&[DYNAMIC])))
}

mod old {
    use mlirs_core::constraints::ANY;

    use super::Rule;

    mlirs_core::ops! {
        pub(super) static OPS;

        {
            /// Its job is done by 'vector.extract'.
            ExtractElementOp "vector.extractelement";
        } {
            operands { vector: ANY, position[?]: ANY }
            results { result: ANY.element_of("vector") }
            .syntax(Rule::extract_element.syntax())
        }

        {
            /// Its job is done by 'vector.insert'.
            InsertElementOp "vector.insertelement";
        } {
            operands { value: ANY.element_of("result"), dest: ANY.like("result"), position[?]: ANY }
            results { result: ANY }
            .syntax(Rule::insert_element.syntax())
        }

        {
            /// Its job is done by 'vector.broadcast'.
            SplatOp "vector.splat";
        } {
            operands { value: ANY.element_of("result") }
            results { result: ANY }
            .syntax(Rule::splat.syntax())
        }
    }
}
