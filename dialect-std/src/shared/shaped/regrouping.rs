//! The rules for two reshapes in a row, which are the same on tensors and on memrefs.

use mlirs_core::definition::OpDefinition;
use mlirs_core::rewrite::{Draft, Folding, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, OpRef, Operation, Type, Value};

use super::indices::{Index, Indexed, indices, mixed};
use super::reshapes::{OUTPUT_SHAPE, REASSOCIATION, collapsed_size, read_groups};
use super::{count_dynamic, shape_of};

/// A dialect's ops for reshaping.
pub(crate) struct Reshapes {
    pub(crate) expand: &'static OpDefinition,
    pub(crate) collapse: &'static OpDefinition,
    pub(crate) cast: &'static OpDefinition,
}

/// How many expanded dimensions each collapsed one stands for.
pub(crate) fn lengths(op: OpRef<'_>) -> Option<Vec<usize>> {
    Some(read_groups(op.attributes()).ok()?.iter().map(Vec::len).collect())
}

fn reassociation(lengths: &[usize]) -> Attribute {
    let mut axes = 0..;
    Attribute::array(
        lengths
            .iter()
            .map(|&length| Attribute::array(axes.by_ref().take(length).map(Attribute::i64).collect()))
            .collect(),
    )
}

/// Cuts `items` into runs of these lengths.
pub(crate) fn runs<'a, T>(mut items: &'a [T], lengths: &'a [usize]) -> impl Iterator<Item = &'a [T]> {
    lengths.iter().map(move |&length| items.split_off(..length.min(items.len())).unwrap_or_default())
}

pub(crate) fn output_shape(op: OpRef<'_>) -> Option<Vec<Index<'_>>> {
    indices(op, 1, OUTPUT_SHAPE)
}

/// The lengths that collapse `long` into `short`, if the sizes leave no doubt. Sizes of 1 go with the run before them.
fn lengths_between(long: &[i64], short: &[i64]) -> Option<Vec<usize>> {
    if short.len() == 1 {
        return Some(vec![long.len()]);
    }
    when(count_dynamic(long) <= 1 && count_dynamic(short) == count_dynamic(long))?;
    if let Some(open) = short.iter().position(|&size| size == DYNAMIC) {
        let reversed = |sizes: &[i64]| Vec::from_iter(sizes.iter().rev().copied());
        let (mut first, mut last) =
            (static_runs(long, &short[..open])?, static_runs(&reversed(long), &reversed(&short[open + 1..]))?);
        first.push(long.len().checked_sub(first.iter().chain(&last).sum()).filter(|&rest| rest > 0)?);
        last.reverse();
        return Some([first, last].concat());
    }
    let mut lengths = static_runs(long, short)?;
    let rest = &long[lengths.iter().sum()..];
    *lengths.last_mut().filter(|_| rest.iter().all(|&size| size == 1))? += rest.len();
    Some(lengths)
}

/// The shortest runs at the start of `long` whose products are `short`.
fn static_runs(mut long: &[i64], short: &[i64]) -> Option<Vec<usize>> {
    let run = |&size: &i64| {
        let length = (1..=long.len()).find(|&length| collapsed_size(&long[..length]) == size)?;
        long = &long[length..];
        Some(length)
    };
    short.iter().map(run).collect()
}

fn is_plain(ty: Type) -> bool {
    ty.as_memref().is_none_or(|memref| memref.layout().is_none_or(|layout| *layout == Attribute::strided(&[1], 0)))
}

impl Reshapes {
    pub(crate) fn expanded(&self, source: impl Into<Draft>, lengths: &[usize], sizes: &[Index<'_>]) -> Draft {
        Draft::new(self.expand).then(source.into()).with(REASSOCIATION, reassociation(lengths)).with_indices(
            1,
            OUTPUT_SHAPE,
            sizes,
        )
    }

    pub(crate) fn collapsed(&self, source: impl Into<Draft>, lengths: &[usize]) -> Draft {
        Draft::new(self.collapse).then(source.into()).with(REASSOCIATION, reassociation(lengths))
    }

    fn inverse_before<'m>(&self, op: OpRef<'m>) -> Option<OpRef<'m>> {
        let inverse = if op.definition() == self.expand { self.collapse } else { self.expand };
        op.operand(0).defining_op().filter(|first| first.definition() == inverse)
    }

    /// A reshape that changes nothing, or that undoes the one before it.
    pub(crate) fn fold(&self, op: OpRef<'_>) -> Option<Folding> {
        let ty = op.result_at(0).ty();
        if op.operand(0).ty() == ty {
            return Some(op.operand(0).into());
        }
        let first = self.inverse_before(op).filter(|first| first.operand(0).ty() == ty)?;
        // Without elements, nothing ties a dynamic size to the one before.
        when(count_dynamic(shape_of(ty)) == 0 || !shape_of(ty).contains(&0))?;
        let is_certain = || {
            let own = lengths(op)?;
            let is_clear =
                op.definition() == self.collapse || runs(shape_of(ty), &own).all(|run| count_dynamic(run) < 2);
            Some(is_clear && lengths(first)? == own)
        };
        (count_dynamic(shape_of(ty)) < 2 || is_certain()?).then(|| first.operand(0).into())
    }

    /// Two of one kind.
    pub(crate) fn join_alike(&self, op: OpRef<'_>) -> Option<Rewrite> {
        let first = op.operand(0).defining_op().filter(|first| first.definition() == op.definition())?;
        when([first.operand(0), op.operand(0), op.result_at(0)].into_iter().all(|value| is_plain(value.ty())))?;
        let (coarse, fine) = if op.definition() == self.expand { (first, op) } else { (op, first) };
        let joined: Vec<usize> = runs(&lengths(fine)?, &lengths(coarse)?).map(|run| run.iter().sum()).collect();
        Rewrite::to(Draft::copy(op).group(0, first.operand(0)).with(REASSOCIATION, reassociation(&joined)))
    }

    fn plain_inverse<'m>(&self, op: OpRef<'m>) -> Option<(OpRef<'m>, Value<'m>, Type)> {
        let (first, ty) = (self.inverse_before(op)?, op.result_at(0).ty());
        when([first.operand(0).ty(), op.operand(0).ty(), ty].into_iter().all(is_plain) && first.operand(0).ty() != ty)?;
        Some((first, first.operand(0), ty))
    }

    /// A collapse of an expansion.
    pub(crate) fn join_collapse(&self, op: OpRef<'_>) -> Option<Rewrite> {
        let (first, source, ty) = self.plain_inverse(op)?;
        let (expanded, collapsed) = (lengths(first)?, lengths(op)?);
        let (fine, coarse) =
            if expanded.len() > collapsed.len() { (&expanded, &collapsed) } else { (&collapsed, &expanded) };
        let (mut rest, mut joined) = (fine.iter(), Vec::new());
        for &length in coarse {
            let (mut left, mut count) = (length, 0);
            while left > 0 {
                (left, count) = (left.checked_sub(*rest.next()?)?, count + 1);
            }
            joined.push(count);
        }
        if expanded.len() >= collapsed.len() {
            let is_cast = expanded.len() == collapsed.len();
            return Rewrite::to(if is_cast {
                Draft::new(self.cast).then(source)
            } else {
                self.collapsed(source, &joined)
            });
        }
        let sizes = output_shape(first)?;
        let size = |(run, &size): (&[Index<'_>], &i64)| match size {
            DYNAMIC => run
                .iter()
                .map(|it| it.draft())
                .reduce(|left, right| mlirs_core::draft!(crate::arith::MulIOp, left, right)),
            _ => None,
        };
        let dynamic: Vec<_> = runs(&sizes, &collapsed).zip(shape_of(ty)).filter_map(size).collect();
        Rewrite::to(
            self.expanded(source, &joined, &[])
                .group(1, dynamic)
                .with(OUTPUT_SHAPE, Attribute::i64_array(shape_of(ty))),
        )
    }

    /// An expansion of a collapse.
    pub(crate) fn join_expansion(&self, op: OpRef<'_>) -> Option<Rewrite> {
        let (first, source, ty) = self.plain_inverse(op)?;
        let (from, to) = ((shape_of(source.ty()), lengths(first)?), (shape_of(ty), lengths(op)?));
        let (long, short) = if from.0.len() > to.0.len() { (&from, &to) } else { (&to, &from) };
        when(long.0.len() != short.0.len())?;
        let mut joined = if long.1.is_empty() { lengths_between(long.0, short.0)? } else { Vec::new() };
        for (long, short) in runs(long.0, &long.1).zip(runs(short.0, &short.1)) {
            match long.len() == short.len() {
                true => joined.extend(when(long == short && count_dynamic(long) < 2).map(|()| vec![1; long.len()])?),
                false => joined.extend(lengths_between(long, short)?),
            }
        }
        when(joined.len() == short.0.len())?;
        let sizes = output_shape(op).or_else(|| mixed(to.0, []))?;
        Rewrite::to(if from.0.len() > to.0.len() {
            self.collapsed(source, &joined)
        } else {
            self.expanded(source, &joined, &sizes)
        })
    }
}
