//! What the operands, results and attributes of TOSA ops must be.

use mlirs_core::data::{Signedness, TypeKind};
use mlirs_core::numeric::FloatKind;
use mlirs_core::{Attribute, DYNAMIC, Type, TypeConstraint, attribute_constraints};
use mlirs_dialect_std::quant::QuantizedType;

use crate::release_rules::FIRST_NEWER;
use crate::types::shape_rank;
use crate::{BlockScaledType, MxInt8Type, ShapeType};

macro_rules! type_constraints {
    ($($name:ident $description:literal = $accepts:expr $(=> $wider:ident)?;)*) => {
        $(pub(crate) const $name: TypeConstraint =
            TypeConstraint::new($description, $accepts)$(.widened_since(FIRST_NEWER, &$wider))?;)*
    };
}

// After `=>` comes the constraint that the releases after MLIR 22 have in its place.
type_constraints! {
    TENSOR "tosa-conformant tensor of number values" = |ty| tensor(ty, is_number, |_| true);
    BOOL_TENSOR "tosa-conformant tensor of 1-bit signless integer values" = |ty| tensor(ty, is_signless::<1>, |_| true);
    FLOAT_TENSOR "tosa-conformant tensor of floating-point values" = |ty| tensor(ty, Type::is_float, |_| true);
    WIDE_INTEGER_TENSOR "tosa-conformant tensor of 32-bit signless integer or 64-bit signless integer values" =
        |ty| tensor(ty, is_wide_integer, |_| true);

    TENSOR_1D "1-d tosa-conformant tensor" = |ty| tensor(ty, is_number, has_rank::<1>);
    TENSOR_3D "3-d tosa-conformant tensor" = |ty| tensor(ty, is_number, has_rank::<3>);
    TENSOR_4D "4-d tosa-conformant tensor" = |ty| tensor(ty, is_number, has_rank::<4>);
    TENSOR_5D "5-d tosa-conformant tensor" = |ty| tensor(ty, is_number, has_rank::<5>);
    TENSOR_WITH_AXES "tosa-conformant tensor of at least rank 1" = |ty| tensor(ty, is_number, has_axes);
    MATRICES "tosa-conformant tensor of at least rank 2 of number values" = |ty| tensor(ty, is_number, |shape| shape.len() > 1);
    BATCH_OF_MATRICES "3-d tosa-conformant tensor" = |ty| tensor(ty, is_number, has_rank::<3>) => MATRICES;
    ROW_INDICES "2D tosa-conformant tensor of 32-bit signless integer or 64-bit signless integer values" =
        |ty| tensor(ty, is_wide_integer, has_rank::<2>);
    INDICES "tosa-conformant unranked tensor of number values or 2D tensor of 32-bit signless integer or 64-bit \
        signless integer values" = |ty| tensor(ty, is_number, |_| false) || tensor(ty, is_wide_integer, has_rank::<2>);

    ZERO_POINT "tosa-conformant unranked tensor of unsigned integer or signless integer or floating-point values or \
        tosa-conformant scalar tensor of unsigned integer or signless integer or floating-point values" =
        |ty| tensor(ty, is_plain_number, is_single);
    SCALAR "tosa-conformant unranked tensor of unsigned integer or signless integer or floating-point values or \
        tosa-conformant scalar tensor of number values" =
        |ty| tensor(ty, if ty.rank().is_some() { is_number } else { is_plain_number }, is_single);
    I8_SCALAR "tosa-conformant unranked tensor of 8-bit signless integer values or tosa-conformant scalar tensor of \
        8-bit signless integer values" = |ty| tensor(ty, is_signless::<8>, is_single);
    I32_SCALAR "tosa-conformant unranked tensor of 32-bit signless integer values or tosa-conformant scalar tensor of \
        32-bit signless integer values" = |ty| tensor(ty, is_signless::<32>, is_single);

    MULTIPLIERS "1D tensor of 16-bit signless integer or 32-bit signless integer values" =
        |ty| is_list_of(ty, 16) || is_list_of(ty, 32) => ANY_MULTIPLIERS;
    ANY_MULTIPLIERS "1D tosa-conformant tensor of 16-bit signless integer or 32-bit signless integer values" =
        |ty| tensor(ty, |element| element.is_signless(16) || element.is_signless(32), has_rank::<1>);
    SHIFTS "1D tensor of 8-bit signless integer values" = |ty| is_list_of(ty, 8) => ANY_SHIFTS;
    ANY_SHIFTS "1D tosa-conformant tensor of 8-bit signless integer values" = |ty| tensor(ty, is_signless::<8>, has_rank::<1>);
    INTEGER_LIKE "signless-integer-like" = |ty| is_like(ty, is_integer);
    I8_LIKE "signless-integer-8-bit-like" = |ty| is_like(ty, is_signless::<8>);

    BLOCK_DATA "tosa-conformant tensor of at least rank 1" = |ty| tensor(ty, is_block_element, has_axes);
    BLOCK_SCALES "tosa-conformant tensor of at least rank 1" = |ty| tensor(ty, is_block_scale, has_axes);
    BLOCK_DATA_3D "tosa-conformant unranked tensor of micro-scaling format number values or 3D tensor of \
        micro-scaling format number values" = |ty| tensor(ty, is_block_element, has_rank::<3>);
    BLOCK_SCALES_3D "tosa-conformant unranked tensor of micro-scaling format scale number values or 3D tensor of \
        micro-scaling format scale number values" = |ty| tensor(ty, is_block_scale, has_rank::<3>);
    BLOCK_DATA_4D "4D tosa-conformant tensor of micro-scaling format number values" =
        |ty| tensor(ty, is_block_element, has_rank::<4>);
    BLOCK_SCALES_4D "4D tosa-conformant tensor of micro-scaling format scale number values" =
        |ty| tensor(ty, is_block_scale, has_rank::<4>);

    SHAPE "Shape with static rank and Index element type" = Type::is::<ShapeType>;
    SHAPE_OF_2 "Tosa shape type of rank 2" = |ty| shape_rank(ty) == Some(2);
    SHAPE_OF_4 "Tosa shape type of rank 4" = |ty| shape_rank(ty) == Some(4);
}

attribute_constraints! {
    /// One number for each of two axes.
    pub Array2Attr: "i64 dense array attribute with exactly 2 elements" = |attribute| -> &'a [i64; 2] {
        attribute.as_i64_array()?.try_into().ok()
    }
    /// One number for each of three axes.
    pub Array3Attr: "i64 dense array attribute with exactly 3 elements" = |attribute| -> &'a [i64; 3] {
        attribute.as_i64_array()?.try_into().ok()
    }
    /// A number before and a number after each of two axes.
    pub Array4Attr: "i64 dense array attribute with exactly 4 elements" = |attribute| -> &'a [i64; 4] {
        attribute.as_i64_array()?.try_into().ok()
    }
    /// A number before and a number after each of three axes.
    pub Array6Attr: "i64 dense array attribute with exactly 6 elements" = |attribute| -> &'a [i64; 6] {
        attribute.as_i64_array()?.try_into().ok()
    }
    /// The type in which sums are kept. The releases after MLIR 22 also have `i64` and `bf16`.
    pub AccumulatorAttr: "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or \
        32-bit float" = |attribute| -> Type {
        attribute.as_type().filter(|&ty| is_accumulator(ty) || ty == Type::i64() || ty == Type::bf16())
    }
    /// An integer or a float of any type.
    pub NumberAttr: "arbitrary integer attribute or arbitrary float attribute" = |attribute| -> &'a Attribute {
        (attribute.as_float().is_some() || attribute.as_integer().is_some()).then_some(attribute)
    }
    /// `dense<...>` of `index` elements.
    pub IndexElementsAttr: "index elements attribute" = |attribute| -> &'a Attribute {
        attribute.as_dense()?.ty().element_type().is_index().then_some(attribute)
    }
}

/// Whether MLIR 22 can keep sums in `ty`.
#[inline]
pub(crate) fn is_accumulator(ty: Type) -> bool {
    ty == Type::f32() || ty == Type::f16() || ty.is_signless(32) || ty.is_signless(48)
}

/// A tensor of such elements that is unranked, or has such a shape and no size 0.
#[inline]
fn tensor(ty: Type, element: impl Fn(Type) -> bool, shape: impl Fn(&[i64]) -> bool) -> bool {
    ty.as_tensor().is_some_and(|tensor| {
        element(tensor.element_type())
            && tensor.shape().is_none_or(|sizes| shape(sizes) && !sizes.contains(&0))
            && tensor.element_type().downcast().is_none_or(|element| has_whole_blocks(element, tensor.shape()))
    })
}

fn has_whole_blocks(element: &BlockScaledType, shape: Option<&[i64]>) -> bool {
    let is_whole = |&size: &i64| size == DYNAMIC || size % element.block_size() == 0;
    element.scales().is_empty() && shape.is_none_or(|sizes| sizes.last().is_some_and(is_whole))
}

fn has_rank<const RANK: usize>(shape: &[i64]) -> bool {
    shape.len() == RANK
}

fn has_axes(shape: &[i64]) -> bool {
    !shape.is_empty()
}

fn is_single(shape: &[i64]) -> bool {
    shape == [1]
}

fn is_list_of(ty: Type, width: u32) -> bool {
    ty.is_tensor() && ty.rank() == Some(1) && ty.element_type().is_signless(width)
}

fn is_like(ty: Type, element: fn(Type) -> bool) -> bool {
    let is_vector = ty.is_vector() && ty.rank() != Some(0);
    element(ty) || (is_vector && element(ty.element_type())) || tensor(ty, element, |_| true)
}

fn is_signless<const WIDTH: u32>(ty: Type) -> bool {
    ty.is_signless(WIDTH)
}

fn is_wide_integer(ty: Type) -> bool {
    ty.is_signless(32) || ty.is_signless(64)
}

#[inline]
fn is_integer(ty: Type) -> bool {
    matches!(ty.kind(), TypeKind::Integer { signedness: Signedness::Signless | Signedness::Unsigned, .. })
}

#[inline]
fn is_plain_number(ty: Type) -> bool {
    ty.is_float() || is_integer(ty)
}

#[inline]
fn is_number(ty: Type) -> bool {
    is_plain_number(ty) || is_quantized_integer(ty) || ty.is::<MxInt8Type>() || ty.is::<BlockScaledType>()
}

fn is_quantized_integer(ty: Type) -> bool {
    let width = QuantizedType::of(ty).and_then(|quantized| Some(quantized.storage()?.width()));
    matches!(width, Some(4 | 8 | 16 | 32))
}

pub(crate) fn is_block_element(ty: Type) -> bool {
    use FloatKind::{F4E2M1FN, F6E2M3FN, F6E3M2FN, F8E4M3FN, F8E5M2};
    matches!(ty.float_kind(), Some(F8E4M3FN | F8E5M2 | F4E2M1FN | F6E2M3FN | F6E3M2FN)) || ty.is::<MxInt8Type>()
}

pub(crate) fn is_block_scale(ty: Type) -> bool {
    ty.float_kind() == Some(FloatKind::F8E8M0FNU)
}
