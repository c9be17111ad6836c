//! How other releases of MLIR differ.

use mlirs_core::definition::{AttributeConstraint, Enumeration};
use mlirs_core::releases::{History, Upgrade, since, until};
use mlirs_core::{Attribute, Operation, Result};

use super::{AtomicRMWKind, RoundingMode};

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
    since(23).has_ops(newer::OPS),
    since(23).upgrades("addf divf mulf subf", drop_default_rounding),
    // `nonNeg` only promises something about the operand, so it can stay as a note.
    since(23).upgrades("extui uitofp", become_todays_op),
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

fn drop_default_rounding(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    match upgrade.take_optional("roundingmode", RoundingMode::read)? {
        None | Some(RoundingMode::ToNearestEven) => become_todays_op(upgrade),
        Some(mode) => Err(upgrade.refuse(format_args!("it rounds {mode}, and today's op only to the nearest"))),
    }
}

fn become_todays_op(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let today = upgrade.context().op(upgrade.subject()?.name());
    today.map_or(Ok(()), |today| upgrade.redefine(today))
}

mod newer {
    use mlirs_core::constraints::{ANY, UnitAttr};

    use crate::arith::{FastMathFlags, RoundingMode};
    use crate::shared::elementwise::Rule;

    mlirs_core::ops! {
        pub(super) static OPS;

        {
            /// Today's has no rounding mode.
            AddFOp "arith.addf";
            /// Today's has no rounding mode.
            SubFOp "arith.subf";
            /// Today's has no rounding mode.
            MulFOp "arith.mulf";
            /// Today's has no rounding mode.
            DivFOp "arith.divf";
        } {
            operands { lhs: ANY, rhs: ANY }
            results { result: ANY }
            attributes { fastmath[= FastMathFlags::NONE]: FastMathFlags, roundingmode[?]: RoundingMode }
            .syntax(Rule::rounded_binary.syntax())
        }

        {
            /// Today's has no 'nneg'.
            ExtUIOp "arith.extui";
            /// Today's has no 'nneg'.
            UIToFPOp "arith.uitofp";
        } {
            operands { input: ANY }
            results { output: ANY }
            attributes { is_not_negative "nonNeg"[?]: UnitAttr }
            .syntax(Rule::unsigned_cast.syntax())
        }
    }
}
