//! How other releases of MLIR differ.

use mlirs_core::releases::{History, Upgrade, only, until};
use mlirs_core::{Attribute, DYNAMIC, Operation, Result};
use mlirs_dialect_std::arith::AtomicRMWKind;

pub(crate) static HISTORY: History = History(&[&[
    only(15).lacks_ops("delinearize_index"),
    until(19).lacks_ops("linearize_index"),
    until(17).renames("for", "lowerBoundMap", "lower_bound"),
    until(17).renames("for", "upperBoundMap", "upper_bound"),
    until(17).keeps_in_dictionary("for", "lowerBoundMap upperBoundMap operandSegmentSizes step"),
    until(17).upgrades("for", count_operands),
    until(17).keeps_in_dictionary("load prefetch store vector_load vector_store", "map"),
    until(19).keeps_in_dictionary("if", "condition"),
    until(19).keeps_in_dictionary("delinearize_index", "static_basis"),
    until(19).upgrades("delinearize_index", state_basis),
    until(21).converts(
        "parallel",
        "reductions",
        |kinds| each_of(kinds, AtomicRMWKind::from_old_attribute),
        |kinds| each_of(kinds, AtomicRMWKind::to_old_attribute),
    ),
]]);

/// Only the maps of a loop said which operands are theirs.
fn count_operands(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let op = upgrade.subject()?;
    let inputs = |name| op.attribute(name)?.as_affine_map().map(|map| map.num_dims() + map.num_symbols());
    let sizes = || {
        let (lower, upper) = (inputs("lowerBoundMap")?, inputs("upperBoundMap")?);
        Some([lower, upper, op.operands().len().checked_sub(lower + upper)?].map(|size| size as i32))
    };
    let sizes = sizes().ok_or_else(|| upgrade.misfit("needs a map for each bound, and their operands"))?;
    upgrade.set("operandSegmentSizes", Attribute::i32_array(&sizes))
}

/// All of the basis was operands.
fn state_basis(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let count = upgrade.operands(1..=usize::MAX)?.len() - 1;
    if upgrade.subject()?.attribute("static_basis").is_some() {
        return Ok(());
    }
    upgrade.set("static_basis", Attribute::i64_array(&vec![DYNAMIC; count]))
}

fn each_of(list: &Attribute, convert: fn(&Attribute) -> Option<Attribute>) -> Option<Attribute> {
    list.as_array()?.iter().map(convert).collect::<Option<_>>().map(Attribute::array)
}
