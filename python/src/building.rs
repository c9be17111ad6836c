//! Making ops from Python's values.

use mlirs_core::definition::OpDefinition;
use mlirs_core::{Attribute, BlockId, InsertionPoint, Module, OpId, OperationState, Type, Value, ValueId};
use pyo3::prelude::*;

use crate::CONTEXT;
use crate::attributes::candidates;
use crate::errors::{Failure, Outcome};
use crate::structure::{PyBlock, PyValue};
use crate::types::TypeLike;

#[derive(FromPyObject)]
pub(crate) enum Operand {
    #[pyo3(annotation = "Value")]
    One(PyValue),
    #[pyo3(annotation = "Sequence[Value]")]
    Group(Vec<PyValue>),
}

#[derive(Clone, Copy)]
pub(crate) enum Place {
    Before(OpId),
    After(OpId),
    End(BlockId),
}

/// An op that has no place yet.
pub(crate) struct Draft {
    state: OperationState,
    /// The type that its attributes are likely to have.
    like: Option<Type>,
}

impl Operand {
    pub(crate) fn ids(&self) -> Vec<ValueId> {
        match self {
            Self::One(value) => vec![value.id],
            Self::Group(values) => values.iter().map(|value| value.id).collect(),
        }
    }
}

impl Draft {
    pub(crate) fn new(module: &Module, name: &str, operands: &[Operand], result_types: &[TypeLike]) -> Outcome<Self> {
        let definition = CONTEXT.op(name).ok_or_else(|| Failure::new(format_args!("there is no op {name:?}")))?;
        let types = result_types.iter().map(TypeLike::resolve).collect::<Outcome<Vec<_>>>()?;
        let groups: Vec<Vec<ValueId>> = operands.iter().map(Operand::ids).collect();
        let mut state = OperationState::new(definition).with_operands(groups.concat()).with_result_types(types);
        if groups.len() == definition.operands().len() {
            state.set_operand_segments(&groups.iter().map(Vec::len).collect::<Vec<_>>());
        }
        let first_operand = state.operands().first().map(|&id| module.value(id)).transpose()?;
        let like = state.result_types().first().copied().or(first_operand.map(Value::ty));
        Ok(Self { state, like })
    }

    pub(crate) fn with_parts(self, regions: usize, successors: &[PyBlock]) -> Self {
        let state = self.state.with_regions(regions).with_successors(successors.iter().map(|block| block.id));
        Self { state, ..self }
    }

    pub(crate) fn with_attribute(self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<Self> {
        let attribute = attribute_for(self.state.definition(), name, value, self.like)?;
        Ok(Self { state: self.state.with_attribute(name, attribute), ..self })
    }

    pub(crate) fn build(self, module: &mut Module, place: Place) -> Outcome<OpId> {
        let mut editor = module.edit();
        match place {
            Place::Before(op) => editor.locate_like(op)?.at(InsertionPoint::Before(op)),
            Place::After(op) => editor.locate_like(op)?.at(InsertionPoint::After(op)),
            Place::End(block) => editor.at(InsertionPoint::End(block)),
        };
        Ok(editor.build(self.state)?)
    }
}

/// The first reading of `value` that the op takes as its attribute `name`. A string may also name a case. `like` is
/// the type that a number or an array gets if the op declares the attribute and does not mind.
pub(crate) fn attribute_for(
    op: &OpDefinition,
    name: &str,
    value: &Bound<'_, PyAny>,
    like: Option<Type>,
) -> PyResult<Attribute> {
    let declared = op.attributes().iter().find(|declared| declared.name() == name);
    let candidates = candidates(value, like.filter(|_| declared.is_some()))?;
    let case = declared.and_then(|declared| declared.enumeration()?.case_named(candidates.first()?.as_str()?));
    let is_accepted = |candidate: &Attribute| declared.is_none_or(|declared| declared.accepts(candidate));
    case.into_iter().chain(candidates).find(is_accepted).ok_or_else(|| {
        let wanted = declared.map_or("a value that a type can hold", |declared| declared.description());
        Failure::new(format_args!("'{}' op attribute '{name}' failed to satisfy constraint: {wanted}", op.name()))
            .into()
    })
}
