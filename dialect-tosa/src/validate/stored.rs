//! Reads the elements of a constant, whether it is dense, a splat, sparse or a resource.

use hashbrown::HashMap;
use mlirs_core::data::{Element, SparseElements};
use mlirs_core::{Attribute, Type};

use crate::sizes::element_count;

/// Where the elements of a constant are stored, and the type that they are read as.
pub(super) type Data = (*const (), Type);

/// What elements are read as: `i64`, `f64`, or `u64` to take integers as unsigned.
pub(super) trait Number: Element + Default + PartialOrd + 'static {
    const MINUS_ONE: Option<Self> = None;
}

impl Number for i64 {
    const MINUS_ONE: Option<Self> = Some(-1);
}

impl Number for u64 {}

impl Number for f64 {}

/// The extremes of some elements, and which of the values that the rules single out are among them.
#[derive(Clone, Copy)]
pub(super) struct Span<T> {
    pub(super) least: T,
    pub(super) most: T,
    pub(super) has_zero: bool,
    pub(super) has_minus_one: bool,
    pub(super) has_nan: bool,
}

impl<T: Number> Span<T> {
    pub(super) fn of(constant: &Attribute) -> Option<Self> {
        let Some(sparse) = constant.as_sparse() else {
            return constant.tensor_values()?.take(stored_count(constant)?).map(Self::single).reduce(Self::joined);
        };
        let listed = listed::<T>(sparse)?;
        let has_gaps = (listed.len() as i128) < element_count(sparse.ty())?;
        listed.into_values().chain(has_gaps.then(T::default)).map(Self::single).reduce(Self::joined)
    }

    pub(super) fn single(value: T) -> Self {
        Self {
            least: value,
            most: value,
            has_zero: value == T::default(),
            has_minus_one: Some(value) == T::MINUS_ONE,
            has_nan: value.partial_cmp(&T::default()).is_none(),
        }
    }

    pub(super) fn joined(self, other: Self) -> Self {
        Self {
            least: if other.least < self.least { other.least } else { self.least },
            most: if other.most > self.most { other.most } else { self.most },
            has_zero: self.has_zero || other.has_zero,
            has_minus_one: self.has_minus_one || other.has_minus_one,
            has_nan: self.has_nan || other.has_nan,
        }
    }

    pub(super) fn ends(self) -> [T; 2] {
        [self.least, self.most]
    }

    pub(super) fn is_uniform(self) -> bool {
        self.least == self.most
    }
}

/// `None` for a constant without data, and for a resource of the wrong length.
pub(super) fn data(constant: &Attribute) -> Option<Data> {
    let element = constant.ty()?.element_type();
    if let Some(sparse) = constant.as_sparse() {
        return Some((std::ptr::from_ref(sparse).cast(), element));
    }
    stored_count(constant).and(constant.tensor_bytes()).map(|bytes| (bytes.as_ptr().cast(), element))
}

/// How many elements the file spells out.
pub(super) fn stored_count(constant: &Attribute) -> Option<usize> {
    if let Some(sparse) = constant.as_sparse() {
        return listed_count(sparse);
    }
    let integers = constant.tensor_values::<i64>().map(|values| values.len());
    let count = integers.or_else(|| Some(constant.tensor_values::<f64>()?.len()))?;
    Some(if constant.as_dense().is_some_and(|dense| dense.is_splat()) { count.min(1) } else { count })
}

fn listed_count(sparse: &SparseElements) -> Option<usize> {
    let (rows, count) = (sparse.indices().as_dense()?, sparse.values().as_dense()?.len());
    Some(if rows.is_splat() || rows.is_empty() { count.min(1) } else { count })
}

/// All the elements in row-major order, if there are `most` or fewer.
pub(super) fn elements<T: Number>(constant: &Attribute, most: usize) -> Option<Vec<T>> {
    let count = usize::try_from(element_count(constant.ty()?)?).ok().filter(|&count| count <= most)?;
    let Some(sparse) = constant.as_sparse() else { return Some(constant.tensor_values()?.collect()) };
    let listed = listed::<T>(sparse)?;
    Some((0..count).map(|position| listed.get(&(position as i128)).copied().unwrap_or_default()).collect())
}

/// The elements that a sparse constant lists, by their position in row-major order. Of two in one place the first counts.
fn listed<T: Element>(sparse: &SparseElements) -> Option<HashMap<i128, T>> {
    let (rows, shape) = (sparse.indices().as_dense()?, sparse.ty().shape()?);
    let (mut coordinates, mut listed) = (rows.values::<i64>()?, HashMap::new());
    for value in sparse.values().tensor_values()?.take(listed_count(sparse)?) {
        let step =
            |position: i128, (&size, index): (&i64, i64)| position.checked_mul(size.into())?.checked_add(index.into());
        listed.entry(shape.iter().zip(&mut coordinates).try_fold(0, step)?).or_insert(value);
    }
    Some(listed)
}
