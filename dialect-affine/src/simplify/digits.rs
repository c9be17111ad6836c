//! The rules for `affine.linearize_index` and `affine.delinearize_index`.

use mlirs_core::interfaces::Speculation;
use mlirs_core::rewrite::{Canonical, Draft, Rewrite, when};
use mlirs_core::{Attribute, DYNAMIC, Editor, InsertionPoint, OpRef, Operation, Type, Value, ValueId, draft};
use mlirs_dialect_std::arith::ConstantOp;

use crate::ops::constant_index;
use crate::ops::index::{Size, basis};
use crate::{
    AffineApplyOp, AffineDelinearizeIndexOp as SplitOp, AffineLinearizeIndexOp as JoinOp, AffineValueExpr,
    AffineValueMap,
};

pub(crate) static DELINEARIZE: Canonical =
    Canonical(&[fix_basis, drop_unit_digits, cancel_last_digits, split_last_index]);
pub(crate) static LINEARIZE: Canonical = Canonical(&[fix_basis, rejoin_digits, drop_leading_zero, drop_unit_indices]);

/// A size that is a value may be zero.
pub(crate) static HAS_STATIC_BASIS: Speculation = Speculation(|op| op.operand_group(1).is_empty());

/// The size of each digit. The first may have none.
type Basis<'m> = Vec<Option<Size<'m>>>;

fn digits(op: OpRef<'_>) -> mlirs_core::ir::ValueRange<'_> {
    if op.is::<SplitOp>() { op.results() } else { op.operand_group(0) }
}

fn basis_of(op: OpRef<'_>) -> Option<Basis<'_>> {
    let sizes = op.attribute("static_basis")?.as_i64_array()?;
    Some(
        std::iter::repeat_n(None, digits(op).len().checked_sub(sizes.len())?)
            .chain(basis(sizes, op.operand_group(1)).map(Some))
            .collect(),
    )
}

fn with_basis(draft: Draft, sizes: &[Option<Size<'_>>]) -> Draft {
    let values =
        sizes.iter().flatten().filter_map(|&size| if let Size::Dynamic(value) = size { Some(value) } else { None });
    let numbers = sizes.iter().flatten().map(|&size| if let Size::Static(number) = size { number } else { DYNAMIC });
    draft.group(1, Vec::from_iter(values)).with("static_basis", Attribute::i64_array(&Vec::from_iter(numbers)))
}

fn split(index: impl Into<Draft>, sizes: &[Option<Size<'_>>]) -> Draft {
    with_basis(draft!(SplitOp, index.into()), sizes).with_types(vec![Type::index(); sizes.len()])
}

/// As `like`, with other digits.
fn join(like: OpRef<'_>, digits: Vec<impl Into<Draft>>, sizes: &[Option<Size<'_>>]) -> Draft {
    if digits.is_empty() { zero() } else { with_basis(Draft::copy(like).group(0, digits), sizes) }
}

fn zero() -> Draft {
    ConstantOp::of(Attribute::index(0)).into()
}

fn is_unit(size: Option<Size<'_>>) -> bool {
    size.and_then(Size::constant) == Some(1)
}

fn is_disjoint(op: OpRef<'_>) -> bool {
    op.cast::<JoinOp>().is_some_and(JoinOp::disjoint)
}

/// Replaces the results of an op by those of several drafts in turn.
fn to_all(drafts: Vec<Draft>) -> Option<Rewrite> {
    Rewrite::by(|editor, op| {
        let values = drafts.into_iter().map(|draft| editor.make_all(draft)).collect::<Result<Vec<_>, _>>()?;
        editor.replace_op(op, &values.concat())
    })
}

fn fix_basis(op: OpRef<'_>) -> Option<Rewrite> {
    let fixed = |size: Size<'_>| size.constant().filter(|&number| number > 0);
    when(op.operand_group(1).iter().any(|size| fixed(Size::Dynamic(size)).is_some()))?;
    let sizes: Vec<_> =
        basis_of(op)?.into_iter().map(|size| size.map(|size| fixed(size).map_or(size, Size::Static))).collect();
    Rewrite::to(with_basis(Draft::copy(op), &sizes))
}

fn drop_unit_digits(op: OpRef<'_>) -> Option<Rewrite> {
    let sizes = basis_of(op)?;
    let are_units: Vec<_> = sizes.iter().map(|&size| is_unit(size)).collect();
    when(are_units.contains(&true))?;
    let kept: Vec<_> = sizes.into_iter().filter(|&size| !is_unit(size)).collect();
    let rest = (!kept.is_empty()).then(|| split(op.operand(0), &kept));
    Rewrite::by(move |editor, op| {
        let zero = editor.make(zero())?;
        let mut rest = rest.map_or(Ok(Vec::new()), |rest| editor.make_all(rest))?.into_iter();
        editor.replace_op(
            op,
            &Vec::from_iter(are_units.iter().map(|&is_unit| if is_unit { zero } else { rest.next().unwrap_or(zero) })),
        )
    })
}

/// The disjoint join that a split takes apart, with its digits and both bases.
fn joined(op: OpRef<'_>) -> Option<(OpRef<'_>, Vec<Value<'_>>, Basis<'_>, Basis<'_>)> {
    let first = op.operand(0).defining_op().filter(|&first| is_disjoint(first))?;
    Some((first, digits(first).iter().collect(), basis_of(first)?, basis_of(op)?))
}

fn cancel_last_digits(op: OpRef<'_>) -> Option<Rewrite> {
    let (first, mut indices, theirs, own) = joined(op)?;
    let count =
        theirs.iter().rev().zip(own.iter().rev()).take_while(|(theirs, own)| theirs.is_some() && theirs == own).count();
    when(count > 0)?;
    let last = indices.split_off(indices.len() - count);
    let rest = join(first, indices, &theirs[..theirs.len() - count]);
    let rest = (own.len() > count).then(|| split(rest, &own[..own.len() - count]));
    to_all(rest.into_iter().chain(last.into_iter().map(Draft::from)).collect())
}

/// The last index of the join is as large as several last digits of the split together.
fn split_last_index(op: OpRef<'_>) -> Option<Rewrite> {
    let (first, mut indices, mut theirs, own) = joined(op)?;
    let (Size::Static(wanted), mut product) = (theirs.pop()??, 1i64) else { return None };
    let count = 1 + own.iter().rev().map_while(|size| size.and_then(Size::constant)).position(|size| {
        product = product.saturating_mul(size);
        product == wanted
    })?;
    let (last, (outer, inner)) = (indices.pop()?, own.split_at(own.len() - count));
    when(count > 1)?;
    let rest = (!outer.is_empty()).then(|| split(join(first, indices, &theirs), outer));
    to_all(rest.into_iter().chain([split(last, inner)]).collect())
}

fn drop_leading_zero(op: OpRef<'_>) -> Option<Rewrite> {
    when(constant_index(digits(op).first()?) == Some(0))?;
    Rewrite::to(join(op, digits(op).slice(1..).ids(), &basis_of(op)?[1..]))
}

fn drop_unit_indices(op: OpRef<'_>) -> Option<Rewrite> {
    let is_idle =
        |&(index, size): &(Value<'_>, _)| is_unit(size) && (is_disjoint(op) || constant_index(index) == Some(0));
    let (indices, sizes): (Vec<_>, Vec<_>) = digits(op).iter().zip(basis_of(op)?).filter(|each| !is_idle(each)).unzip();
    when(indices.len() < digits(op).len())?;
    Rewrite::to(join(op, indices, &sizes))
}

/// Several digits of one split, in order and with their sizes, are one digit of a coarser split.
fn rejoin_digits(op: OpRef<'_>) -> Option<Rewrite> {
    let (indices, own) = (digits(op), basis_of(op)?);
    let run_at = |start: usize| {
        let (source, from) = (indices.at(start).defined_by::<SplitOp>()?.as_op(), indices.at(start).position());
        let theirs = basis_of(source)?;
        when(
            own[start] == theirs[from]
                || (start == 0 && from == 0)
                || (is_disjoint(op) && from == 0 && theirs[0].is_none()),
        )?;
        let follows = |&step: &usize| {
            source.results().get(from + step).is_some_and(|it| Some(it) == indices.get(start + step))
                && own[start + step] == theirs[from + step]
        };
        Some((start, source, from, 1 + (1..).take_while(follows).count(), theirs)).filter(|run| run.3 > 1)
    };
    let (start, source, from, count, theirs) = (0..indices.len()).find_map(run_at)?;
    let product = |sizes: &[Option<Size<'_>>]| -> Option<AffineValueExpr> {
        let factor = |size: &Option<Size<'_>>| {
            Some(match (*size)? {
                Size::Static(number) => AffineValueExpr::from(number),
                Size::Dynamic(value) => AffineValueExpr::symbol(value.id()),
            })
        };
        sizes.iter().map(factor).reduce(|product, factor| Some(product? * factor?))?
    };
    let own_size = product(&own[start..start + count]).map(AffineValueMap::from);
    let their_size = own_size.as_ref().and(product(&theirs[from..from + count])).map(AffineValueMap::from);
    let (own, theirs) = (Coarser::of(op, &own, start, count), Coarser::of(source, &theirs, from, count));
    let (indices, source, fine) =
        (indices.ids(), source.id(), split(op.operand(0), &basis_of(source)?[from..from + count]));
    Rewrite::by(move |editor, op| {
        let (whole, old) = (editor.op(source)?.operand(0).id(), editor.op(source)?.results().ids());
        let (mut digit, mut shared) = (whole, None);
        if count < old.len() {
            let size = make_size(editor.at(InsertionPoint::Before(source)), their_size.clone())?;
            let mut new = editor.make_all(theirs.with(size).with_types(vec![Type::index(); old.len() - count + 1]))?;
            (digit, shared) = (new[from], size.filter(|_| their_size == own_size));
            new.splice(from..=from, editor.make_all(fine.group(0, digit))?);
            editor.replace_op(source, &new)?;
        }
        let size = if shared.is_some() { shared } else { make_size(editor.at(InsertionPoint::Before(op)), own_size)? };
        let mut indices = editor.op(op)?.operand_group(0).slice(..indices.len()).ids();
        indices.splice(start..start + count, [digit]);
        let new = editor.at(InsertionPoint::Before(op)).make(own.with(size).group(0, indices))?;
        editor.replace_op(op, &[new])
    })
}

/// What stands for `size` in a static basis, and its value if it is no constant.
fn make_size(
    editor: &mut Editor<'_>,
    size: Option<AffineValueMap>,
) -> mlirs_core::Result<Option<(i64, Option<ValueId>)>> {
    let Some(size) = size else { return Ok(None) };
    Ok(Some(match size.map.as_constant() {
        Some(number) => (number, None),
        None => (DYNAMIC, Some(editor.make(draft!(AffineApplyOp, size.operands).with("map", size.map))?)),
    }))
}

/// An op whose basis has a gap, for one size in the place of several.
struct Coarser {
    op: Draft,
    before: Vec<(i64, Option<ValueId>)>,
    after: Vec<(i64, Option<ValueId>)>,
}

impl Coarser {
    fn of(op: OpRef<'_>, sizes: &[Option<Size<'_>>], start: usize, count: usize) -> Self {
        let owned = |sizes: &[Option<Size<'_>>]| {
            let parts = |size: &Size<'_>| match *size {
                Size::Static(number) => (number, None),
                Size::Dynamic(value) => (DYNAMIC, Some(value.id())),
            };
            sizes.iter().flatten().map(parts).collect()
        };
        Self { op: Draft::copy(op), before: owned(&sizes[..start]), after: owned(&sizes[start + count..]) }
    }

    fn with(self, size: Option<(i64, Option<ValueId>)>) -> Draft {
        let (numbers, values): (Vec<_>, Vec<_>) = self.before.into_iter().chain(size).chain(self.after).unzip();
        self.op
            .group(1, Vec::from_iter(values.into_iter().flatten()))
            .with("static_basis", Attribute::i64_array(&numbers))
    }
}
