//! Decoding the builtin types.

use super::DialectBytecodeReader;
use crate::base::{Diagnostic, Result};
use crate::bytecode::format::{FLOATS, NARROW_FLOATS, SIGNEDNESS, type_code as code};
use crate::data::Type;
use crate::releases::{since, until};

impl DialectBytecodeReader<'_, '_> {
    pub(super) fn builtin_type(&mut self) -> Result<Type> {
        let ty = match self.read_varint()? {
            code::INTEGER => self.integer_type()?,
            code::INDEX => Type::index(),
            code::NONE => Type::none(),
            float @ code::FIRST_FLOAT..code::COMPLEX => Type::float(FLOATS[(float - code::FIRST_FLOAT) as usize]),
            code::COMPLEX => Type::complex(self.read_type()?),
            code::TUPLE => Type::tuple(&self.read_list(Self::read_type)?),
            code::FUNCTION => Type::function(&self.read_list(Self::read_type)?, &self.read_list(Self::read_type)?),
            code::TENSOR => Type::tensor(&self.shape()?, self.read_type()?),
            code::ENCODED_TENSOR => {
                let encoding = self.read_attribute()?;
                Type::tensor_with(Some(&self.shape()?), self.read_type()?, Some(encoding))
            }
            code::UNRANKED_TENSOR => Type::unranked_tensor(self.read_type()?),
            code::MEMREF => self.memref(true, false)?,
            code::MEMREF_IN_SPACE => self.memref(true, true)?,
            code::UNRANKED_MEMREF => self.memref(false, false)?,
            code::UNRANKED_MEMREF_IN_SPACE => self.memref(false, true)?,
            code::VECTOR => Type::vector(&self.shape()?, self.read_type()?),
            code::SCALABLE_VECTOR if self.tables.file_state.reading.has(until(16)) => self.older_scalable_vector()?,
            code::SCALABLE_VECTOR => {
                let (scalable, shape) = (self.read_list(|reader| Ok(reader.input.byte()? != 0))?, self.shape()?);
                if scalable.len() != shape.len() {
                    return Err(Diagnostic::error("this vector does not say of each dimension whether it is scalable"));
                }
                Type::vector_with(&shape, &scalable, self.read_type()?)
            }
            float @ code::FIRST_NARROW_FLOAT..code::TOKEN if self.has_later_codes() => {
                Type::float(NARROW_FLOATS[(float - code::FIRST_NARROW_FLOAT) as usize])
            }
            code::TOKEN if self.has_later_codes() => return Err(self.tables.file_state.reading.refuse_token()),
            other => return Err(self.unknown_code(other)),
        };
        ty.check().map(|()| ty).map_err(Diagnostic::error)
    }

    /// Up to MLIR 16 only the last dimensions could be scalable, so their number was stored.
    fn older_scalable_vector(&mut self) -> Result<Type> {
        let (count, shape) = (self.input.varint()?, self.shape()?);
        if count > shape.len() as u64 {
            return Err(Diagnostic::error("this vector has more scalable dimensions than dimensions"));
        }
        let scalable: Vec<_> = (0..shape.len()).map(|axis| axis + count as usize >= shape.len()).collect();
        Ok(Type::vector_with(&shape, &scalable, self.read_type()?))
    }

    pub(super) fn has_later_codes(&self) -> bool {
        self.tables.file_state.reading.has(since(23))
    }

    fn integer_type(&mut self) -> Result<Type> {
        let (both, most) = (self.read_varint()?, self.tables.options.limits.integer_width);
        let signedness = SIGNEDNESS[self.input.check_index(both & 3, SIGNEDNESS.len(), "signedness")?];
        match u32::try_from(both >> 2) {
            Ok(width) if width <= most => Ok(Type::integer_with(width, signedness)),
            _ => Err(Diagnostic::error(format_args!("integer bitwidth is limited to {most} bits"))),
        }
    }

    fn memref(&mut self, is_ranked: bool, has_space: bool) -> Result<Type> {
        let space = has_space.then(|| self.read_attribute()).transpose()?;
        let (shape, element) = (is_ranked.then(|| self.shape()).transpose()?, self.read_type()?);
        let layout = is_ranked.then(|| self.read_attribute()).transpose()?;
        Ok(Type::memref_with(shape.as_deref(), element, layout, space))
    }

    fn shape(&mut self) -> Result<Vec<i64>> {
        self.read_list(Self::read_signed_varint)
    }
}
