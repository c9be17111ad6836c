//! Encoding the builtin types.

use super::DialectBytecodeWriter;
use crate::affine::AffineMap;
use crate::bytecode::format::{FLOATS, SIGNEDNESS, type_code as code};
use crate::data::{Attribute, MemRefType, Type, TypeKind};

impl DialectBytecodeWriter<'_> {
    /// Writes nothing for a type that has no encoding.
    pub(super) fn builtin_type(&mut self, ty: Type) {
        match ty.kind() {
            TypeKind::Integer { width, signedness } => {
                let signedness = SIGNEDNESS.iter().take_while(|&other| other != signedness).count();
                self.code(code::INTEGER).write_varint(u64::from(*width) << 2 | signedness as u64);
            }
            TypeKind::Index => self.write_varint(code::INDEX),
            TypeKind::None => self.write_varint(code::NONE),
            TypeKind::Float(kind) => {
                if let Some(position) = FLOATS.iter().position(|other| other == kind) {
                    self.write_varint(code::FIRST_FLOAT + position as u64);
                }
            }
            TypeKind::Complex(part) => self.code(code::COMPLEX).write_type(*part),
            TypeKind::Tuple(members) => self.code(code::TUPLE).types(members),
            TypeKind::Function(function) => {
                self.code(code::FUNCTION).types(function.inputs());
                self.types(function.results());
            }
            TypeKind::Tensor(tensor) => {
                match (tensor.shape(), tensor.encoding()) {
                    (_, Some(encoding)) => self.code(code::ENCODED_TENSOR).write_attribute(encoding),
                    (Some(_), None) => self.write_varint(code::TENSOR),
                    (None, None) => self.write_varint(code::UNRANKED_TENSOR),
                }
                self.shape_and_element(ty);
            }
            TypeKind::Vector(vector) if vector.is_scalable() => {
                let flag = |writer: &mut Self, &is_scalable: &bool| writer.out.byte(is_scalable.into());
                self.code(code::SCALABLE_VECTOR).write_list(vector.scalable_dims(), flag);
                self.shape_and_element(ty);
            }
            TypeKind::Vector(_) => self.code(code::VECTOR).shape_and_element(ty),
            TypeKind::MemRef(memref) => self.memref(ty, memref),
            TypeKind::Opaque(_) | TypeKind::Dialect(_) => {}
        }
    }

    pub(super) fn code(&mut self, code: u64) -> &mut Self {
        self.write_varint(code);
        self
    }

    fn memref(&mut self, ty: Type, memref: &MemRefType) {
        match (memref.shape(), memref.memory_space()) {
            (Some(_), None) => self.write_varint(code::MEMREF),
            (Some(_), Some(space)) => self.code(code::MEMREF_IN_SPACE).write_attribute(space),
            (None, None) => self.write_varint(code::UNRANKED_MEMREF),
            (None, Some(space)) => self.code(code::UNRANKED_MEMREF_IN_SPACE).write_attribute(space),
        }
        self.shape_and_element(ty);
        if let Some(shape) = memref.shape() {
            let identity = || Attribute::affine_map(AffineMap::identity(shape.len() as u32));
            self.write_attribute(&memref.layout().cloned().unwrap_or_else(identity));
        }
    }

    fn shape_and_element(&mut self, ty: Type) {
        if let Some(shape) = ty.shape() {
            self.write_list(shape.iter().copied(), Self::write_signed_varint);
        }
        self.write_type(ty.element_type());
    }

    fn types(&mut self, types: &[Type]) {
        self.write_list(types.iter().copied(), Self::write_type);
    }
}
