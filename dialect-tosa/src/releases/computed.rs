//! A padding or a permutation that the program computes. TOSA 1.0 has neither, so ops of `tensor` do the job.

use mlirs_core::releases::Upgrade;
use mlirs_core::{Attribute, DYNAMIC, InsertionPoint, OpId, Operation, OperationState, Result, Type, ValueId};
use mlirs_dialect_std::arith::{CmpIOp, CmpIPredicate, ConstantOp, IndexCastOp, SelectOp};
use mlirs_dialect_std::tensor::{DimOp, ExtractOp, GenerateOp, PadOp, YieldOp};

use super::old_op::OldOp;

/// A transposition compares each axis with each other one.
const HIGHEST_RANK: usize = 32;

/// `padding` has a pair for each axis, and `value` has one element.
pub(super) fn pad(upgrade: &mut Upgrade<'_, '_>, input: ValueId, padding: ValueId, value: ValueId) -> Result<()> {
    let rank = rank_for(upgrade, input, padding, "padding", |rank| vec![rank, 2])?;
    let (mut low, mut high) = (Vec::new(), Vec::new());
    for axis in 0..rank {
        low.push(index_in(upgrade, padding, &[axis, 0])?);
        high.push(index_in(upgrade, padding, &[axis, 1])?);
    }
    let first = index(upgrade, 0)?;
    let element = upgrade.build_value(ExtractOp::build(value, &[first]))?;
    let all_dynamic = Attribute::i64_array(&vec![DYNAMIC; rank]);
    let pad = PadOp::build(input, &low, &high)
        .with_attribute("static_low", all_dynamic.clone())
        .with_attribute("static_high", all_dynamic);
    replace_and_enter(upgrade, pad, rank)?;
    upgrade.insert(YieldOp::build(element)).map(drop)
}

pub(super) fn transpose(upgrade: &mut Upgrade<'_, '_>, input: ValueId, permutation: ValueId) -> Result<()> {
    let rank = rank_for(upgrade, input, permutation, "permutation", |rank| vec![rank])?;
    let sources = (0..rank).map(|axis| index_in(upgrade, permutation, &[axis])).collect::<Result<Vec<_>>>()?;
    let mut dynamic_sizes = Vec::new();
    for (&size, &source) in upgrade.result_type()?.shape().unwrap_or_default().iter().zip(&sources) {
        dynamic_sizes.extend((size == DYNAMIC).then(|| upgrade.build_value(DimOp::build(input, source))).transpose()?);
    }
    let place = replace_and_enter(upgrade, GenerateOp::build(&dynamic_sizes), rank)?;
    let mut indices = Vec::new();
    for axis in 0..rank {
        let (axis, mut chosen) = (index(upgrade, axis)?, place[0]);
        for (&source, &position) in sources.iter().zip(&place).skip(1) {
            let is_it =
                upgrade.build_value(CmpIOp::build(source, axis).with_attribute("predicate", CmpIPredicate::Eq))?;
            chosen = upgrade.build_value(SelectOp::build(is_it, position, chosen))?;
        }
        indices.push(chosen);
    }
    let element = upgrade.build_value(ExtractOp::build(input, &indices))?;
    upgrade.insert(YieldOp::build(element)).map(drop)
}

/// The rank of `input` and of the result, for which `table` must have the shape that `shape_for` gives.
fn rank_for(
    upgrade: &mut Upgrade<'_, '_>,
    input: ValueId,
    table: ValueId,
    noun: &str,
    shape_for: fn(i64) -> Vec<i64>,
) -> Result<usize> {
    let (input, result, table) = (upgrade.type_of(input)?, upgrade.result_type()?, upgrade.type_of(table)?);
    let Some(rank) = input.rank().filter(|&rank| rank <= HIGHEST_RANK && result.rank().is_some()) else {
        return Err(upgrade.refuse(format_args!("its {noun} is not a constant, and its rank is not known")));
    };
    let is_alike = |wanted: Vec<i64>| mlirs_core::checks::compatible_shapes(table, Type::tensor(&wanted, Type::i32()));
    let fits = table.rank().is_some() && table.element_type().is_signless_integer() && is_alike(shape_for(rank as i64));
    if fits && result.rank() == Some(rank) {
        return Ok(rank);
    }
    Err(upgrade.misfit(format_args!("cannot have a {noun} of type '{table}'")))
}

fn index(upgrade: &mut Upgrade<'_, '_>, number: usize) -> Result<ValueId> {
    upgrade.build_value(ConstantOp::of(Attribute::index(number as i64)))
}

/// An element of `table`, as an index.
fn index_in(upgrade: &mut Upgrade<'_, '_>, table: ValueId, place: &[usize]) -> Result<ValueId> {
    let place = place.iter().map(|&number| index(upgrade, number)).collect::<Result<Vec<_>>>()?;
    let element = upgrade.build_value(ExtractOp::build(table, &place))?;
    upgrade.add(IndexCastOp::build(element), Type::index())
}

/// Replaces the op in hand by one with a body, and goes into that. Returns its arguments, which are `rank` indices.
fn replace_and_enter(upgrade: &mut Upgrade<'_, '_>, state: OperationState, rank: usize) -> Result<Vec<ValueId>> {
    let op: OpId = upgrade.replace(state.with_regions(1))?;
    let region = upgrade.op(op)?.region_at(0).id();
    let body = upgrade.add_block(region, &vec![Type::index(); rank])?;
    upgrade.at(InsertionPoint::End(body));
    Ok(upgrade.block(body)?.arguments().ids())
}
