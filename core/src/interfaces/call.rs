//! Ops that call a function.

use super::parts::values_named;
use crate::data::Attribute;
use crate::ir::{OpRef, Operation, Value, ValueRange};

/// Says that an op calls a function, whose results are its own.
pub struct CallLike {
    callee: &'static str,
    arguments: &'static str,
}

impl CallLike {
    /// `callee` names the operand or the symbol attribute that gives the function, and `arguments` what it is passed.
    pub const fn new(callee: &'static str, arguments: &'static str) -> Self {
        Self { callee, arguments }
    }
}

/// One call.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Call<'m> {
    /// The op that calls.
    pub op: OpRef<'m>,
    /// What it calls.
    pub callee: Callee<'m>,
    /// What it passes.
    pub arguments: ValueRange<'m>,
}

/// How a call gives its function.
#[derive(Clone, Copy)]
pub enum Callee<'m> {
    /// By a symbol reference.
    Symbol(&'m Attribute),
    /// As a value.
    Value(Value<'m>),
}

impl<'m> Call<'m> {
    /// The function, if the callee is a symbol or a constant that names one.
    pub fn function(self) -> Option<OpRef<'m>> {
        match self.callee {
            Callee::Symbol(reference) => self.op.lookup_symbol(reference),
            Callee::Value(value) => value.defining_op()?.lookup_symbol(value.constant()?),
        }
    }
}

impl<'m> OpRef<'m> {
    /// The call that it makes, if it is [`CallLike`].
    pub fn as_call(self) -> Option<Call<'m>> {
        let CallLike { callee, arguments } = self.interface()?;
        let callee = match values_named(self, callee) {
            Some(values) => Callee::Value(values.first()?),
            None => Callee::Symbol(self.attribute(callee)?),
        };
        Some(Call { op: self, callee, arguments: values_named(self, arguments)? })
    }
}
