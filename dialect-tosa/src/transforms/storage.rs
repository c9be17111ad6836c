//! Dropping what a type says beyond the width of its integers.

use mlirs_core::rewrite::{Conversion, Converted, Converter, TypeConverter};
use mlirs_core::{Attribute, OpId, OpRef, Operation, PassDefinition, Result, Type};
use mlirs_dialect_std::quant::{QuantizedType, StorageCastOp};

use super::{is_among, is_tosa, only_moves};
use crate::{ConstOp, RescaleOp};

pub(crate) static SIGNLESS: PassDefinition =
    PassDefinition::new("tosa-convert-integer-type-to-signless", "Drop the signs of integer types", |_| {
        Ok(Box::new(to_storage(signless).complete()))
    })
    .titled("TosaConvertIntegerTypeToSignless")
    .on("func.func");

fn signless(element: Type) -> Option<Type> {
    Some(Type::integer(element.bit_width()?)).filter(|&plain| element.is_integer() && plain != element)
}

/// The signless integers that hold `element`, if that is quantized or has a sign.
pub(super) fn storage_of(element: Type) -> Option<Type> {
    QuantizedType::of(element)
        .and_then(QuantizedType::storage)
        .map(|storage| Type::integer(storage.width()))
        .or_else(|| signless(element))
}

pub(super) fn is_unsigned(ty: Type) -> bool {
    let element = ty.element_type();
    element.is_unsigned_integer()
        || QuantizedType::of(element).and_then(QuantizedType::storage).is_some_and(|storage| !storage.is_signed())
}

pub(super) fn to_storage(plain: fn(Type) -> Option<Type>) -> Conversion {
    let types = TypeConverter::default().rule(move |ty| Some(ty.with_element_type(plain(ty.element_type())?)));
    Conversion::to(|op, types| !types.changes(op)).types(types).without_folding().on_any(convert)
}

/// Whether signless integers would make it compute something else.
pub(super) fn depends_on_types(op: OpRef<'_>) -> bool {
    let mut types = op.operands().types().chain(op.results().types());
    if let Some(rescale) = op.cast::<RescaleOp>() {
        return (is_unsigned(op.operand(0).ty()) && !rescale.input_unsigned())
            || (is_unsigned(op.result_at(0).ty()) && !rescale.output_unsigned());
    }
    if !is_tosa(op) {
        return !matches!(op.name(), "quant.scast" | "tensor.cast") && op.definition().dialect_name() != "func";
    }
    let ignores_sign = only_moves(op)
        || is_among(
            op,
            "add bitwise_and bitwise_not bitwise_or bitwise_xor const equal logical_left_shift logical_right_shift sub",
        );
    !ignores_sign && types.any(is_unsigned)
}

fn convert(converter: &mut Converter<'_, '_>, id: OpId) -> Result<Converted> {
    let op = converter.op(id)?;
    if depends_on_types(op) {
        return Ok(Converted::Refused("it would compute something else on signless integers"));
    }
    if op.is::<StorageCastOp>() {
        return Ok(Converted::Replaced(converter.converted_operands(id)?));
    }
    if let Some(values) = op.cast::<ConstOp>().map(ConstOp::values) {
        let ty = converter.types().convert(op.result_at(0).ty());
        let plain = match values.as_resource() {
            Some(resource) => Some(Attribute::dense_resource(ty, resource.clone())),
            None => values.tensor_bytes().and_then(|bytes| Attribute::dense_from_bytes(ty, bytes.to_vec())),
        };
        let Some(plain) = plain else { return Ok(Converted::Refused("its elements cannot be converted")) };
        converter.set_attribute(id, "values", plain)?;
    }
    converter.retype(id)
}
