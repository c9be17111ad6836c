//! The value of a poison constant.

use mlirs_core::definition::AttributeConstraint;
use mlirs_core::{AsmPrinter, Attribute, DialectAttribute};

/// `#ub.poison`: every bit is poison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoisonAttr;

impl DialectAttribute for PoisonAttr {
    const NAME: &'static str = "ub.poison";

    fn print(&self, _: &mut dyn AsmPrinter) {}
}

impl AttributeConstraint for PoisonAttr {
    type Value<'a> = &'a Attribute;
    const DESCRIPTION: &'static str = "PoisonAttrInterface instance";

    fn read(attribute: &Attribute) -> Option<&Attribute> {
        attribute.is::<Self>().then_some(attribute)
    }
}
