//! Folding an op that works on a number, or on each element of a vector or a tensor.

use std::borrow::Cow;

use crate::data::{Attribute, Type};
use crate::definition::Constants;
use crate::ir::Value;
use crate::numeric::{Float, Integer, Width};

/// Applies `function` to numbers, or to each element of constants of the shape of `ty`. Splats give a splat.
pub fn elementwise<const N: usize>(
    ty: Type,
    operands: [&Attribute; N],
    function: impl Fn([Attribute; N]) -> Option<Attribute>,
) -> Option<Attribute> {
    if !ty.is_shaped() {
        return function(operands.map(Attribute::clone));
    }
    let inline = all(operands.map(Attribute::inline_elements))?;
    let operands = all(inline.each_ref().map(|each| each.as_dense()))?;
    let is_fit = |ty_of: Type| ty_of.element_type().as_complex().is_none();
    let mut listed = operands.iter().filter(|dense| !dense.is_splat());
    if !operands.iter().all(|dense| is_fit(dense.ty())) || listed.clone().any(|dense| dense.ty().shape() != ty.shape())
    {
        return None;
    }
    let element =
        |index| function(all(operands.map(|dense| dense.attribute(if dense.is_splat() { 0 } else { index })))?);
    let count = listed.next().map_or(1, |dense| dense.len());
    Attribute::dense_from_attributes(ty, &(0..count).map(element).collect::<Option<Vec<_>>>()?)
}

/// All of `items`, if none is missing.
pub fn all<T, const N: usize>(items: [Option<T>; N]) -> Option<[T; N]> {
    items.iter().all(Option::is_some).then(|| items.map(Option::unwrap))
}

impl Attribute {
    /// `number` itself if `ty` has no shape, and else a splat of it.
    pub fn splat(ty: Type, number: Attribute) -> Option<Attribute> {
        if ty.is_shaped() { Attribute::dense_from_attributes(ty, &[number]) } else { Some(number) }
    }

    /// The integer `number` as a `ty`, or as each of its elements.
    pub fn splat_integer(ty: Type, number: impl Into<Integer>) -> Option<Attribute> {
        Self::splat(ty, Attribute::integer(ty.element_type(), number))
    }

    /// The number that it is, or that all its elements are.
    pub fn as_splat(&self) -> Option<Attribute> {
        if self.as_integer().is_some() || self.as_float().is_some() {
            return Some(self.clone());
        }
        // A blob is compared whole before it is copied, and most differ within their first elements.
        if let Some(blob) = self.as_resource().and_then(|resource| resource.blob()) {
            let (bytes, count) = (blob.bytes(), usize::try_from(self.ty()?.num_elements()?).ok()?);
            let size = bytes.len().checked_div(count)?;
            (bytes[size..] == bytes[..bytes.len() - size]).then_some(())?;
        }
        let inline = self.inline_elements()?;
        let dense = inline.as_dense().filter(|dense| dense.is_splat() && !dense.is_empty())?;
        dense.attribute(0).filter(|element| element.ty() == Some(dense.ty().element_type()))
    }

    /// One element of a `dense` or of a resource, if it is a number.
    pub fn element(&self, index: usize) -> Option<Attribute> {
        let ty = self.ty().filter(|ty| ty.element_type().as_complex().is_none())?;
        let Some(resource) = self.as_resource() else { return self.as_dense()?.attribute(index) };
        let bytes = resource.blob()?.bytes();
        let size = bytes.len().checked_div(ty.num_elements()?.try_into().ok()?).filter(|&size| size > 0)?;
        let one =
            Attribute::dense_from_bytes(Type::tensor(&[], ty.element_type()), bytes.chunks(size).nth(index)?.to_vec())?;
        one.as_dense()?.attribute(0)
    }

    /// The same elements as a `dense`, if it is one or is a resource that was not elided.
    pub fn inline_elements(&self) -> Option<Cow<'_, Attribute>> {
        if self.as_dense().is_some() {
            return Some(Cow::Borrowed(self));
        }
        let (ty, bytes) = (self.ty()?, self.as_resource()?.blob()?.bytes());
        let inline = Attribute::dense_from_bytes(ty, bytes.to_vec())?;
        // A blob with one element is too short for its type, and no splat.
        let is_whole = inline.as_dense().is_some_and(|it| !it.is_splat() || it.bytes().len() * it.len() == bytes.len());
        is_whole.then_some(Cow::Owned(inline))
    }

    /// The same elements in another shape.
    pub fn reshaped(&self, ty: Type) -> Option<Attribute> {
        let own = self.ty().filter(|own| own.element_type() == ty.element_type())?;
        match self.as_resource() {
            Some(resource) => (resource.blob().is_some() && own.num_elements() == ty.num_elements())
                .then(|| Attribute::dense_resource(ty, resource.clone())),
            None => Attribute::dense_from_bytes(ty, self.as_dense()?.bytes().to_vec()),
        }
    }
}

impl<'m> Constants<'m> {
    /// The number that `value` is, or that all its elements are.
    pub fn splat(self, value: Value<'m>) -> Option<Attribute> {
        // A quantized constant holds the integers that it is stored as.
        self.of(value)?.as_splat().filter(|number| number.ty() == Some(value.ty().element_type()))
    }

    /// The same for an integer, read as signed.
    pub fn splat_integer(self, value: Value<'m>) -> Option<Integer> {
        Some(Width::of(value.ty()).signed(self.splat(value)?.as_integer()?))
    }

    /// The same for a float.
    pub fn splat_float(self, value: Value<'m>) -> Option<Float> {
        self.splat(value)?.as_float()
    }

    /// Whether `value`, or each of its elements, has the low bits of `number`.
    pub fn is(self, value: Value<'m>, number: i64) -> bool {
        self.splat_integer(value).is_some_and(|own| own == Width::of(value.ty()).signed(&number.into()))
    }
}

impl Width {
    /// That of the integers that `ty` is or holds. An `index` has 64 bits.
    pub fn of(ty: Type) -> Self {
        Self(ty.element_type().bit_width().unwrap_or(64))
    }
}
