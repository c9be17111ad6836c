//! Which builtin types are well formed.

use super::{DYNAMIC, MemRefType, Type, TypeKind};
use crate::data::{Attribute, AttributeKind};

/// The widest integer type that MLIR has.
pub(crate) const MAX_INTEGER_WIDTH: u32 = (1 << 24) - 1;

impl Type {
    /// Whether a tensor may hold this type.
    pub fn is_tensor_element(self) -> bool {
        !matches!(
            self.kind(),
            TypeKind::None | TypeKind::Tuple(_) | TypeKind::Function(_) | TypeKind::Tensor(_) | TypeKind::MemRef(_)
        )
    }

    /// Whether a vector may hold this type.
    pub fn is_vector_element(self) -> bool {
        match self.kind() {
            TypeKind::Dialect(value) => value.hooks().is_vector_element(),
            _ => self.constant_width().is_some(),
        }
    }

    /// Whether a memref may hold this type.
    pub fn is_memref_element(self) -> bool {
        match self.kind() {
            TypeKind::Complex(_) | TypeKind::Vector(_) | TypeKind::MemRef(_) => true,
            TypeKind::Dialect(value) => value.hooks().is_memref_element(),
            _ => self.constant_width().is_some(),
        }
    }

    /// Checks what the parser checks of a builtin type, taking the types inside it as valid.
    ///
    /// # Errors
    /// The rule that is broken, in MLIR's words.
    pub fn check(self) -> Result<(), String> {
        let has_bad_size = || self.shape().is_some_and(|shape| shape.iter().any(|&size| size < 0 && size != DYNAMIC));
        match self.kind() {
            TypeKind::Integer { width, .. } if *width > MAX_INTEGER_WIDTH => {
                Err(format!("integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits"))
            }
            TypeKind::Complex(part) if part.bit_width().is_none() => Err("invalid element type for complex".into()),
            TypeKind::Tensor(_) if has_bad_size() => Err("invalid tensor dimension size".into()),
            TypeKind::Tensor(tensor) if !tensor.element_type().is_tensor_element() => {
                Err("invalid tensor element type".into())
            }
            TypeKind::Vector(vector) if !vector.element_type().is_vector_element() => {
                Err("failed to verify 'elementType': VectorElementTypeInterface instance".into())
            }
            TypeKind::Vector(vector) if vector.shape().iter().any(|&size| size <= 0) => {
                let sizes: Vec<String> = vector.shape().iter().map(i64::to_string).collect();
                Err(format!("vector types must have positive constant sizes but got {}", sizes.join(", ")))
            }
            TypeKind::MemRef(_) if has_bad_size() => Err("invalid memref size".into()),
            TypeKind::MemRef(memref) => check_memref(memref),
            TypeKind::Opaque(opaque) => check_dialect_name(opaque.dialect().as_bytes()),
            _ => Ok(()),
        }
    }
}

impl Attribute {
    /// Whether this can say how a memref is laid out.
    pub fn is_memref_layout(&self) -> bool {
        match self.kind() {
            AttributeKind::AffineMap(_) | AttributeKind::Strided(_) => true,
            AttributeKind::Dialect(value) => value.is_memref_layout(),
            _ => false,
        }
    }

    /// Whether this can name the memory space of a memref.
    pub fn is_memory_space(&self) -> bool {
        match self.kind() {
            AttributeKind::Integer(..) | AttributeKind::String(..) | AttributeKind::Dictionary(_) => true,
            AttributeKind::Dialect(value) => value.is_memory_space(),
            _ => false,
        }
    }
}

pub(crate) fn check_dialect_name(name: &[u8]) -> Result<(), String> {
    let is_valid = name.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_')
        && name.iter().all(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$'));
    if is_valid { Ok(()) } else { Err(format!("invalid dialect namespace '{}'", name.escape_ascii())) }
}

fn check_memref(memref: &MemRefType) -> Result<(), String> {
    if !memref.element_type().is_memref_element() {
        return Err("invalid memref element type".into());
    }
    let rank = memref.shape().map_or(0, <[i64]>::len);
    if let Some(layout) = memref.layout() {
        if !layout.is_memref_layout() {
            return Err("a memref's layout must be an affine map or a strided layout".into());
        }
        if let Some(dims) = layout.as_affine_map().map(|map| map.num_dims()).filter(|&dims| dims != rank) {
            return Err(format!("memref layout mismatch between rank and affine map: {rank} != {dims}"));
        }
        if layout.as_strided().is_some_and(|strided| strided.strides().len() != rank) {
            return Err("expected the number of strides to match the rank".into());
        }
    }
    match memref.memory_space() {
        Some(space) if !space.is_memory_space() => Err("unsupported memory space Attribute".into()),
        _ => Ok(()),
    }
}
