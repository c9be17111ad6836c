//! What is known of values before the model runs.

use std::any::{Any, TypeId};
use std::rc::Rc;

use hashbrown::HashMap;
use mlirs_core::{Attribute, OpRef, Operation, Result, Type, Value, ValueId};
use mlirs_dialect_std::tensor::CastOp;

use super::stored::{Data, Number, Span, data, elements, stored_count};
use crate::shape_values::ShapeValues;
use crate::sizes::{element_count, narrowed};
use crate::{IdentityOp, ReshapeOp};

/// How often the elements of one constant are searched. Each search serves all the ops that ask the same.
const MOST_SEARCHES: usize = 16;

/// A sparse constant is searched if it has this many elements or fewer for each that it lists.
const MOST_PER_STORED: usize = 256;

/// The constants and the shapes of the ops that have been visited. The work on a constant is in proportion to what the
/// file stores of it, however many ops use it.
#[derive(Default)]
pub(super) struct Known<'m> {
    pub(super) shapes: ShapeValues,
    /// The results of the ops that pass on the elements of a constant in their order.
    passed_on: HashMap<ValueId, &'m Attribute>,
    /// The result of each `tensor.cast`, with all that the casts before it say of its shape.
    cast_types: HashMap<ValueId, Type>,
    /// The span of a whole constant, or those of its groups, for each type of number that it has been read as.
    spans: HashMap<(Data, Grouping, TypeId), Box<dyn Any>>,
    searches: HashMap<Data, usize>,
    faults: HashMap<Question<'m>, Option<String>>,
    repeats: HashMap<(Data, usize), bool>,
}

/// The size of each axis that is longer than 1, and whether elements that differ in it are in different groups.
type Grouping = Vec<(usize, bool)>;

/// The name of an op, the constants that it takes with the types that it sees them in, and its other parameters.
type Question<'m> = (&'m str, Vec<(Option<Data>, Type)>, Vec<i128>);

impl<'m> Known<'m> {
    /// Takes the ops in the order of the file. Fails for a shape op or a cast that has no result for its operands.
    pub(super) fn visit(&mut self, op: OpRef<'m>) -> Result<()> {
        if (op.is::<IdentityOp>() || op.is::<ReshapeOp>() || op.is::<CastOp>())
            && let Some(constant) = self.constant(op.operand(0))
        {
            self.passed_on.insert(op.result_at(0).id(), constant);
        }
        if op.is::<CastOp>() {
            let (from, to) = (self.type_of(op.operand(0)), op.result_at(0).ty());
            let contradiction = || op.emit_op_error(format_args!("casts to '{to}' what is known to be '{from}'"));
            self.cast_types.insert(op.result_at(0).id(), narrowed(to, from.shape()).ok_or_else(contradiction)?);
        }
        self.shapes.visit(op)
    }

    /// The type of `value`, with the sizes that casts have hidden.
    pub(super) fn type_of(&self, value: Value<'_>) -> Type {
        self.cast_types.get(&value.id()).copied().unwrap_or(value.ty())
    }

    /// `None` unless `value` is a constant of integers whose data is at hand.
    pub(super) fn integers(&mut self, value: Value<'m>) -> Option<Span<i64>> {
        self.span(value)
    }

    /// `None` unless `value` is a constant of floats whose data is at hand.
    pub(super) fn floats(&mut self, value: Value<'m>) -> Option<Span<f64>> {
        self.span(value)
    }

    pub(super) fn span<T: Number>(&mut self, value: Value<'m>) -> Option<Span<T>> {
        let constant = self.constant(value)?;
        self.remembered(data(constant)?, Grouping::new(), |_| Span::of(constant))
    }

    /// The span of each group of elements that are at the same place in the axes that are `kept`, in row-major order.
    /// `None` also where [`Self::search`] is.
    pub(super) fn groups<T: Number>(
        &mut self,
        value: Value<'m>,
        kept: impl Fn(usize) -> bool,
    ) -> Option<Rc<[Span<T>]>> {
        let axes = self.type_of(value).shape()?.iter().enumerate().filter(|&(_, &size)| size != 1);
        let grouping = axes.map(|(axis, &size)| Some((usize::try_from(size).ok()?, kept(axis))));
        let grouping: Grouping = grouping.collect::<Option<_>>()?;
        let data = data(self.constant(value)?)?;
        self.remembered(data, grouping.clone(), |known| Some(grouped(&known.search(value)?, &grouping)))
    }

    /// The elements of a constant of a static shape. `None` where they would take too much work for its stored size.
    pub(super) fn search<T: Number>(&mut self, value: Value<'m>) -> Option<Vec<T>> {
        let constant = self.constant(value)?;
        let searches = self.searches.entry(data(constant)?).or_default();
        *searches += 1;
        if *searches > MOST_SEARCHES || element_count(self.type_of(value))? != element_count(constant.ty()?)? {
            return None;
        }
        elements(constant, stored_count(constant)?.saturating_mul(MOST_PER_STORED))
    }

    /// Reports what `find` finds wrong with `op`. It runs once for all ops of a kind with the same `constants` and
    /// `parameters`.
    pub(super) fn check_once(
        &mut self,
        op: OpRef<'m>,
        constants: &[Value<'m>],
        parameters: &[i128],
        find: impl FnOnce(&mut Self) -> Option<String>,
    ) -> Result<()> {
        let constants = constants.iter().map(|&value| (self.constant(value).and_then(data), self.type_of(value)));
        let question = (op.name(), constants.collect(), parameters.to_vec());
        let fault = self.faults.get(&question).cloned().unwrap_or_else(|| find(self));
        self.faults.insert(question, fault.clone());
        fault.map_or(Ok(()), |fault| Err(op.emit_op_error(fault)))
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

    fn remembered<R: Clone + 'static>(
        &mut self,
        data: Data,
        grouping: Grouping,
        compute: impl FnOnce(&mut Self) -> Option<R>,
    ) -> Option<R> {
        let key = (data, grouping, TypeId::of::<R>());
        if let Some(known) = self.spans.get(&key) {
            return known.downcast_ref::<Option<R>>()?.clone();
        }
        let computed = compute(self);
        self.spans.insert(key, Box::new(computed.clone()));
        computed
    }
}

fn grouped<T: Number>(elements: &[T], grouping: &Grouping) -> Rc<[Span<T>]> {
    let mut groups: Vec<Span<T>> = Vec::new();
    for (position, &element) in elements.iter().enumerate() {
        let (mut rest, mut group, mut stride) = (position, 0, 1);
        for &(size, is_kept) in grouping.iter().rev() {
            if is_kept {
                group += rest % size * stride;
                stride *= size;
            }
            rest /= size;
        }
        // Row-major order reaches the groups for the first time in their own order.
        match groups.get_mut(group) {
            Some(span) => *span = span.joined(Span::single(element)),
            None => groups.push(Span::single(element)),
        }
    }
    groups.into()
}
