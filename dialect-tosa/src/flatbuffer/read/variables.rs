//! Variables. A file declares one as a tensor, in any number of blocks, and its operators take and give that like any
//! other.

use mlirs_core::{Attribute, InsertionPoint, Op, OpId, OperationState, Result, Type, ValueId};

use super::Reader;
use super::tensors::Tensor;
use crate::flatbuffer::names::TENSOR_NAME;
use crate::{VariableOp, VariableReadOp, VariableWriteOp, sizes};

#[derive(Clone, Copy)]
pub(super) struct Variable<'b> {
    op: OpId,
    ty: Type,
    /// Empty until a declaration gives it a first value.
    data: &'b [u8],
}

impl<'b> Reader<'_, '_, 'b> {
    /// Does nothing for a tensor that is no variable.
    pub(super) fn declare_variable(&mut self, tensor: Tensor<'b>) -> Result<()> {
        let Some(name) = tensor.variable else { return Ok(()) };
        let mut variable = match self.variables.get(name) {
            Some(&known) => known,
            None => Variable { op: self.add_variable(name, tensor)?, ty: tensor.ty, data: &[] },
        };
        self.count(tensor.data.len())?;
        let data_differs = !variable.data.is_empty() && !tensor.data.is_empty() && variable.data != tensor.data;
        if variable.ty != tensor.ty || data_differs {
            return Err(tensor.error("is a variable that is also declared with another type or first value"));
        }
        if variable.data.is_empty() && !tensor.data.is_empty() {
            let value = self.read_data(tensor)?;
            self.importer.set_attribute(variable.op, "initial_value", value)?;
            variable.data = tensor.data;
        }
        self.variables.insert(name, variable);
        Ok(())
    }

    fn add_variable(&mut self, name: &[u8], tensor: Tensor<'b>) -> Result<OpId> {
        let shape = tensor.ty.shape().and_then(sizes::to_attribute);
        let shape = shape.ok_or_else(|| tensor.error("is a variable, but no tensor with a rank"))?;
        let mut state = OperationState::new(VariableOp::DEFINITION)
            .with_attribute("sym_name", Attribute::string(name))
            .with_attribute("var_shape", shape)
            .with_attribute("type", tensor.ty.element_type());
        if tensor.name != name {
            state = state.with_discardable_attribute(TENSOR_NAME, Attribute::string(tensor.name));
        }
        let point = self.main.map_or(InsertionPoint::End(self.top), InsertionPoint::Before);
        self.importer.at(point).insert(state)
    }
}

pub(super) fn read(name: &[u8], ty: Type) -> OperationState {
    OperationState::new(VariableReadOp::DEFINITION)
        .with_attribute("name", Attribute::string(name))
        .with_result_types([ty])
}

pub(super) fn write(name: &[u8], value: ValueId) -> OperationState {
    OperationState::new(VariableWriteOp::DEFINITION)
        .with_attribute("name", Attribute::string(name))
        .with_operands([value])
}
