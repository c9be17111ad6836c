//! Reductions and atomic updates.

use mlirs_core::numeric::{Float, Integer, Width};
use mlirs_interpreter::{Element, Number};

use crate::arith::AtomicRMWKind as Kind;

/// How two numbers are combined into one.
#[derive(Clone, Copy, Debug)]
pub struct Combiner {
    kind: Kind,
    element: Element,
}

impl Combiner {
    /// For numbers of the type `element`.
    pub fn new(kind: Kind, element: Element) -> Self {
        Self { kind, element }
    }

    /// What `total` comes to with `next`. Poison spreads.
    pub fn combine(self, total: Number, next: Number) -> Number {
        let element = self.element;
        let floats = |function: fn(&Float, &Float) -> Option<Float>| {
            function(&element.float(total), &element.float(next)).map_or(Number::UNSET, Number::from)
        };
        let integers = |function: fn(Width, &Integer, &Integer) -> Integer| {
            element.wrap(&function(Width(element.width()), &element.integer(total), &element.integer(next)))
        };
        match self.kind {
            Kind::Assign => next,
            _ if total.is_poison() => total,
            _ if next.is_poison() => next,
            Kind::AddF => floats(Float::add),
            Kind::MulF => floats(Float::mul),
            Kind::MaximumF => floats(Float::maximum),
            Kind::MinimumF => floats(Float::minimum),
            Kind::MaxNumF => floats(Float::max_num),
            Kind::MinNumF => floats(Float::min_num),
            Kind::AddI => integers(Width::add),
            Kind::MulI => integers(Width::mul),
            Kind::AndI => integers(Width::and),
            Kind::OrI => integers(Width::or),
            Kind::XOrI => integers(Width::xor),
            Kind::MaxS => integers(Width::max_signed),
            Kind::MinS => integers(Width::min_signed),
            Kind::MaxU => integers(Width::max_unsigned),
            Kind::MinU => integers(Width::min_unsigned),
        }
    }
}
