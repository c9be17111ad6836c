//! Changing the operands, attributes and types of an op in place.

use crate::base::{Name, Result};
use crate::data::{Attribute, Type};
use crate::definition::OpDefinition;
use crate::edit::Editor;
use crate::ir::{OpId, Operation, ValueId};

impl Editor<'_> {
    /// Changes one operand.
    pub fn set_operand(&mut self, op: OpId, index: usize, value: ValueId) -> Result<()> {
        let view = self.non_root(op)?;
        if index >= view.operands().len() {
            return Err(view.emit_op_error(format_args!("has no operand #{index}")));
        }
        self.isolation.check_reach(self.value(value)?, self.block_around(op)?)?;
        self.write_operand(op, index, value);
        Ok(())
    }

    /// Changes all operands. An op that stores `operandSegmentSizes` needs that attribute set to match.
    pub fn set_operands(&mut self, op: OpId, values: &[ValueId]) -> Result<()> {
        let block = self.block_around(op)?;
        values.iter().try_for_each(|&value| self.isolation.check_reach(self.value(value)?, block))?;
        self.write_operands(op, values);
        Ok(())
    }

    /// Changes the type of a result or a block argument.
    pub fn set_type(&mut self, value: ValueId, ty: Type) -> Result<()> {
        self.value(value)?;
        self.write_type(value, ty);
        Ok(())
    }

    /// Sets an attribute that the op declares, or one whose name has a dialect's prefix.
    pub fn set_attribute(&mut self, op: OpId, name: impl Into<Name>, value: impl Into<Attribute>) -> Result<()> {
        let (view, name) = (self.op(op)?, name.into());
        if view.attributes().into_iter().all(|each| each.name() != name) {
            view.definition().check_attribute_name(name).map_err(|error| view.place(error))?;
        }
        self.set_discardable_attribute(op, name, value)
    }

    /// Sets an attribute of any name.
    pub fn set_discardable_attribute(
        &mut self,
        op: OpId,
        name: impl Into<Name>,
        value: impl Into<Attribute>,
    ) -> Result<()> {
        self.op(op)?;
        self.write_attribute(op, name.into(), Some(value.into()));
        Ok(())
    }

    /// Removes an attribute, if it is there. A name that looks like a misspelling of a declared one is an error.
    pub fn remove_attribute(&mut self, op: OpId, name: impl Into<Name>) -> Result<()> {
        let (view, name) = (self.op(op)?, name.into());
        if view.attributes().into_iter().any(|each| each.name() == name) {
            self.write_attribute(op, name, None);
        } else if view.definition().attribute_like(name).is_some() {
            view.definition().check_attribute_name(name).map_err(|error| view.place(error))?;
        }
        Ok(())
    }

    /// Makes `op` one of another kind. This cannot be undone.
    pub(crate) fn redefine(&mut self, op: OpId, definition: &'static OpDefinition) {
        self.module.storage.ops[op.index].definition = definition;
        for default in definition.stored_defaults() {
            if self.op_at(op.index).attributes().into_iter().all(|each| each.name() != default.name()) {
                self.write_attribute(op, default.name(), Some(default.into_value()));
            }
        }
    }

    /// Sets the `loc(...)` of `op`.
    pub fn set_location(&mut self, op: OpId, location: Attribute) -> Result<()> {
        let view = self.op(op)?;
        if !location.is_location() {
            return Err(view.emit_error(format_args!("{location} is not a location")));
        }
        let origin = view.data().origin;
        let origin = self.located(origin, location);
        self.write_origin(op, origin);
        Ok(())
    }
}
