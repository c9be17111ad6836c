//! Constants.

use std::fmt;

use mlirs_core::constraints::ANY;
use mlirs_core::data::AttributeKind;
use mlirs_core::{Attribute, InferenceInput, OpRef, Operation, OperationState, Result, Type, Value, checks, ensure};

use sealed::TypedAttr;

use crate::shared::elementwise::Rule;

mlirs_core::ops! {
    pub(crate) static CONSTANT_OPS;

    {
        /// An integer, a float, or a vector or tensor of them.
        ConstantOp "arith.constant";
    } {
        results { result: ANY }
        attributes { value: TypedAttr }
        .constant("value")
        .syntax(Rule::constant.syntax())
        .checks(&[verify])
        .infer_types(infer)
        .result_names(name_result)
    }
}

impl ConstantOp<'_> {
    /// Starts the constant `value`, for `Editor::build`.
    pub fn of(value: Attribute) -> OperationState {
        Self::build().with_attribute("value", value)
    }
}

mod sealed {
    use mlirs_core::Attribute;

    mlirs_core::attribute_constraints! {
        /// An attribute that has a type.
        pub TypedAttr: "TypedAttr instance" = |attribute| -> &'a Attribute { attribute.ty().map(|_| attribute) }
    }
}

pub(crate) fn materialize(value: &Attribute, ty: Type) -> Option<OperationState> {
    #[cfg(feature = "ub")]
    if let Some(poison) = crate::ub::DIALECT.materialize_constant(value, ty) {
        return Some(poison);
    }
    let fits = value.ty() == Some(ty) && is_data(value) && !has_sign(ty);
    fits.then(|| ConstantOp::of(value.clone()).with_result_types([ty]))
}

fn is_data(value: &Attribute) -> bool {
    matches!(value.kind(), AttributeKind::Integer(..) | AttributeKind::Float(_)) || value.is_elements()
}

fn has_sign(ty: Type) -> bool {
    ty.is_integer() && !ty.is_signless_integer()
}

fn verify(op: OpRef<'_>) -> Result<()> {
    let (value, ty) = (op.attributes().require::<TypedAttr>("value")?, op.result_at(0).ty());
    checks::all_types_match(op, "value, result", &[value.ty().unwrap_or(ty), ty])?;
    ensure!(op, !has_sign(ty), "integer return type must be signless");
    ensure!(op, is_data(value), "value must be an integer, float, or elements attribute");
    let is_scalable = ty.as_vector().is_some_and(|vector| vector.is_scalable());
    ensure!(
        op,
        !is_scalable || value.as_dense().is_some_and(|dense| dense.is_splat()),
        "intializing scalable vectors with elements attribute is not supported unless it's a vector splat"
    );
    Ok(())
}

fn infer(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(input.attributes.require::<TypedAttr>("value")?.ty().into_iter().collect())
}

fn name_result<'m>(op: OpRef<'m>, name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    let Some(result) = op.results().first() else { return };
    match (op.attribute("value").and_then(Attribute::as_integer), result.ty().bit_width()) {
        (None, _) => name(result, format_args!("cst")),
        (Some(value), Some(1)) => name(result, format_args!("{}", !value.is_zero())),
        (Some(value), Some(width)) => name(result, format_args!("c{value}_i{width}")),
        (Some(value), None) => name(result, format_args!("c{value}")),
    }
}
