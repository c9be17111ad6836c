//! From 64 bits to 32.

use hashbrown::{HashMap, HashSet};
use mlirs_core::definition::PassOptions;
use mlirs_core::numeric::{FloatKind, Rounding, Width};
use mlirs_core::rewrite::{Conversion, Converted, Converter, TypeConverter, elementwise};
use mlirs_core::{Attribute, OpId, OpRef, Operation, Pass, PassDefinition, Region, Result, Traits, Type, Value, draft};

use super::{is_among, is_tosa, only_moves};
use crate::simplify::axis_of;
use crate::{CastOp, ClampOp, ConstOp};

pub(crate) static NARROW_INTEGERS: PassDefinition =
    PassDefinition::new("tosa-narrow-i64-to-i32", "Use i32 in the place of i64", |options| {
        create(options, Type::i64())
    })
    .titled("TosaNarrowI64ToI32Pass")
    .on("func.func");

pub(crate) static NARROW_FLOATS: PassDefinition =
    PassDefinition::new("tosa-narrow-f64-to-f32", "Use f32 in the place of f64", |options| {
        create(options, Type::f64())
    })
    .titled("TosaNarrowF64ToF32Pass")
    .on("func.func");

fn create(options: &mut PassOptions, wide: Type) -> Result<Box<dyn Pass>> {
    let may_lose = options.flag("aggressive-rewrite")?.unwrap_or(false);
    let converts_signature = options.flag("convert-function-boundaries")?.unwrap_or(false);
    Ok(Box::new(narrowing(wide, may_lose, move |op| is_tosa(op) || (converts_signature && is_boundary(op)))))
}

pub(super) fn is_boundary(op: OpRef<'_>) -> bool {
    op.has(Traits::FUNCTION) || op.name() == "func.return"
}

fn narrow_of(wide: Type) -> Type {
    if wide.is_float() { Type::f32() } else { Type::i32() }
}

/// Converts the ops that `is_chosen`, with casts where they meet others. It fails for one that `may_lose` does not allow.
pub(super) fn narrowing(
    wide: Type,
    may_lose: bool,
    is_chosen: impl Fn(OpRef<'_>) -> bool + Send + Sync + 'static,
) -> Conversion {
    let types = TypeConverter::default()
        .rule(move |ty| (ty.is_tensor() && ty.element_type() == wide).then(|| ty.with_element_type(narrow_of(wide))))
        .cast_with(|editor, value, ty| editor.make(draft!(CastOp, value).typed(ty)).map(Some));
    Conversion::to(move |op, types| !is_chosen(op) || !types.changes(op))
        .types(types)
        .without_folding()
        .on_any(move |converter, op| narrow(converter, op, wide, may_lose))
        .complete()
}

fn narrow(converter: &mut Converter<'_, '_>, id: OpId, wide: Type, may_lose: bool) -> Result<Converted> {
    let op = converter.op(id)?;
    if !may_lose && is_tosa(op) && !keeps_values(op, wide) {
        return Ok(Converted::Refused("32 bits may not hold its values; aggressive-rewrite allows that"));
    }
    let numbers = ["values", "min_val", "max_val"].map(|name| Some((name, narrowed(op.attribute(name)?, wide, true)?)));
    if op.is::<ConstOp>() && numbers[0].is_none() {
        return Ok(Converted::Refused("its elements are not there to convert"));
    }
    numbers.into_iter().flatten().try_for_each(|(name, value)| converter.set_attribute(id, name, value))?;
    converter.retype(id)
}

/// The nearest numbers of 32 bits. `None` if one of them differs and `may_lose` is not set.
fn narrowed(value: &Attribute, wide: Type, may_lose: bool) -> Option<Attribute> {
    let ty = value.ty().filter(|ty| ty.element_type() == wide)?.with_element_type(narrow_of(wide));
    elementwise(ty, [value], |[number]| match number.as_float() {
        Some(number) if may_lose => number.convert(FloatKind::F32, Rounding::NearestEven).map(Attribute::from_float),
        Some(number) => number.convert_exactly(FloatKind::F32).map(Attribute::from_float),
        None if may_lose => Some(Attribute::integer(Type::i32(), Width(32).saturate_signed(number.as_integer()?))),
        None => Some(Attribute::integer(Type::i32(), Width(32).fit_signed(number.as_integer()?)?)),
    })
}

/// Whether it gives the same in 32 bits, if its operands fit them.
fn keeps_values(op: OpRef<'_>, wide: Type) -> bool {
    let fits = |name| op.attribute(name).is_some_and(|value| narrowed(value, wide, false).is_some());
    if op.is::<ConstOp>() {
        fits("values")
    } else if op.is::<ClampOp>() {
        fits("min_val") && fits("max_val")
    } else if is_among(op, "argmax argmin") {
        let size = op.operand(0).ty().shape().zip(axis_of(op)).and_then(|(shape, axis)| shape.get(axis));
        size.is_some_and(|&size| (0..i64::from(i32::MAX)).contains(&size))
    } else if op.is::<CastOp>() {
        let (from, to) = (op.operand(0).ty().element_type(), op.result_at(0).ty().element_type());
        let is_unsigned = op.attribute("input_unsigned").and_then(Attribute::as_bool) == Some(true);
        let is_short = from.is_float() == wide.is_float() && from.bit_width() < Some(32);
        is_short || (!is_unsigned && (to != wide || from == narrow_of(wide)))
    } else {
        only_moves(op) || is_among(op, "equal greater greater_equal maximum minimum reduce_max reduce_min")
    }
}

/// The ops on `wide` values that come only from constants, positions and narrower values, and go nowhere else.
pub(super) fn exactly_narrowable(root: OpRef<'_>, wide: Type) -> HashSet<OpId> {
    let is_wide = |value: &Value<'_>| value.ty().element_type() == wide;
    let (mut neighbours, mut unsure): (HashMap<OpId, Vec<OpId>>, _) = (HashMap::new(), Vec::new());
    for op in root.walk() {
        let owner =
            |value: Value<'_>| value.defining_op().or_else(|| Some(value.parent_region()?.parent_op())).map(OpRef::id);
        let mut linked: Vec<_> = op.operands().iter().filter(is_wide).filter_map(owner).collect();
        linked.extend(op.parent_op().filter(|_| op.has(Traits::TERMINATOR) && !linked.is_empty()).map(OpRef::id));
        if linked.is_empty()
            && !op.results().iter().chain(op.regions().flat_map(Region::arguments)).any(|it| is_wide(&it))
        {
            continue;
        }
        linked.iter().for_each(|&other| neighbours.entry(other).or_default().push(op.id()));
        neighbours.entry(op.id()).or_default().extend(linked);
        unsure.extend((!is_tosa(op) || !keeps_values(op, wide)).then_some(op.id()));
    }
    while let Some(op) = unsure.pop() {
        unsure.extend(neighbours.remove(&op).unwrap_or_default());
    }
    neighbours.into_keys().collect()
}
