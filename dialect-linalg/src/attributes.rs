//! The enumerations, and what the ops ask of their other attributes.

use mlirs_core::affine::AffineMap;
use mlirs_core::constraints::I64Attr;
use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::OpDefinition;
use mlirs_core::{Attribute, Attributes, OpRef, Result, Type, attribute_constraints, ensure_bare, enumeration};

/// Where MLIR keeps the maps that a named op implies. Its generic form and its bytecode show them.
pub(crate) const MEMOIZED_MAPS: &str = "linalg.memoized_indexing_maps";

enumeration! {
    /// Whether the turns of a loop write different elements, or add to the same ones.
    pub enum IteratorType in "linalg.iterator_type", "Iterator type" { Parallel "parallel" = 0, Reduction "reduction" = 1 }
}

enumeration! {
    /// How an integer is read when it is converted to the type of the output.
    pub enum TypeFn in "linalg.type_fn", "allowed 32-bit signless integer cases: 0, 1" {
        CastSigned "cast_signed" = 0, CastUnsigned "cast_unsigned" = 1,
    }
}

enumeration! {
    /// What `linalg.elementwise` computes: a function of one, two or three elements.
    pub enum ElementwiseKind in "linalg.elementwise_kind",
    "allowed 32-bit signless integer cases: 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23" {
        Exp "exp" = 0, Log "log" = 1, Abs "abs" = 2, Ceil "ceil" = 3, Floor "floor" = 4, NegF "negf" = 5,
        Reciprocal "reciprocal" = 6, Round "round" = 7, Sqrt "sqrt" = 8, Rsqrt "rsqrt" = 9, Square "square" = 10,
        Tanh "tanh" = 11, Erf "erf" = 12,
        Add "add" = 13, Sub "sub" = 14, Mul "mul" = 15, Div "div" = 16, DivUnsigned "div_unsigned" = 17,
        MaxSigned "max_signed" = 18, MinSigned "min_signed" = 19, MaxUnsigned "max_unsigned" = 20,
        MinUnsigned "min_unsigned" = 21, PowF "powf" = 22,
        Select "select" = 23,
    }
}

enumeration! {
    /// A function of one element.
    pub enum UnaryFn in "linalg.unary_fn", "a function of one element" {
        Exp "exp" = 0, Log "log" = 1, Abs "abs" = 2, Ceil "ceil" = 3, Floor "floor" = 4, NegF "negf" = 5,
        Reciprocal "reciprocal" = 6, Round "round" = 7, Sqrt "sqrt" = 8, Rsqrt "rsqrt" = 9, Square "square" = 10,
        Tanh "tanh" = 11, Erf "erf" = 12,
    }
}

enumeration! {
    /// A function of two elements.
    pub enum BinaryFn in "linalg.binary_fn", "a function of two elements" {
        Add "add" = 0, Sub "sub" = 1, Mul "mul" = 2, Div "div" = 3, DivUnsigned "div_unsigned" = 4,
        MaxSigned "max_signed" = 5, MinSigned "min_signed" = 6, MaxUnsigned "max_unsigned" = 7,
        MinUnsigned "min_unsigned" = 8, PowF "powf" = 9,
    }
}

enumeration! {
    /// A function of three elements.
    pub enum TernaryFn in "linalg.ternary_fn", "a function of three elements" { Select "select" = 0 }
}

enumeration! {
    /// The size of an output tile, and that of the filter, in a convolution by Winograd's method.
    pub enum WinogradSizes in 32, "allowed 32-bit signless integer cases: 0, 1, 2" {
        Tile2Filter3 "F_2_3" = 0, Tile4Filter3 "F_4_3" = 1, Tile2Filter5 "F_2_5" = 2,
    }
}

impl ElementwiseKind {
    /// How many elements it takes.
    pub fn arity(self) -> usize {
        1 + usize::from(self >= Self::Add) + usize::from(self >= Self::Select)
    }
}

attribute_constraints! {
    /// An array of affine maps.
    pub MapsAttr: "AffineMap array attribute" = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|maps| maps.iter().all(|map| map.as_affine_map().is_some()))
    }
    /// An array of iterator types.
    pub IteratorsAttr: "Iterator type should be an enum." = |attribute| -> &'a [Attribute] {
        attribute.as_array().filter(|types| types.iter().all(Attribute::is::<IteratorType>))
    }
    /// The position of a loop.
    pub LoopAttr: "64-bit signless integer attribute whose minimum value is 0" = |attribute| -> u64 {
        I64Attr::read(attribute)?.try_into().ok()
    }
    /// Dimensions in increasing order.
    pub SortedAttr: "i64 dense array attribute should be in increasing order" = |attribute| -> &'a [i64] {
        attribute.as_i64_array().filter(|numbers| numbers.is_sorted_by(|left, right| left < right))
    }
    /// A stride or a dilation.
    pub Steps1Attr: "64-bit signless int elements attribute of shape [1]" = |attribute| -> [i64; 1] { steps(attribute) }
    /// One for each of two dimensions.
    pub Steps2Attr: "64-bit signless int elements attribute of shape [2]" = |attribute| -> [i64; 2] { steps(attribute) }
    /// One for each of three dimensions.
    pub Steps3Attr: "64-bit signless int elements attribute of shape [3]" = |attribute| -> [i64; 3] { steps(attribute) }
}

fn steps<const N: usize>(attribute: &Attribute) -> Option<[i64; N]> {
    let fits = |ty: Type| ty.shape() == Some(&[N as i64]) && ty.element_type() == Type::i64();
    let mut values = attribute.as_dense().filter(|dense| fits(dense.ty()))?.values()?;
    Some(std::array::from_fn(|_| values.next().unwrap_or(1)))
}

/// The attribute of this name, unless it is only a note on ops of this kind.
pub(crate) fn declared<'a>(definition: &OpDefinition, attributes: Attributes<'a>, name: &str) -> Option<&'a Attribute> {
    attributes.get(name).filter(|_| declares(definition, name))
}

pub(crate) fn declares(definition: &OpDefinition, name: &str) -> bool {
    definition.attributes().iter().any(|each| each.name() == name)
}

pub(crate) fn maps_in(attribute: &Attribute) -> Option<Vec<AffineMap>> {
    attribute.as_array()?.iter().map(|map| map.as_affine_map().cloned()).collect()
}

pub(crate) fn array_of_maps(maps: Vec<AffineMap>) -> Attribute {
    Attribute::array(maps.into_iter().map(Attribute::from).collect())
}

pub(crate) fn verify_on_op(op: OpRef<'_>, attribute: &NamedAttribute) -> Result<()> {
    let name = attribute.name();
    ensure_bare!(op, name == MEMOIZED_MAPS, "attribute '\"{name}\"' not supported by the linalg dialect");
    Ok(())
}
