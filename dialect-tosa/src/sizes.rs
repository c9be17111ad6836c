//! Lists of sizes, and the constants that hold them.

use std::fmt;

use mlirs_core::checks::compatible_dimensions;
use mlirs_core::{Attribute, DYNAMIC, Diagnostic, Result, Type, Value};
use smallvec::SmallVec;

/// A shape, or the value of a `!tosa.shape`. [`DYNAMIC`] stands for what is not known.
pub(crate) type Sizes = SmallVec<[i64; 8]>;

/// How a `!tosa.shape` value or a variable's shape leaves a size open.
pub(crate) const OPEN: i64 = -1;

/// A splat states a list of any length in a few bytes, so the lists that are written out have a limit.
const MOST_SIZES: usize = 1024;

/// Prints as `4x?x3`.
pub(crate) struct Shown<'a>(pub(crate) &'a [i64]);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(|&size| shown(size)).collect::<Vec<_>>().join("x"))
    }
}

/// `4` or `?`
pub(crate) fn shown(size: i64) -> String {
    known(size).map_or("?".into(), |size| size.to_string())
}

/// The size, if it is static, in a type in which a sum of products of sizes cannot overflow.
#[inline]
pub(crate) fn known(size: i64) -> Option<i128> {
    (size != DYNAMIC).then_some(size.into())
}

/// The first of the two that is static.
#[inline]
pub(crate) fn either(first: i64, second: i64) -> i64 {
    if first == DYNAMIC { second } else { first }
}

/// The sizes of a type of this rank; each is dynamic if it has no rank, or another.
#[inline]
pub(crate) fn sizes_of<const RANK: usize>(ty: Type) -> [i64; RANK] {
    ty.shape().and_then(|shape| shape.try_into().ok()).unwrap_or([DYNAMIC; RANK])
}

/// `ty`, with only what is also true of `other`.
pub(crate) fn widened(ty: Type, other: Type) -> Type {
    if ty.shape() == other.shape() {
        return ty;
    }
    let both = ty.shape().zip(other.shape()).filter(|(own, other)| own.len() == other.len());
    let common = both.map(|(own, other)| own.iter().zip(other).map(|(&a, &b)| if a == b { a } else { DYNAMIC }));
    ty.with_shape(common.map(Sizes::from_iter).as_deref())
}

/// `ty`, with what `shape` adds to it; `None` if they contradict each other.
#[inline]
pub(crate) fn narrowed(ty: Type, shape: Option<&[i64]>) -> Option<Type> {
    let (Some(own), Some(shape)) = (ty.shape(), shape) else {
        return Some(if shape.is_some() { ty.with_shape(shape) } else { ty });
    };
    let joined: Sizes = own.iter().zip(shape).map(|(&own, &size)| either(own, size)).collect();
    compatible_dimensions(own, shape).then(|| if *joined == *own { ty } else { ty.with_shape(Some(&joined)) })
}

/// The product of `sizes`, or the largest number if it is larger.
pub(crate) fn product(sizes: impl IntoIterator<Item = i64>) -> i128 {
    sizes.into_iter().fold(1, |product, size| product.saturating_mul(size.into()))
}

/// The number of elements of a static shape.
pub(crate) fn element_count(ty: Type) -> Option<i128> {
    ty.shape().filter(|shape| !shape.contains(&DYNAMIC)).map(|shape| product(shape.iter().copied()))
}

/// `count` sizes of which nothing is known.
pub(crate) fn unknown(count: usize) -> Result<Sizes> {
    check_count(count).map(|()| SmallVec::from_elem(DYNAMIC, count))
}

/// The sizes that a `tosa.const_shape` gives to `value`.
pub(crate) fn constant(value: Value<'_>) -> Result<Option<Sizes>> {
    value.constant().map_or(Ok(None), from_attribute)
}

pub(crate) fn from_attribute(attribute: &Attribute) -> Result<Option<Sizes>> {
    let Some(values) = attribute.as_dense().and_then(|dense| dense.values::<i64>()) else { return Ok(None) };
    check_count(values.len()).map(|()| Some(values.collect()))
}

/// `shape` as `index` elements, with [`OPEN`] for each dynamic size.
pub(crate) fn to_attribute(shape: &[i64]) -> Option<Attribute> {
    let sizes: Sizes = shape.iter().map(|&size| either(size, OPEN)).collect();
    Attribute::dense(Type::tensor(&[sizes.len().try_into().ok()?], Type::index()), &sizes)
}

/// Reads [`OPEN`] as dynamic.
#[inline]
pub(crate) fn open_to_dynamic(size: i64) -> i64 {
    if size == OPEN { DYNAMIC } else { size }
}

pub(crate) fn check_count(count: usize) -> Result<()> {
    if count > MOST_SIZES {
        return Err(Diagnostic::error(format_args!("has a shape of {count} sizes, past the limit of {MOST_SIZES}")));
    }
    Ok(())
}
