//! Which type takes the place of which.

use crate::base::{Result, with_room};
use crate::data::Type;
use crate::definition::Traits;
use crate::edit::Editor;
use crate::interfaces::function;
use crate::ir::{BlockRef, OpRef, Operation, Region, ValueId};

type Rule = dyn Fn(Type) -> Option<Type> + Send + Sync;
type MakeCast = dyn Fn(&mut Editor<'_>, ValueId, Type) -> Result<Option<ValueId>> + Send + Sync;

/// The types that a [`Conversion`](super::Conversion) changes. The default changes none.
#[derive(Default)]
pub struct TypeConverter {
    rules: Vec<Box<Rule>>,
    pub(super) make_cast: Option<Box<MakeCast>>,
}

impl TypeConverter {
    /// Adds a rule. The first that gives a type decides; a type that none knows stays. What a rule gives must stay too.
    #[must_use]
    pub fn rule(mut self, rule: impl Fn(Type) -> Option<Type> + Send + Sync + 'static) -> Self {
        self.rules.push(Box::new(rule));
        self
    }

    /// Says how to turn a value into one of another type, where converted and unconverted ops meet. Where `make` gives
    /// nothing, a `builtin.unrealized_conversion_cast` stays.
    #[must_use]
    pub fn cast_with(
        self,
        make: impl Fn(&mut Editor<'_>, ValueId, Type) -> Result<Option<ValueId>> + Send + Sync + 'static,
    ) -> Self {
        Self { make_cast: Some(Box::new(make)), ..self }
    }

    /// What `ty` becomes. Unless a rule knows it, a function type is converted part by part.
    pub fn convert(&self, ty: Type) -> Type {
        let each = |types: &[Type]| -> Vec<Type> { types.iter().map(|&ty| with_room(|| self.convert(ty))).collect() };
        let by_parts =
            || ty.as_function().map(|function| Type::function(&each(function.inputs()), &each(function.results())));
        self.rules.iter().find_map(|rule| rule(ty)).or_else(by_parts).unwrap_or(ty)
    }

    /// Whether it changes the type of an operand, a result or a block argument of `op`, or its signature.
    pub fn changes(&self, op: OpRef<'_>) -> bool {
        let arguments = op.regions().flat_map(Region::blocks).flat_map(BlockRef::arguments);
        let types = op.operands().iter().chain(op.results()).chain(arguments).map(|value| value.ty());
        !self.rules.is_empty() && types.chain(signature(op)).any(|ty| self.convert(ty) != ty)
    }
}

pub(super) fn signature(op: OpRef<'_>) -> Option<Type> {
    op.has(Traits::FUNCTION).then(|| op.attribute(function::FUNCTION_TYPE)?.as_type())?
}
