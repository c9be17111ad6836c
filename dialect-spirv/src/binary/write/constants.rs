//! Constants, and the other ops whose instructions stand outside every function.

use mlirs_core::base::with_room;
use mlirs_core::data::DenseElements;
use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Result, Type};

use super::Writer;
use super::section::{Words, check_length};
use crate::Opcode::{self, *};
use crate::binary::format::mark;
use crate::ops::constant::type_of_value;
use crate::types::Composite;
use crate::{
    AddressOfOp, ConstantNullOp, ConstantOp, CooperativeMatrixType, EXTConstantCompositeReplicateOp,
    GraphConstantARMOp, ReferenceOfOp, SpecConstantOperationOp, TensorArmType, UndefOp,
};

impl<'m> Writer<'m> {
    /// Returns whether `op` is of such a kind.
    pub(super) fn write_constant_op(&mut self, op: OpRef<'m>) -> Result<bool> {
        let Some(result) = op.results().first() else { return Ok(false) };
        let id = if let Some(constant) = op.cast::<ConstantOp>() {
            self.constant_id(result.ty(), constant.value())?
        } else if let Some(address) = op.cast::<AddressOfOp>() {
            self.reference_id(address.variable())?
        } else if let Some(reference) = op.cast::<ReferenceOfOp>() {
            self.reference_id(reference.spec_const())?
        } else if let Some(replicate) = op.cast::<EXTConstantCompositeReplicateOp>() {
            self.replicate_id(result.ty(), replicate.value(), type_of_value(replicate.value()))?
        } else if let Some(operation) = op.cast::<SpecConstantOperationOp>() {
            self.write_spec_operation(operation)?
        } else if let Some(constant) = op.cast::<GraphConstantARMOp>() {
            self.simple_constant(OpGraphConstantARM, result.ty(), &[constant.graph_constant_id().cast_unsigned()])?
        } else if op.is::<UndefOp>() {
            self.simple_constant(OpUndef, result.ty(), &[])?
        } else if op.is::<ConstantNullOp>() {
            self.simple_constant(OpConstantNull, result.ty(), &[])?
        } else if let Some(id) = op.attribute(mark::GLOBAL_CONSTANT).map_or(Ok(None), |_| self.write_marked(op))? {
            id
        } else {
            return Ok(false);
        };
        self.values.insert(result, id);
        Ok(true)
    }

    pub(super) fn number_id(&mut self, number: u32) -> Result<u32> {
        self.simple_constant(OpConstant, Type::i32(), &[number])
    }

    pub(super) fn constant_id(&mut self, ty: Type, value: &Attribute) -> Result<u32> {
        match (value.as_bool(), literal(value)) {
            (Some(true), _) => return self.simple_constant(OpConstantTrue, ty, &[]),
            (Some(false), _) => return self.simple_constant(OpConstantFalse, ty, &[]),
            (None, Some(words)) => return self.simple_constant(OpConstant, ty, &words),
            (None, None) => {}
        }
        let key = (ty, value.clone());
        if let Some(&id) = self.constants.get(&key) {
            return Ok(id);
        }
        let id = match (value.as_dense(), value.as_array()) {
            (Some(dense), _) if ty.is::<TensorArmType>() && dense.bytes().iter().all(|&byte| byte == 0) => {
                self.simple_constant(OpConstantNull, ty, &[])?
            }
            (Some(dense), _) => self.elements_id(ty, dense, &mut 0)?,
            (_, Some(items)) => {
                let (element, _) = rows_of(ty)?;
                self.composite(OpConstantComposite, ty, |writer| {
                    items.iter().map(|item| writer.constant_id(element, item)).collect()
                })?
            }
            _ => return Err(Diagnostic::error(format_args!("cannot serialize attribute: {value}"))),
        };
        self.constants.insert(key, id);
        Ok(id)
    }

    pub(super) fn simple_constant(&mut self, opcode: Opcode, ty: Type, operands: &[u32]) -> Result<u32> {
        let (ty, next) = (self.type_id(ty)?, self.bound);
        let id = self.declare_once(opcode.value(), Some(ty), next, operands)?;
        self.bound += u32::from(id == next);
        Ok(id)
    }

    fn composite(&mut self, opcode: Opcode, ty: Type, parts: impl FnOnce(&mut Self) -> Result<Words>) -> Result<u32> {
        let (ty, id) = (self.type_id(ty)?, self.new_id());
        let parts = with_room(|| parts(self))?;
        self.declare_once(opcode.value(), Some(ty), id, &parts)
    }

    /// A `ty` that takes its numbers from `dense`, starting at `next`.
    fn elements_id(&mut self, ty: Type, dense: &DenseElements, next: &mut usize) -> Result<u32> {
        if ty.bit_width().is_some() {
            let value = dense.attribute(if dense.is_splat() { 0 } else { *next });
            *next += 1;
            return self
                .constant_id(ty, &value.ok_or_else(|| Diagnostic::error("this constant has too few elements"))?);
        }
        let (row, count) = rows_of(ty)?;
        check_length(count)?;
        self.composite(OpConstantComposite, ty, |writer| match dense.is_splat() {
            true => Ok(Words::from_elem(writer.elements_id(row, dense, next)?, count as usize)),
            false => (0..count).map(|_| writer.elements_id(row, dense, next)).collect(),
        })
    }

    /// `value`, whose type is `own`, may be a part of a part of `ty`.
    fn replicate_id(&mut self, ty: Type, value: &Attribute, own: Option<Type>) -> Result<u32> {
        if ty.is::<TensorArmType>() && literal(value).is_some_and(|words| words.iter().all(|&word| word == 0)) {
            return self.simple_constant(OpConstantNull, ty, &[]);
        }
        let part = Composite::of(ty).and_then(|composite| composite.element(0)).ok_or_else(|| no_constant(ty))?;
        self.composite(OpConstantCompositeReplicateEXT, ty, |writer| {
            let id =
                if Some(part) == own { writer.constant_id(part, value) } else { writer.replicate_id(part, value, own) };
            Ok(Words::from_slice(&[id?]))
        })
    }
}

/// The words of a number. One that is narrower than a word is extended by its sign, if its type has one.
pub(super) fn literal(value: &Attribute) -> Option<Words> {
    let ty = value.ty()?;
    let width = ty.bit_width().filter(|&width| width <= 64)?;
    let bits = match value.as_float() {
        Some(float) => float.bits(),
        None => value.as_integer()?.wrapped(width, ty.is_signed_integer()).to_i128()?.cast_unsigned(),
    };
    Some((0..width.div_ceil(32)).map(|word| (bits >> (32 * word)) as u32).collect())
}

/// The type and the number of the constituents that a constant of `ty` lists.
fn rows_of(ty: Type) -> Result<(Type, u64)> {
    if let Some([rows, rest @ ..]) = ty.downcast::<TensorArmType>().map(TensorArmType::sizes) {
        let row = if rest.is_empty() { ty.element_type() } else { TensorArmType::new(ty.element_type(), rest).into() };
        return Ok((row, rows.unsigned_abs()));
    }
    match Composite::of_operand(ty) {
        Some(Composite::Repeated(element, Some(count))) => Ok((element, count)),
        Some(Composite::Repeated(element, None)) if ty.is::<CooperativeMatrixType>() => Ok((element, 1)),
        _ => Err(no_constant(ty)),
    }
}

fn no_constant(ty: Type) -> Diagnostic {
    Diagnostic::error(format_args!("cannot serialize a constant of type '{ty}'"))
}
