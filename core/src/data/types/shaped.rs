//! Tensors, vectors and memrefs.

use smallvec::SmallVec;

use super::{Type, TypeKind};
use crate::data::Attribute;
use crate::numeric::Integer;

/// The size, stride or offset that is written `?`.
pub const DYNAMIC: i64 = i64::MIN;

type Shape = SmallVec<[i64; 5]>;

/// `tensor<4x?xf32, encoding>` or `tensor<*xf32>`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct TensorType {
    shape: Option<Shape>,
    element: Type,
    encoding: Option<Attribute>,
}

impl TensorType {
    /// The dimensions, unless it is unranked.
    #[inline]
    pub fn shape(&self) -> Option<&[i64]> {
        self.shape.as_deref()
    }

    /// The type of each element.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The attribute after the element type.
    pub fn encoding(&self) -> Option<&Attribute> {
        self.encoding.as_ref()
    }
}

/// `vector<4x[8]xf32>`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct VectorType {
    shape: Shape,
    scalable: SmallVec<[bool; 16]>,
    element: Type,
}

impl VectorType {
    /// The dimensions.
    #[inline]
    pub fn shape(&self) -> &[i64] {
        &self.shape
    }

    /// The type of each element.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// For each dimension, whether it is written in square brackets.
    pub fn scalable_dims(&self) -> &[bool] {
        &self.scalable
    }

    /// Whether any dimension is scalable.
    pub fn is_scalable(&self) -> bool {
        self.scalable.contains(&true)
    }
}

/// `memref<4x?xf32, layout, memory space>` or `memref<*xf32, memory space>`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct MemRefType {
    shape: Option<Shape>,
    element: Type,
    layout: Option<Attribute>,
    memory_space: Option<Attribute>,
}

impl MemRefType {
    /// The dimensions, unless it is unranked.
    #[inline]
    pub fn shape(&self) -> Option<&[i64]> {
        self.shape.as_deref()
    }

    /// The type of each element.
    #[inline]
    pub fn element_type(&self) -> Type {
        self.element
    }

    /// The affine map or strided layout, unless it is the identity map.
    pub fn layout(&self) -> Option<&Attribute> {
        self.layout.as_ref()
    }

    /// The memory space, unless it is the default one.
    pub fn memory_space(&self) -> Option<&Attribute> {
        self.memory_space.as_ref()
    }
}

/// Constructors of shaped types.
impl Type {
    /// `tensor<shape x element>`.
    pub fn tensor(shape: &[i64], element: Type) -> Type {
        Type::tensor_with(Some(shape), element, None)
    }

    /// `tensor<* x element>`.
    pub fn unranked_tensor(element: Type) -> Type {
        Type::tensor_with(None, element, None)
    }

    /// Any tensor type. An unranked one has no encoding.
    pub fn tensor_with(shape: Option<&[i64]>, element: Type, encoding: Option<Attribute>) -> Type {
        let encoding = encoding.filter(|_| shape.is_some());
        Type::intern(TypeKind::Tensor(TensorType { shape: shape.map(Shape::from_slice), element, encoding }))
    }

    /// `vector<shape x element>`.
    pub fn vector(shape: &[i64], element: Type) -> Type {
        Type::vector_with(shape, &[], element)
    }

    /// Any vector type. Dimensions past the end of `scalable` are fixed.
    pub fn vector_with(shape: &[i64], scalable: &[bool], element: Type) -> Type {
        let mut scalable = SmallVec::from_slice(scalable);
        scalable.resize(shape.len(), false);
        Type::intern(TypeKind::Vector(VectorType { shape: Shape::from_slice(shape), scalable, element }))
    }

    /// `memref<shape x element>`.
    pub fn memref(shape: &[i64], element: Type) -> Type {
        Type::memref_with(Some(shape), element, None, None)
    }

    /// Any memref type. An identity layout and memory space 0 are the same as none.
    pub fn memref_with(
        shape: Option<&[i64]>,
        element: Type,
        layout: Option<Attribute>,
        memory_space: Option<Attribute>,
    ) -> Type {
        let layout = layout.filter(|layout| match (shape, layout.as_affine_map()) {
            (Some(shape), Some(map)) => !(map.is_identity() && map.num_dims() == shape.len()),
            _ => shape.is_some(),
        });
        let memory_space = memory_space.filter(|space| !space.as_integer().is_some_and(Integer::is_zero));
        let shape = shape.map(Shape::from_slice);
        Type::intern(TypeKind::MemRef(MemRefType { shape, element, layout, memory_space }))
    }

    /// This shaped type with another shape (`None` is unranked), and all else kept. Other types are unchanged.
    #[must_use]
    pub fn with_shape(self, shape: Option<&[i64]>) -> Type {
        self.reshaped(shape, self.element_type()).unwrap_or(self)
    }

    /// This shaped type with another element type, and all else kept. For a scalar, `element` itself.
    #[must_use]
    pub fn with_element_type(self, element: Type) -> Type {
        self.reshaped(self.shape(), element).unwrap_or(element)
    }

    fn reshaped(self, shape: Option<&[i64]>, element: Type) -> Option<Type> {
        match self.kind() {
            TypeKind::Tensor(tensor) => Some(Type::tensor_with(shape, element, tensor.encoding.clone())),
            TypeKind::Vector(vector) => Some(Type::vector_with(shape?, &vector.scalable, element)),
            TypeKind::MemRef(memref) => {
                Some(Type::memref_with(shape, element, memref.layout.clone(), memref.memory_space.clone()))
            }
            TypeKind::Dialect(value) => value.hooks().reshaped(shape, element),
            _ => None,
        }
    }
}

/// Readers of shaped types.
impl Type {
    /// Whether this is a tensor, ranked or not.
    #[inline]
    pub fn is_tensor(self) -> bool {
        self.as_tensor().is_some()
    }

    /// Whether this is a memref, ranked or not.
    #[inline]
    pub fn is_memref(self) -> bool {
        self.as_memref().is_some()
    }

    /// Whether this is a vector.
    #[inline]
    pub fn is_vector(self) -> bool {
        self.as_vector().is_some()
    }

    /// Whether this is a tensor, a memref, a vector, or a dialect's type with elements.
    #[inline]
    pub fn is_shaped(self) -> bool {
        self.element_type() != self
    }

    /// The parts of a tensor type.
    #[inline]
    pub fn as_tensor(self) -> Option<&'static TensorType> {
        match self.kind() {
            TypeKind::Tensor(tensor) => Some(tensor),
            _ => None,
        }
    }

    /// The parts of a memref type.
    #[inline]
    pub fn as_memref(self) -> Option<&'static MemRefType> {
        match self.kind() {
            TypeKind::MemRef(memref) => Some(memref),
            _ => None,
        }
    }

    /// The parts of a vector type.
    #[inline]
    pub fn as_vector(self) -> Option<&'static VectorType> {
        match self.kind() {
            TypeKind::Vector(vector) => Some(vector),
            _ => None,
        }
    }

    /// The dimensions of a ranked shaped type, with [`DYNAMIC`] for each `?`.
    #[inline]
    pub fn shape(self) -> Option<&'static [i64]> {
        match self.kind() {
            TypeKind::Tensor(tensor) => tensor.shape(),
            TypeKind::Vector(vector) => Some(vector.shape()),
            TypeKind::MemRef(memref) => memref.shape(),
            TypeKind::Dialect(value) => value.hooks().shape(),
            _ => None,
        }
    }

    /// The element type of a shaped type; any other type is its own.
    #[inline]
    pub fn element_type(self) -> Type {
        match self.kind() {
            TypeKind::Tensor(tensor) => tensor.element,
            TypeKind::Vector(vector) => vector.element,
            TypeKind::MemRef(memref) => memref.element,
            TypeKind::Dialect(value) => value.hooks().element_type().unwrap_or(self),
            _ => self,
        }
    }

    /// The number of dimensions of a ranked shaped type.
    #[inline]
    pub fn rank(self) -> Option<usize> {
        self.shape().map(<[i64]>::len)
    }

    /// Whether this type is ranked and has no `?` dimension.
    #[inline]
    pub fn has_static_shape(self) -> bool {
        self.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
    }

    /// The product of a static shape, unless it overflows.
    pub fn num_elements(self) -> Option<i64> {
        let shape = self.shape().filter(|shape| shape.iter().all(|&size| size >= 0))?;
        if shape.contains(&0) {
            return Some(0);
        }
        shape.iter().try_fold(1i64, |product, &size| product.checked_mul(size))
    }
}
