//! Working out result types from operands and attributes, before or after an op exists.

use smallvec::SmallVec;

use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, Type};
use crate::definition::constraints::Implication;
use crate::definition::{Arity, Context, Group, OpDefinition, TypeConstraint};
use crate::ir::{Attributes, Module, OpRef, Operation, OperationState, RegionRange, Value, ValueRange};

/// What is known about one shaped result.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ShapedTypeComponents {
    shape: Option<SmallVec<[i64; 6]>>,
    element_type: Option<Type>,
}

impl ShapedTypeComponents {
    /// Nothing is known, not even the rank.
    pub fn unranked() -> Self {
        Self::default()
    }

    /// The rank is known, and each size that is not [`DYNAMIC`](crate::DYNAMIC).
    pub fn ranked(shape: impl IntoIterator<Item = i64>) -> Self {
        Self { shape: Some(shape.into_iter().collect()), element_type: None }
    }

    /// The shape and the element type of `ty`.
    pub fn of(ty: Type) -> Self {
        Self { shape: ty.shape().map(SmallVec::from_slice), element_type: Some(ty.element_type()) }
    }

    /// Sets the element type.
    #[must_use]
    pub fn with_element_type(self, element_type: Type) -> Self {
        Self { element_type: Some(element_type), ..self }
    }

    /// The sizes, if the rank is known.
    pub fn shape(&self) -> Option<&[i64]> {
        self.shape.as_deref()
    }

    /// The element type, if it is known.
    pub fn element_type(&self) -> Option<Type> {
        self.element_type
    }
}

/// The operands that inference sees: their types, and their values where they have any.
#[derive(Clone, Copy)]
pub struct ValueShapeRange<'a> {
    values: Operands<'a>,
    types: Option<&'a [Type]>,
}

#[derive(Clone, Copy)]
enum Operands<'a> {
    Range(ValueRange<'a>),
    Slice(&'a [Value<'a>]),
}

impl<'a> ValueShapeRange<'a> {
    /// The same values, seen as having these types.
    #[must_use]
    pub fn with_types(self, types: &'a [Type]) -> Self {
        Self { types: Some(types), ..self }
    }

    /// How many operands there are.
    pub fn len(self) -> usize {
        match (self.types, self.values) {
            (Some(types), _) => types.len(),
            (None, Operands::Range(values)) => values.len(),
            (None, Operands::Slice(values)) => values.len(),
        }
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The type of an operand; an error if there is no such operand.
    #[inline]
    pub fn ty(self, index: usize) -> Result<Type> {
        let ty = self.types.map_or_else(|| self.value(index).map(Value::ty), |types| types.get(index).copied());
        ty.ok_or_else(|| Diagnostic::error(format_args!("has no operand #{index}")))
    }

    /// The types of all operands.
    pub fn types(self) -> impl Iterator<Item = Type> + Clone {
        (0..self.len()).filter_map(move |index| self.ty(index).ok())
    }

    /// The sizes of an operand, if its rank is known.
    #[inline]
    pub fn shape(self, index: usize) -> Option<&'static [i64]> {
        self.ty(index).ok()?.shape()
    }

    /// An operand, unless only its type is known.
    #[inline]
    pub fn value(self, index: usize) -> Option<Value<'a>> {
        match self.values {
            Operands::Range(values) => values.get(index),
            Operands::Slice(values) => values.get(index).copied(),
        }
    }

    /// The value of an operand that a constant op defines.
    pub fn constant(self, index: usize) -> Option<&'a Attribute> {
        self.value(index)?.constant()
    }
}

impl<'a> From<ValueRange<'a>> for ValueShapeRange<'a> {
    fn from(values: ValueRange<'a>) -> Self {
        Self { values: Operands::Range(values), types: None }
    }
}

impl<'a> From<&'a [Value<'a>]> for ValueShapeRange<'a> {
    fn from(values: &'a [Value<'a>]) -> Self {
        Self { values: Operands::Slice(values), types: None }
    }
}

impl<'a> From<&'a [Type]> for ValueShapeRange<'a> {
    fn from(types: &'a [Type]) -> Self {
        Self { values: Operands::Slice(&[]), types: Some(types) }
    }
}

/// What an op's inference function is given. Nothing in it has been verified.
#[non_exhaustive]
pub struct InferenceInput<'a> {
    /// The registered dialects.
    pub context: &'a Context,
    /// The kind of op.
    pub definition: &'a OpDefinition,
    /// Where the op is or will be, if the caller said.
    pub location: Option<&'a Attribute>,
    /// The operands.
    pub operands: ValueShapeRange<'a>,
    /// The attributes.
    pub attributes: Attributes<'a>,
    /// The regions.
    pub regions: RegionRange<'a>,
}

impl<'a> InferenceInput<'a> {
    /// The parts of an op that exists.
    pub fn of(op: OpRef<'a>) -> Self {
        Self {
            context: op.module.context(),
            definition: op.definition(),
            location: op.module.explicit_location(op.data().origin),
            operands: op.operands().into(),
            attributes: op.attributes(),
            regions: op.regions(),
        }
    }
}

impl OpDefinition {
    /// Whether it implements [`infer_return_type_components`](Self::infer_return_type_components).
    pub fn infers_shapes(&self) -> bool {
        self.infer_components.is_some()
    }

    /// What can be said about the results of an op of this kind with these parts. The op need not exist.
    pub fn infer_return_type_components<'a>(
        &'a self,
        context: &'a Context,
        location: Option<&'a Attribute>,
        operands: impl Into<ValueShapeRange<'a>>,
        attributes: Attributes<'a>,
        regions: RegionRange<'a>,
    ) -> Result<Vec<ShapedTypeComponents>> {
        let infer = self.infer_components.ok_or_else(|| self.error("does not infer the shapes of its results"))?;
        let input =
            InferenceInput { context, definition: self, location, operands: operands.into(), attributes, regions };
        infer(&input).map_err(|error| self.claim(error))
    }

    /// The result types for a `state` that gives none.
    pub(crate) fn infer_for_state(&self, module: &Module, state: &OperationState) -> Result<Vec<Type>> {
        let operands: Vec<Value<'_>> = state.operands.iter().map(|&id| module.value(id)).collect::<Result<_>>()?;
        let input = InferenceInput {
            context: module.context(),
            definition: self,
            location: state.location.as_ref(),
            operands: operands.as_slice().into(),
            attributes: state.attributes(),
            regions: RegionRange::default(),
        };
        self.infer(&input).map_err(|error| self.claim(error))
    }

    /// The result types that a custom form leaves out. Its operands may be defined later, so only their types count.
    pub(crate) fn infer_for_text(
        &self,
        context: &Context,
        operands: &[Type],
        attributes: Attributes<'_>,
    ) -> Result<Vec<Type>> {
        let (operands, regions) = (operands.into(), RegionRange::default());
        self.infer(&InferenceInput { context, definition: self, location: None, operands, attributes, regions })
    }

    /// Whether a function of its own can work out its result types.
    pub(crate) fn infers_types(&self) -> bool {
        self.infer_types.is_some() || (self.infers_shapes() && self.regions().is_empty())
    }

    /// Empty if nothing tells.
    fn infer(&self, input: &InferenceInput<'_>) -> Result<Vec<Type>> {
        let tensor = |result: ShapedTypeComponents| {
            let unknown = || Diagnostic::error("cannot infer its element type, so it needs its result types");
            let element = result.element_type.ok_or_else(unknown)?;
            Ok(result.shape().map_or_else(|| Type::unranked_tensor(element), |shape| Type::tensor(shape, element)))
        };
        match (self.infer_types, self.infer_components) {
            (Some(infer), _) => infer(input),
            (None, Some(infer)) if self.regions().is_empty() => {
                infer(input).and_then(|results| results.into_iter().map(tensor).collect())
            }
            _ => Ok(self.implied_results(input.operands).unwrap_or_default()),
        }
    }

    fn implied_results(&self, operands: ValueShapeRange<'_>) -> Option<Vec<Type>> {
        // Only the operands before the first group that varies have a fixed position.
        let leading = self.operands().iter().take_while(|group| group.arity() == Arity::One);
        let source = |name| {
            let (position, group) = leading.clone().enumerate().find(|(_, group)| group.name() == name)?;
            Some((operands.ty(position).ok()?, group.constraint()))
        };
        let implied = |result: &Group<TypeConstraint>| match result.constraint().implication? {
            _ if result.arity() != Arity::One => None,
            Implication::Exactly(ty) => Some(ty()),
            Implication::Like(name) => source(name).map(|(ty, _)| ty),
            Implication::Derived(name, derive) => derive(source(name).filter(|(ty, wanted)| wanted.accepts(*ty))?.0),
        };
        // A result that is optional although its type is fixed, such as a token, is there only if it is asked for.
        let is_extra = |result: &&Group<TypeConstraint>| {
            result.arity() == Arity::Optional && result.constraint().implication.is_some_and(Implication::is_fixed)
        };
        self.results().iter().filter(|result| !is_extra(result)).map(implied).collect()
    }

    fn error(&self, message: &str) -> Diagnostic {
        Diagnostic::error(format_args!("'{}' op {message}", self.name()))
    }

    /// Makes an error from an inference function name the op.
    fn claim(&self, error: Diagnostic) -> Diagnostic {
        error.notes().iter().cloned().fold(self.error(error.message()), Diagnostic::with_related)
    }
}
