//! What is known of values before the model runs.

use hashbrown::HashMap;
use mlirs_core::{Attribute, Element, OpRef, Operation, Result, SparseElements, Type, Value, ValueId};

use crate::shape_values::ShapeValues;
use crate::sizes::element_count;
use crate::{IdentityOp, ReshapeOp};

/// The constants and the shapes of the ops that have been visited. Each constant is read once, however many ops use it.
#[derive(Default)]
pub(super) struct Known<'m> {
    pub(super) shapes: ShapeValues,
    /// The results of the ops that pass on the elements of a constant in their order.
    passed_on: HashMap<ValueId, &'m Attribute>,
    integers: HashMap<Data, Option<Span<i64>>>,
    floats: HashMap<Data, Option<Span<f64>>>,
    repeats: HashMap<(Data, usize), bool>,
}

/// Where the elements of a constant are stored, and the type that they are read as.
type Data = (*const (), Type);

/// The extremes of the elements of a constant.
#[derive(Clone, Copy)]
pub(super) struct Span<T> {
    pub(super) least: T,
    pub(super) most: T,
    pub(super) has_zero: bool,
    pub(super) has_nan: bool,
}

impl<'m> Known<'m> {
    /// Takes the ops in the order of the file. Fails for a shape op that has no result for its operands.
    pub(super) fn visit(&mut self, op: OpRef<'m>) -> Result<()> {
        if (op.is::<IdentityOp>() || op.is::<ReshapeOp>())
            && let Some(constant) = self.constant(op.operand(0))
        {
            self.passed_on.insert(op.result_at(0).id(), constant);
        }
        self.shapes.visit(op)
    }

    /// `None` unless `value` is a constant of integers whose data is at hand.
    pub(super) fn integers(&mut self, value: Value<'m>) -> Option<Span<i64>> {
        let constant = self.constant(value)?;
        *self.integers.entry(data(constant)?).or_insert_with(|| Span::of(constant))
    }

    /// `None` unless `value` is a constant of floats whose data is at hand.
    pub(super) fn floats(&mut self, value: Value<'m>) -> Option<Span<f64>> {
        let constant = self.constant(value)?;
        *self.floats.entry(data(constant)?).or_insert_with(|| Span::of(constant))
    }

    /// The elements of a constant of integers, if there are `most` or fewer.
    pub(super) fn elements(&self, value: Value<'m>, most: usize) -> Option<Vec<i64>> {
        elements(self.constant(value)?, most)
    }

    /// Whether `value` is a constant of integers in which some row of `length` elements holds one of them twice.
    pub(super) fn repeats_in_a_row(&mut self, value: Value<'m>, length: usize) -> bool {
        let Some(constant) = self.constant(value).filter(|_| length > 1) else { return false };
        let Some((data, stored)) = data(constant).zip(stored_count(constant)) else { return false };
        let repeats = |row: &mut [i64]| {
            row.sort_unstable();
            row.windows(2).any(|pair| pair[0] == pair[1])
        };
        // Where fewer than half of the elements are stored, some row has two that are not, and those are alike.
        let search = || elements(constant, 2 * stored).is_none_or(|mut all| all.chunks_mut(length).any(repeats));
        *self.repeats.entry((data, length)).or_insert_with(search)
    }

    fn constant(&self, value: Value<'m>) -> Option<&'m Attribute> {
        value.constant().or_else(|| self.passed_on.get(&value.id()).copied())
    }
}

impl<T: Element + Default + PartialOrd> Span<T> {
    pub(super) fn ends(self) -> [T; 2] {
        [self.least, self.most]
    }

    fn of(constant: &Attribute) -> Option<Self> {
        let Some(sparse) = constant.as_sparse() else {
            return Self::over(constant.tensor_values()?.take(stored_count(constant)?));
        };
        let listed = listed::<T>(sparse)?;
        let has_gaps = (listed.len() as i128) < element_count(sparse.ty())?;
        Self::over(listed.into_values().chain(has_gaps.then(T::default)))
    }

    fn over(values: impl Iterator<Item = T>) -> Option<Self> {
        let single = |value: T| {
            let order = value.partial_cmp(&T::default());
            Self { least: value, most: value, has_zero: value == T::default(), has_nan: order.is_none() }
        };
        values.map(single).reduce(|all, next| Self {
            least: if next.least < all.least { next.least } else { all.least },
            most: if next.most > all.most { next.most } else { all.most },
            has_zero: all.has_zero || next.has_zero,
            has_nan: all.has_nan || next.has_nan,
        })
    }
}

/// `None` for a constant without data, and for a resource of the wrong length.
fn data(constant: &Attribute) -> Option<Data> {
    let element = constant.ty()?.element_type();
    if let Some(sparse) = constant.as_sparse() {
        return Some((std::ptr::from_ref(sparse).cast(), element));
    }
    stored_count(constant).and(constant.tensor_bytes()).map(|bytes| (bytes.as_ptr().cast(), element))
}

/// How many elements the file spells out.
fn stored_count(constant: &Attribute) -> Option<usize> {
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

fn elements(constant: &Attribute, most: usize) -> Option<Vec<i64>> {
    let count = usize::try_from(element_count(constant.ty()?)?).ok().filter(|&count| count <= most)?;
    let Some(sparse) = constant.as_sparse() else { return Some(constant.tensor_values()?.collect()) };
    let listed = listed::<i64>(sparse)?;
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
