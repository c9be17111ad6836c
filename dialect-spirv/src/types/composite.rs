//! Arrays, matrices and tensors, and what all types with elements share.

use std::num::NonZeroU32;

use mlirs_core::{AsmPrinter, DialectType, Type};

use super::{StructMember, StructType, is_scalar};
use crate::{CooperativeMatrixUse, Scope};

/// `!spirv.array<4 x f32, stride=4>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ArrayType {
    element: Type,
    length: u32,
    stride: Option<NonZeroU32>,
}

impl ArrayType {
    /// An array of `length` elements, with no stride.
    pub fn new(element: Type, length: u32) -> Self {
        Self { element, length, stride: None }
    }

    /// Sets the bytes from one element to the next; 0 is no stride.
    #[must_use]
    pub fn with_stride(self, stride: u32) -> Self {
        Self { stride: NonZeroU32::new(stride), ..self }
    }

    /// The type of each element.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The number of elements.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The bytes from one element to the next.
    pub fn stride(&self) -> Option<u32> {
        self.stride.map(NonZeroU32::get)
    }
}

/// `!spirv.rtarray<f32, stride=4>`: an array whose length is only known at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RuntimeArrayType {
    element: Type,
    stride: Option<NonZeroU32>,
}

impl RuntimeArrayType {
    /// An array with no stride.
    pub fn new(element: Type) -> Self {
        Self { element, stride: None }
    }

    /// Sets the bytes from one element to the next; 0 is no stride.
    #[must_use]
    pub fn with_stride(self, stride: u32) -> Self {
        Self { stride: NonZeroU32::new(stride), ..self }
    }

    /// The type of each element.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The bytes from one element to the next.
    pub fn stride(&self) -> Option<u32> {
        self.stride.map(NonZeroU32::get)
    }
}

/// `!spirv.spec_array<@n x f32, stride=4>`: an array whose length is a specialization constant.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SpecArrayType {
    element: Type,
    length: Box<[u8]>,
    stride: Option<NonZeroU32>,
}

impl SpecArrayType {
    /// An array with no stride. `length` is the name of a symbol of the module.
    pub fn new(element: Type, length: impl AsRef<[u8]>) -> Self {
        Self { element, length: length.as_ref().into(), stride: None }
    }

    /// Sets the bytes from one element to the next; 0 is no stride.
    #[must_use]
    pub fn with_stride(self, stride: u32) -> Self {
        Self { stride: NonZeroU32::new(stride), ..self }
    }

    /// The type of each element.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The name of the constant that is the number of elements.
    pub fn length(&self) -> &[u8] {
        &self.length
    }

    /// The bytes from one element to the next.
    pub fn stride(&self) -> Option<u32> {
        self.stride.map(NonZeroU32::get)
    }
}

/// `!spirv.matrix<3 x vector<4xf32>>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MatrixType {
    column: Type,
    columns: u32,
}

impl MatrixType {
    /// A matrix of `columns` vectors of the type `column`.
    pub fn new(column: Type, columns: u32) -> Self {
        Self { column, columns }
    }

    /// The type of each column.
    pub fn column(&self) -> Type {
        self.column
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.columns
    }

    /// The length of each column.
    pub fn rows(&self) -> u32 {
        element_count(self.column).try_into().unwrap_or(u32::MAX)
    }

    /// The type of each number.
    pub fn element(&self) -> Type {
        self.column.element_type()
    }
}

/// `!spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>`: a matrix that a group of invocations holds together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CooperativeMatrixType {
    element: Type,
    shape: [i64; 2],
    scope: Scope,
    usage: CooperativeMatrixUse,
}

impl CooperativeMatrixType {
    /// A matrix that the invocations in `scope` share.
    pub fn new(element: Type, rows: u32, columns: u32, scope: Scope, usage: CooperativeMatrixUse) -> Self {
        Self { element, shape: [rows.into(), columns.into()], scope, usage }
    }

    /// The type of each number.
    pub fn element(&self) -> Type {
        self.element
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.shape[0] as u32
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.shape[1] as u32
    }

    /// The invocations that share it.
    pub fn scope(&self) -> Scope {
        self.scope
    }

    /// Its place in a multiplication.
    pub fn usage(&self) -> CooperativeMatrixUse {
        self.usage
    }
}

/// `!spirv.arm.tensor<2x3xi8>`, `!spirv.arm.tensor<?x?xi8>` or `!spirv.arm.tensor<*xi8>`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TensorArmType {
    element: Type,
    shape: Box<[i64]>,
}

impl TensorArmType {
    /// A tensor whose sizes are all known or all [`DYNAMIC`](mlirs_core::DYNAMIC). With none it is unranked.
    pub fn new(element: Type, shape: &[i64]) -> Self {
        Self { element, shape: shape.into() }
    }

    /// The type of each element.
    pub fn element(&self) -> Type {
        self.element
    }

    /// Its sizes; none if it is unranked.
    pub fn sizes(&self) -> &[i64] {
        &self.shape
    }
}

/// The elements of a type that has some.
#[derive(Clone, Copy)]
pub(crate) enum Composite {
    /// One type, and how many there are if that is known.
    Repeated(Type, Option<u64>),
    Members(&'static [StructMember]),
}

impl Composite {
    /// Of the vectors, it takes only those that SPIR-V has.
    #[inline]
    pub(crate) fn of(ty: Type) -> Option<Self> {
        if let Some(vector) = ty.as_vector() {
            let is_valid = matches!(vector.shape(), [2 | 3 | 4 | 8 | 16]) && is_scalar(vector.element_type());
            return is_valid.then(|| Self::of_vector(ty));
        }
        Some(if let Some(structure) = ty.downcast::<StructType>() {
            Self::Members(structure.members())
        } else if let Some(array) = ty.downcast::<ArrayType>() {
            Self::Repeated(array.element, Some(array.length.into()))
        } else if let Some(array) = ty.downcast::<RuntimeArrayType>() {
            Self::Repeated(array.element, None)
        } else if let Some(array) = ty.downcast::<SpecArrayType>() {
            Self::Repeated(array.element, None)
        } else if let Some(matrix) = ty.downcast::<MatrixType>() {
            Self::Repeated(matrix.column, Some(matrix.columns.into()))
        } else if let Some(matrix) = ty.downcast::<CooperativeMatrixType>() {
            Self::Repeated(matrix.element, None)
        } else {
            Self::Repeated(
                ty.downcast::<TensorArmType>()?.element,
                Some(ty.num_elements().map_or(0, i64::unsigned_abs)),
            )
        })
    }

    /// For a type that an op's constraint has let through, which may be a vector of several dimensions.
    #[inline]
    pub(crate) fn of_operand(ty: Type) -> Option<Self> {
        if ty.is_vector() { Some(Self::of_vector(ty)) } else { Self::of(ty) }
    }

    #[inline]
    pub(crate) fn count(self) -> Option<u64> {
        match self {
            Self::Repeated(_, count) => count,
            Self::Members(members) => Some(members.len() as u64),
        }
    }

    /// Only a struct checks `index`.
    #[inline]
    pub(crate) fn element(self, index: usize) -> Option<Type> {
        match self {
            Self::Repeated(element, _) => Some(element),
            Self::Members(members) => members.get(index).map(StructMember::ty),
        }
    }

    #[inline]
    fn of_vector(ty: Type) -> Self {
        Self::Repeated(ty.element_type(), Some(element_count(ty)))
    }
}

/// The element and the stride of an array of any kind.
pub(crate) fn array_parts(ty: Type) -> Option<(Type, Option<u32>)> {
    let fixed = ty.downcast().map(|array: &ArrayType| (array.element, array.stride()));
    let open = || ty.downcast().map(|array: &RuntimeArrayType| (array.element, array.stride()));
    fixed.or_else(open).or_else(|| ty.downcast().map(|array: &SpecArrayType| (array.element, array.stride())))
}

/// An array as long as the array `ty`, with another element and stride.
pub(crate) fn array_like(ty: Type, element: Type, stride: Option<u32>) -> Type {
    let stride = stride.unwrap_or(0);
    match (ty.downcast::<ArrayType>(), ty.downcast::<SpecArrayType>()) {
        (Some(array), _) => ArrayType::new(element, array.length).with_stride(stride).into(),
        (_, Some(array)) => SpecArrayType::new(element, &array.length).with_stride(stride).into(),
        _ => RuntimeArrayType::new(element).with_stride(stride).into(),
    }
}

/// The number of elements of a vector; 1 for any other type.
#[inline]
pub(crate) fn element_count(ty: Type) -> u64 {
    let sizes = ty.as_vector().map_or(&[][..], |vector| vector.shape());
    sizes.iter().fold(1, |count: u64, size| count.saturating_mul(size.unsigned_abs()))
}

fn print_element_and_stride(printer: &mut dyn AsmPrinter, element: Type, stride: Option<u32>) {
    printer.print_type(element);
    if let Some(stride) = stride {
        write!(printer, ", stride={stride}");
    }
    printer.write_str(">");
}

impl DialectType for ArrayType {
    const NAME: &'static str = "spirv.array";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<{} x ", self.length);
        print_element_and_stride(printer, self.element, self.stride());
    }
}

impl DialectType for RuntimeArrayType {
    const NAME: &'static str = "spirv.rtarray";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str("<");
        print_element_and_stride(printer, self.element, self.stride());
    }
}

impl DialectType for SpecArrayType {
    const NAME: &'static str = "spirv.spec_array";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str("<");
        printer.print_symbol_name(&self.length);
        printer.write_str(" x ");
        print_element_and_stride(printer, self.element, self.stride());
    }
}

impl DialectType for MatrixType {
    const NAME: &'static str = "spirv.matrix";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<{} x ", self.columns);
        print_element_and_stride(printer, self.column, None);
    }
}

impl DialectType for CooperativeMatrixType {
    const NAME: &'static str = "spirv.coopmatrix";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        // `0x2` would be a hexadecimal number.
        let times = |size| if size == 0 { " x " } else { "x" };
        write!(printer, "<{}{}{}{}", self.rows(), times(self.rows()), self.columns(), times(self.columns()));
        printer.print_type(self.element);
        write!(printer, ", {}, {}>", self.scope, self.usage);
    }

    fn element_type(&self) -> Option<Type> {
        Some(self.element)
    }

    fn shape(&self) -> Option<&[i64]> {
        Some(&self.shape)
    }

    fn reshaped(&self, shape: Option<&[i64]>, element: Type) -> Option<Type> {
        let &[rows, columns] = shape? else { return None };
        Some(Self::new(element, rows.try_into().ok()?, columns.try_into().ok()?, self.scope, self.usage).into())
    }
}

impl DialectType for TensorArmType {
    const NAME: &'static str = "spirv.arm.tensor";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str(if self.shape.is_empty() { "<*" } else { "<" });
        printer.print_dimensions(&self.shape);
        printer.write_str("x");
        print_element_and_stride(printer, self.element, None);
    }

    fn element_type(&self) -> Option<Type> {
        Some(self.element)
    }

    fn shape(&self) -> Option<&[i64]> {
        Some(self.sizes()).filter(|sizes| !sizes.is_empty())
    }

    fn reshaped(&self, shape: Option<&[i64]>, element: Type) -> Option<Type> {
        Some(Self::new(element, shape.unwrap_or_default()).into())
    }
}
