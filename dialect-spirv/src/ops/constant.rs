//! Constants, and the specialization constants that a pipeline may set when it is created.

use std::fmt;

use mlirs_core::base::with_room;
use mlirs_core::constraints::{ANY, AnyAttr, FlatSymbolRefAttr, StringAttr, SymbolRefAttr, TypeAttr};
use mlirs_core::data::AttributeKind;
use mlirs_core::{Attribute, OpRef, Operation, Region, Result, Traits, Type, Value, Verifier, ensure, ops};
use smallvec::SmallVec;

use crate::Opcode::{self, *};
use crate::constraints::{COMPOSITE, SymbolRefArrayAttr, TypedAttr, VALUE};
use crate::rules::{PURE, in_function, in_module, is_constant, require, result_type, warn_unless};
use crate::syntax::Rule;
use crate::syntax::constants::{CONSTANT, SPEC_CONSTANT, SPEC_OPERATION};
use crate::types::{Composite, is_in_specification, is_scalar};
use crate::{ArrayType, CooperativeMatrixType, GlobalSpecConstantOperationOp};

ops! {
    pub(super) static OPS;

    {
        /// A number, or a vector, array, cooperative matrix or tensor of numbers.
        ConstantOp "spirv.Constant";
    } {
        results { constant: VALUE }
        attributes { value: AnyAttr }
        .constant("value").syntax(CONSTANT).verifier(verify_constant).result_names(name_constant)
    }

    {
        /// A composite whose elements are all one value.
        EXTConstantCompositeReplicateOp "spirv.EXT.ConstantCompositeReplicate"
            .interfaces(&[&OpConstantCompositeReplicateEXT]);
    } {
        results { replicated_constant: COMPOSITE }
        attributes { value: AnyAttr }
        .traits(PURE).syntax(Rule::replicate.syntax()).checks(&[verify_replicate])
    }

    {
        /// Any value of its type, and perhaps another at each use.
        UndefOp "spirv.Undef";
    } {
        results { result: VALUE }
        .traits(PURE).syntax(Rule::only_result.syntax()).verifier(warn_of_foreign_result)
    }

    {
        /// A scalar that a pipeline may set by its `spec_id`.
        SpecConstantOp "spirv.SpecConstant";
    } {
        attributes { sym_name: StringAttr, default_value: TypedAttr }
        .traits(&[Traits::SYMBOL]).syntax(SPEC_CONSTANT).preconditions(&[in_module]).checks(&[verify_spec_constant])
    }

    {
        /// A composite of specialization constants.
        SpecConstantCompositeOp "spirv.SpecConstantComposite";
    } {
        attributes { ty "type": TypeAttr, sym_name: StringAttr, constituents: SymbolRefArrayAttr }
        .traits(&[Traits::SYMBOL]).syntax(Rule::spec_composite.syntax()).preconditions(&[in_module]).checks(&[verify_spec_composite])
    }

    {
        /// A composite whose elements are all one specialization constant.
        EXTSpecConstantCompositeReplicateOp "spirv.EXT.SpecConstantCompositeReplicate"
            .interfaces(&[&OpSpecConstantCompositeReplicateEXT]);
    } {
        attributes { ty "type": TypeAttr, sym_name: StringAttr, constituent: SymbolRefAttr }
        .traits(&[Traits::SYMBOL]).syntax(Rule::spec_replicate.syntax()).preconditions(&[in_module]).checks(&[verify_spec_replicate])
    }

    {
        /// The value of a specialization constant.
        ReferenceOfOp "spirv.mlir.referenceof";
    } {
        results { reference: VALUE }
        attributes { spec_const: FlatSymbolRefAttr }
        .traits(PURE).syntax(Rule::reference_of.syntax()).checks(&[verify_reference])
    }

    {
        /// One op on constants, which is worked out when a pipeline is created.
        SpecConstantOperationOp "spirv.SpecConstantOperation";
    } {
        results { result: ANY }
        regions { body: OneBlock }
        .traits(PURE).syntax(SPEC_OPERATION).implicit_terminator("spirv.mlir.yield")
        .checks(&[in_function]).region_verifier(verify_spec_operation)
    }

    {
        /// Gives a `spirv.SpecConstantOperation` its result.
        YieldOp "spirv.mlir.yield";
    } {
        operands { operand: ANY }
        .traits(&[Traits::PURE, Traits::TERMINATOR]).syntax(Rule::yield_value.syntax()).parents(&["spirv.SpecConstantOperation"])
    }
}

impl<'m> SpecConstantOperationOp<'m> {
    /// The op that it wraps, if the result of that is its own.
    pub(crate) fn yielded_op(self) -> Option<OpRef<'m>> {
        let block = self.body().entry_block().filter(|block| block.arguments().is_empty())?;
        let (wrapped, yielded) = (block.first_op()?, block.last_op()?.operands().first()?);
        (wrapped.results().first() == Some(yielded) && yielded.ty() == self.result().ty()).then_some(wrapped)
    }
}

/// The type of a specialization constant that other symbols can refer to.
pub(super) fn type_of_spec_constant(op: OpRef<'_>) -> Option<Type> {
    match op.cast::<SpecConstantOp>() {
        Some(scalar) => scalar.default_value().ty(),
        None => op.cast().map(SpecConstantCompositeOp::ty).or_else(|| op.cast().map(GlobalSpecConstantOperationOp::ty)),
    }
}

fn warn_of_foreign_result<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let ty = result_type(op);
    warn_unless!(verifier, op, is_in_specification(ty), "is a '{ty}', which is not the type of a SPIR-V value");
    Ok(())
}

fn verify_constant<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    verify_value(op, op.attributes().require::<AnyAttr>("value")?, result_type(op), verifier)?;
    warn_of_foreign_result(op, verifier)
}

fn verify_value<'m>(op: OpRef<'m>, value: &Attribute, ty: Type, verifier: &mut Verifier<'m>) -> Result<()> {
    if ty.is::<CooperativeMatrixType>() {
        let is_splat = value.as_dense().is_some_and(|dense| dense.is_splat());
        let found: &dyn fmt::Display = if value.as_dense().is_some() { value } else { &"<<NULL ATTRIBUTE>>" };
        ensure!(op, is_splat, "expected a splat dense attribute for cooperative matrix constant, but found {found}");
    }
    match (value.kind(), value.ty()) {
        (AttributeKind::Integer(..) | AttributeKind::Float(_), Some(own)) => {
            ensure!(op, own == ty, "result type ('{ty}') does not match value type ('{own}')");
            Ok(())
        }
        (AttributeKind::DenseElements(_) | AttributeKind::SparseElements(_), Some(own)) => verify_elements(op, own, ty),
        (AttributeKind::Array(items), _) => {
            let Some(array) = ty.downcast::<ArrayType>() else {
                return Err(op.emit_op_error("must have spirv.array result type for array value"));
            };
            with_room(|| items.iter().try_for_each(|item| verify_value(op, item, array.element(), verifier)))?;
            let found = items.len();
            warn_unless!(verifier, op, found == array.length() as usize, "has {found} value(s) for a '{ty}'");
            Ok(())
        }
        _ => Err(op.emit_op_error(format_args!("cannot have attribute: {value}"))),
    }
}

/// Elements of the type `own` may also fill arrays in arrays.
fn verify_elements(op: OpRef<'_>, own: Type, ty: Type) -> Result<()> {
    if own == ty {
        return Ok(());
    }
    ensure!(
        op,
        ty.is::<ArrayType>(),
        "result or element type ('{ty}') does not match value type ('{own}'), must be the same or spirv.array"
    );
    let (mut element, mut count) = (ty, 1_i64);
    while let Some(array) = element.downcast::<ArrayType>() {
        (element, count) = (array.element(), count.saturating_mul(array.length().into()));
    }
    ensure!(op, element.is_integer() || element.is_float(), "only support nested array result type");
    let (own_element, own_count) = (own.element_type(), own.num_elements().unwrap_or(0));
    ensure!(
        op,
        element == own_element,
        "result element type ('{element}') does not match value element type ('{own_element}')"
    );
    ensure!(
        op,
        count == own_count,
        "result number of elements ({count}) does not match value number of elements ({own_count})"
    );
    Ok(())
}

fn name_constant<'m>(op: OpRef<'m>, name: &mut dyn FnMut(Value<'m>, fmt::Arguments<'_>)) {
    let Some((value, result)) = op.attribute("value").zip(op.results().first()) else { return };
    let ty = result.ty();
    let element = ScalarName(ty.element_type());
    match (value.as_integer(), ty.as_vector().and_then(|vector| vector.shape().first())) {
        (Some(truth), _) if ty.bit_width() == Some(1) => name(result, format_args!("{}", !truth.is_zero())),
        (Some(number), _) => name(result, format_args!("cst{number}_{element}")),
        (None, Some(length)) => name(result, format_args!("cst_vec_{length}x{element}")),
        (None, None) if ty.is_float() => name(result, format_args!("cst_{element}")),
        (None, None) => name(result, format_args!("cst")),
    }
}

/// Shows the usual scalar types without setting up a printer.
struct ScalarName(Type);

impl fmt::Display for ScalarName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ty = self.0;
        let prefix = match ty.signedness() {
            Some(mlirs_core::data::Signedness::Signless) => "i",
            Some(mlirs_core::data::Signedness::Signed) => "si",
            Some(_) => "ui",
            None if [Type::f32(), Type::f16(), Type::f64()].contains(&ty) => "f",
            None => return fmt::Display::fmt(&ty, f),
        };
        write!(f, "{prefix}{}", ty.bit_width().unwrap_or(0))
    }
}

/// An array of values counts as a `!spirv.array` of its first.
pub(crate) fn type_of_value(value: &Attribute) -> Option<Type> {
    let Some(items) = value.as_array() else { return value.ty() };
    let element = with_room(|| type_of_value(items.first()?))?;
    Some(ArrayType::new(element, items.len().try_into().ok()?).into())
}

fn first_element(ty: Type) -> Option<Type> {
    Composite::of(ty)?.element(0)
}

fn verify_replicate(op: OpRef<'_>) -> Result<()> {
    let found = type_of_value(op.attributes().require::<AnyAttr>("value")?);
    let found = found.ok_or_else(|| op.emit_error("unknown value attribute type"))?;
    let (mut ty, mut parts) = (result_type(op), SmallVec::<[Type; 4]>::new());
    require!(op, first_element(ty).is_some(), "result type is not a composite type");
    // A struct may be its own first member.
    while let Some(part) = first_element(ty).filter(|part| !parts.contains(part)) {
        parts.push(part);
        ty = part;
    }
    let wanted = || parts.iter().map(|part| format!("'{part}'")).collect::<Vec<_>>().join(" or ");
    require!(op, parts.contains(&found), "expected value attribute type {}, but got: '{found}'", wanted());
    Ok(())
}

fn verify_spec_constant(op: OpRef<'_>) -> Result<()> {
    let id = op.attribute("spec_id").and_then(|id| Some((id.as_integer()?, id.ty()?.bit_width().unwrap_or(64))));
    ensure!(op, !id.is_some_and(|(id, width)| id.wrapped(width, true).is_negative()), "SpecId cannot be negative");
    let value = op.try_cast::<SpecConstantOp>()?.default_value();
    let is_number = matches!(value.kind(), AttributeKind::Integer(..) | AttributeKind::Float(_));
    ensure!(op, is_number, "default value can only be a bool, integer, or float scalar");
    ensure!(op, value.ty().is_some_and(is_scalar), "default value bitwidth disallowed");
    Ok(())
}

fn composite_of(op: OpRef<'_>, ty: Type) -> Result<Composite> {
    Composite::of(ty)
        .ok_or_else(|| op.emit_error(format_args!("result type must be a composite type, but provided '{ty}'")))
}

fn verify_spec_composite(op: OpRef<'_>) -> Result<()> {
    let constant = op.try_cast::<SpecConstantCompositeOp>()?;
    let (ty, found) = (constant.ty(), constant.constituents().len() as u64);
    let composite = composite_of(op, ty)?;
    let wanted = composite.count().ok_or_else(|| op.emit_error(format_args!("unsupported composite type  '{ty}'")))?;
    require!(op, found == wanted, "has incorrect number of operands: expected {wanted}, but provided {found}");
    for (index, name) in constant.constituents().iter().enumerate() {
        let replicated = |part: OpRef<'_>| part.cast().map(EXTSpecConstantCompositeReplicateOp::ty);
        let part = op.lookup_symbol(name).filter(|&part| part != op);
        let Some(found) = part.and_then(|part| type_of_spec_constant(part).or_else(|| replicated(part))) else {
            return Err(op.emit_op_error(format_args!("constituent {name} is not another specialization constant")));
        };
        let wanted = composite.element(index).unwrap_or(found);
        require!(op, found == wanted, "has incorrect types of operands: expected '{wanted}', but provided '{found}'");
    }
    Ok(())
}

fn verify_spec_replicate(op: OpRef<'_>) -> Result<()> {
    let constant = op.try_cast::<EXTSpecConstantCompositeReplicateOp>()?;
    let (ty, composite) = (constant.ty(), composite_of(op, constant.ty())?);
    let Some(part) = op.lookup_symbol(constant.constituent()) else {
        return Err(op.emit_error("splat spec constant reference defining constituent not found"));
    };
    let Some(found) = type_of_spec_constant(part).filter(|_| part.is::<SpecConstantOp>()) else {
        return Err(op.emit_error("constituent is not a spec constant"));
    };
    let wanted =
        composite.element(0).ok_or_else(|| op.emit_op_error(format_args!("cannot fill '{ty}', which is empty")))?;
    require!(op, found == wanted, "constituent has incorrect type: expected '{wanted}', but provided '{found}'");
    Ok(())
}

fn verify_reference(op: OpRef<'_>) -> Result<()> {
    let ty = op.attribute("spec_const").and_then(|name| op.lookup_symbol(name)).and_then(type_of_spec_constant);
    ensure!(op, ty.is_some(), "expected spirv.SpecConstant or spirv.SpecConstantComposite symbol");
    ensure!(op, ty == Some(result_type(op)), "result type mismatch with the referenced specialization constant's type");
    Ok(())
}

fn verify_spec_operation<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let mut ops = op.region_at(0).ops();
    let (Some(wrapped), Some(_), None) = (ops.next(), ops.next(), ops.next()) else {
        return Err(op.emit_op_error("expected exactly 2 nested ops"));
    };
    let is_usable =
        wrapped.definition().interface::<Opcode>().is_some_and(|opcode| opcode.is_usable_in_spec_constant());
    ensure!(op, is_usable, "invalid enclosed op");
    ensure!(op, wrapped.operands().iter().all(is_constant), "invalid operand, must be defined by a constant operation");
    let is_passed_on = op.try_cast::<SpecConstantOperationOp>()?.yielded_op().is_some();
    warn_unless!(verifier, op, is_passed_on, "must have the result of the op that it wraps, with the same type");
    Ok(())
}
