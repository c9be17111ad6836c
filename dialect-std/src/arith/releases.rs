//! How other releases of MLIR differ.

use mlirs_core::Attribute;
use mlirs_core::definition::{AttributeConstraint, Enumeration};
use mlirs_core::releases::{History, until};

use super::AtomicRMWKind;

pub(super) static HISTORY: History = History(&[&[
    until(15).lacks_ops("addui_extended index_castui mulsi_extended mului_extended"),
    until(17).calls("maximumf", "maxf"),
    until(17).calls("minimumf", "minf"),
    until(17).lacks_ops("maxnumf minnumf"),
    until(20).lacks_ops("scaling_extf scaling_truncf"),
    until(15).lacks("*", "fastmath"),
    until(17).lacks("cmpf", "fastmath"),
    until(18).lacks("extf truncf", "fastmath roundingmode"),
    until(17).lacks("addi muli subi", "overflowFlags"),
    until(18).lacks("shli", "overflowFlags"),
    until(20).lacks("trunci", "overflowFlags"),
    until(21).lacks("divsi divui shrsi shrui", "isExact"),
    until(17).calls_case(AtomicRMWKind::DEFINITION, "maximumf", "maxf"),
    until(17).calls_case(AtomicRMWKind::DEFINITION, "minimumf", "minf"),
    until(17).lacks_cases(AtomicRMWKind::DEFINITION, "maxnumf minnumf"),
    until(21).lacks_cases(AtomicRMWKind::DEFINITION, "xori"),
]]);

/// The kinds in the order that numbered them up to MLIR 21.
const OLD_ORDER: [AtomicRMWKind; 15] = {
    use AtomicRMWKind::*;
    [AddF, AddI, Assign, MaximumF, MaxS, MaxU, MinimumF, MinS, MinU, MulF, MulI, OrI, AndI, MaxNumF, MinNumF]
};

impl AtomicRMWKind {
    /// Today's attribute for one that MLIR 21 or an earlier release stored, which had other numbers.
    pub fn from_old_attribute(old: &Attribute) -> Option<Attribute> {
        let number = old.as_i64().filter(|_| Self::read(old).is_some())?;
        OLD_ORDER.get(usize::try_from(number).ok()?).map(|&kind| kind.into())
    }

    /// The inverse of [`from_old_attribute`](Self::from_old_attribute).
    pub fn to_old_attribute(attribute: &Attribute) -> Option<Attribute> {
        let kind = Self::read(attribute)?;
        OLD_ORDER.iter().position(|&old| old == kind).map(|number| Attribute::i64(number as i64))
    }
}
