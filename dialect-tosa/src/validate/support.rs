//! Checks an op's element types against the table of what each profile and extension supports.

use std::fmt::Display;
use std::sync::LazyLock;

use hashbrown::HashMap;
use mlirs_core::numeric::FloatKind;
use mlirs_core::{Op, OpRef, Operation, Result, Type, ensure};
use mlirs_dialect_std::tensor::CastOp;
use smallvec::SmallVec;

use super::support_table::{Column, Element, FAMILIES, Family, Row, WITH_SCALES};
use super::target;
use crate::attributes::joined;
use crate::ops::integer_sum;
use crate::{
    ApplyScaleOp, ConcatOp, ConstOp, CustomOp, DIALECT, Extension, IfOp, MxInt8Type, Profile, RescaleOp, ResizeMode,
    ResizeOp, RoundingMode, ShapeType, SpecificationVersion, TargetEnv, VariableOp, WhileOp,
};

/// The element type for each letter of a family's columns, where there is one.
type Letters = [Option<Element>; 4];

static BY_NAME: LazyLock<HashMap<&str, &Family>> =
    LazyLock::new(|| FAMILIES.iter().flat_map(|family| family.ops.iter().map(move |op| (op.name(), family))).collect());

/// What the table says about one op.
pub(super) struct Support<'m> {
    op: OpRef<'m>,
    family: &'static Family,
    profile_row: Option<&'static Row<Profile>>,
    extension_row: Option<&'static Row<Extension>>,
}

impl<'m> Support<'m> {
    /// `None` for an op that every target has.
    pub(super) fn of(op: OpRef<'m>) -> Option<Self> {
        let scaled = WITH_SCALES.iter().find(|family| op.results().len() == 2 && family.ops.contains(&op.definition()));
        let family = scaled.or_else(|| BY_NAME.get(op.name()).copied())?;
        let letters = bind(&columns(op, family));
        let (profile_row, extension_row) = (find(family.profiles, letters), find(family.extensions, letters));
        Some(Self { op, family, profile_row, extension_row })
    }

    /// What `op` would need if it were a constant of `element`.
    fn of_constant(op: OpRef<'m>, element: Type) -> Self {
        let (family, letters) = (BY_NAME[ConstOp::DEFINITION.name()], bind(&[(0, element)]));
        Self {
            op,
            family,
            profile_row: find(family.profiles, letters),
            extension_row: find(family.extensions, letters),
        }
    }

    pub(super) fn check_profile(&self, target: &TargetEnv) -> Result<()> {
        let Some(row) = self.profile_row else { return Ok(()) };
        self.require(has_any(target, row.needs), "any of ", row.needs)
    }

    pub(super) fn check_extensions(&self, target: &TargetEnv) -> Result<()> {
        let (op, Some(row)) = (self.op, self.extension_row) else { return Ok(()) };
        self.require(row.needs.iter().all(|needed| target.extensions().contains(needed)), "all of ", row.needs)?;
        if row.types.is_empty() {
            return Ok(());
        }
        for profiles in row.needs.iter().map(|&extension| extended_profiles(extension)) {
            let is_met = has_any(target, profiles);
            ensure!(op, is_met, "illegal: requires [{}] to work with but not enabled in target", joined(profiles));
        }
        ensure!(
            op,
            target.specification_version() >= row.since,
            "illegal: the target specification version ({}) is not backwards compatible with the op compliance \
             specification version ({})",
            target::number(target.specification_version()),
            target::number(row.since)
        );
        Ok(())
    }

    /// Some profile or extension has these types, whether or not the target does.
    pub(super) fn check_combination(&self) -> Result<()> {
        let Self { op, family, profile_row, extension_row } = *self;
        let is_listed = profile_row.is_some_and(|row| !row.types.is_empty()) || extension_row.is_some();
        if is_listed || family.columns.is_empty() {
            return Ok(());
        }
        let columns = columns(op, family);
        let rows = family.profiles.iter().map(|row| row.types).chain(family.extensions.iter().map(|row| row.types));
        let candidates = rows.filter(|types| !types.is_empty()).map(|types| closest(types, &columns));
        let differences = |candidate: &Vec<Element>| {
            candidate.iter().zip(&columns).filter(|&(&element, &(_, ty))| element_of(ty) != Some(element)).count()
        };
        let meant: Vec<_> = candidates.min_by_key(differences).into_iter().flatten().map(spelling).collect();
        let shown = |&(_, ty): &(usize, Type)| element_of(ty).map_or_else(|| ty.to_string(), |it| spelling(it).into());
        Err(op.emit_op_error(format_args!(
            "illegal: operation operand/result data types did not align with any profile or extension, got ({}), did \
             you mean ({})? Otherwise, please refer to the 'supported data types' for '{}' in the specification.",
            columns.iter().map(shown).collect::<Vec<_>>().join(","),
            meant.join(","),
            op.name()
        )))
    }

    fn require(&self, is_met: bool, quantifier: &str, needs: &[impl Display]) -> Result<()> {
        let quantifier = if needs.len() > 1 { quantifier } else { "" };
        ensure!(self.op, is_met, "illegal: requires {quantifier}[{}] but not enabled in target", joined(needs));
        Ok(())
    }
}

/// Every operand and result has an element type that TOSA knows.
pub(super) fn check_elements(op: OpRef<'_>, is_strict: bool) -> Result<()> {
    // TOSA states signedness in the attributes of a rescale, but converters also state it in the types.
    let allows_unsigned = !is_strict && op.is::<RescaleOp>();
    let mut types = op.operands().types().chain(op.results().types());
    types.try_for_each(|ty| check_element(op, ty.element_type(), allows_unsigned))
}

/// The target has tensors of `element`, which it does if it has such constants.
pub(super) fn check_held(op: OpRef<'_>, element: Type, target: &TargetEnv) -> Result<()> {
    check_element(op, element, false)?;
    let support = Support::of_constant(op, element);
    support.check_profile(target)?;
    support.check_extensions(target)
}

/// Which of its rows a `tosa.resize` of integers takes depends on its mode.
pub(super) fn check_resize_mode(op: OpRef<'_>) -> Result<()> {
    let Some(mode) = op.cast().map(ResizeOp::mode) else { return Ok(()) };
    let [input, output] = [op.operand(0), op.result_at(0)].map(|value| value.ty().element_type());
    let wanted = if mode == ResizeMode::Bilinear { integer_sum(input).unwrap_or(input) } else { input };
    ensure!(op, output == wanted, "illegal: in mode {mode}, elements of '{input}' give '{wanted}', not '{output}'");
    Ok(())
}

/// The tensors that a branch, a loop or a custom op passes on have types that the target can hold.
pub(super) fn check_lists(op: OpRef<'_>, target: &TargetEnv) -> Result<()> {
    if !op.is::<IfOp>() && !op.is::<WhileOp>() && !op.is::<CustomOp>() {
        return Ok(());
    }
    for ty in op.operands().types().chain(op.results().types()).map(Type::element_type) {
        if op.is::<CustomOp>() {
            // A backend may give its own op types that its profiles lack, but none that the specification does.
            let extension_row = Support::of_constant(op, ty).extension_row;
            let is_new = extension_row.is_some_and(|row| matches!(row.needs, [Extension::Int64 | Extension::Mxfp]));
            let exists = !is_new || target.specification_version() > SpecificationVersion::V1_0;
            ensure!(op, exists, "illegal: TOSA 1.0 has no element type '{ty}'");
        } else {
            check_held(op, ty, target)?;
        }
    }
    Ok(())
}

/// Whatever works on tensors is an operator of the specification, or else a function, a call, a constant or a change of
/// what is known of a shape.
pub(super) fn check_is_operator(op: OpRef<'_>) -> Result<()> {
    let dialect = op.definition().dialect_name();
    let is_operator = dialect == DIALECT.name() && !op.is::<ApplyScaleOp>();
    if is_operator || dialect == "func" || op.definition().is_constant() || op.is::<CastOp>() {
        return Ok(());
    }
    let has_tensors = op.operands().types().chain(op.results().types()).any(Type::is_tensor);
    ensure!(op, !has_tensors && !op.is::<ApplyScaleOp>(), "illegal: it is not an operator of the TOSA specification");
    Ok(())
}

/// The target has the way in which a `tosa.rescale` rounds.
pub(super) fn check_rounding(op: OpRef<'_>, target: &TargetEnv) -> Result<()> {
    let Some(mode) = op.cast().map(RescaleOp::rounding_mode) else { return Ok(()) };
    let needed = match mode {
        RoundingMode::SingleRound => return Ok(()),
        RoundingMode::DoubleRound => Extension::DoubleRound,
        RoundingMode::InexactRound => Extension::InexactRound,
    };
    let is_met = target.extensions().contains(&needed);
    ensure!(op, is_met, "failed attribute check: rounding_mode = {mode} requires extension [{needed}]");
    Ok(())
}

fn check_element(op: OpRef<'_>, ty: Type, allows_unsigned: bool) -> Result<()> {
    let is_legal = match element_of(ty) {
        Some(Element::I8 | Element::I16 | Element::I32) if ty.is_unsigned_integer() => allows_unsigned,
        Some(_) => !ty.is_integer() || ty.is_signless_integer(),
        None => ty.is::<ShapeType>(),
    };
    ensure!(op, is_legal, "is not profile-aligned: element type '{ty}' is not legal");
    Ok(())
}

fn has_any(target: &TargetEnv, profiles: &[Profile]) -> bool {
    profiles.iter().any(|profile| target.profiles().contains(profile))
}

/// An extension adds to one of these profiles, and is of no use without.
fn extended_profiles(extension: Extension) -> &'static [Profile] {
    match extension {
        Extension::Int4 | Extension::Int16 | Extension::DoubleRound | Extension::InexactRound => &[Profile::Int],
        Extension::Bf16 | Extension::Fp8E4M3 | Extension::Fp8E5M2 | Extension::Fft => &[Profile::Fp],
        Extension::Mxfp | Extension::MxfpConv => &[Profile::Fp],
        _ => &[Profile::Fp, Profile::Int],
    }
}

/// The element type in each column that counts, after the index of that column's letter.
fn columns(op: OpRef<'_>, family: &Family) -> SmallVec<[(usize, Type); 8]> {
    let operands = if op.is::<ConcatOp>() { op.operands().slice(..1) } else { op.operands() };
    let attribute = if op.is::<VariableOp>() { "type" } else { "acc_type" };
    let is_declared = op.definition().attributes().iter().any(|declared| declared.name() == attribute);
    let stated = op.attribute(attribute).filter(|_| is_declared).and_then(|stated| stated.as_type());
    let (operands, results) = (operands.types().map(Type::element_type), op.results().types().map(Type::element_type));
    let types = operands.chain(stated).chain(results).filter(|ty| !ty.is::<ShapeType>());
    let counted = family.columns.iter().zip(types).filter(|&(&column, _)| column != Column::Any);
    counted.map(|(&column, ty)| (column as usize, ty)).collect()
}

/// `None` if the columns of one letter differ, or one has a type that is in no row.
fn bind(columns: &[(usize, Type)]) -> Option<Letters> {
    let mut letters = Letters::default();
    for &(letter, ty) in columns {
        let element = element_of(ty)?;
        if *letters[letter].get_or_insert(element) != element {
            return None;
        }
    }
    Some(letters)
}

fn find<Need>(rows: &'static [Row<Need>], letters: Option<Letters>) -> Option<&'static Row<Need>> {
    let allows = |(letter, choices): (usize, &&[Element])| {
        letters.and_then(|letters| letters[letter]).is_some_and(|element| choices.contains(&element))
    };
    rows.iter().find(|row| row.types.iter().enumerate().all(allows))
}

/// The first combination of a row that differs from `columns` in the fewest places.
fn closest(types: &[&[Element]], columns: &[(usize, Type)]) -> Vec<Element> {
    let choose = |letter: usize| {
        let differences = |choice: &Element| {
            columns.iter().filter(|&&(other, ty)| other == letter && element_of(ty) != Some(*choice)).count()
        };
        types[letter].iter().copied().min_by_key(differences)
    };
    columns.iter().filter_map(|&(letter, _)| choose(letter)).collect()
}

/// Signedness plays no part in the table.
fn element_of(ty: Type) -> Option<Element> {
    Some(match (ty.float_kind(), ty.bit_width()) {
        (Some(FloatKind::F16), _) => Element::F16,
        (Some(FloatKind::F32), _) => Element::F32,
        (Some(FloatKind::BF16), _) => Element::BF16,
        (Some(FloatKind::F8E4M3FN), _) => Element::E4M3,
        (Some(FloatKind::F8E5M2), _) => Element::E5M2,
        (Some(FloatKind::F8E8M0FNU), _) => Element::E8M0,
        (Some(FloatKind::F6E2M3FN), _) => Element::E2M3,
        (Some(FloatKind::F6E3M2FN), _) => Element::E3M2,
        (Some(FloatKind::F4E2M1FN), _) => Element::E2M1,
        (None, Some(1)) => Element::Bool,
        (None, Some(4)) => Element::I4,
        (None, Some(8)) => Element::I8,
        (None, Some(16)) => Element::I16,
        (None, Some(32)) => Element::I32,
        (None, Some(48)) => Element::I48,
        (None, Some(64)) => Element::I64,
        _ => return ty.is::<MxInt8Type>().then_some(Element::MxInt8),
    })
}

fn spelling(element: Element) -> &'static str {
    match element {
        Element::Bool => "i1",
        Element::I4 => "i4",
        Element::I8 => "i8",
        Element::I16 => "i16",
        Element::I32 => "i32",
        Element::I48 => "i48",
        Element::I64 => "i64",
        Element::F16 => "f16",
        Element::F32 => "f32",
        Element::BF16 => "bf16",
        Element::E4M3 => "fp8e4m3",
        Element::E5M2 => "fp8e5m2",
        Element::E8M0 => "fp8e8m0",
        Element::E2M3 => "fp6e2m3",
        Element::E3M2 => "fp6e3m2",
        Element::E2M1 => "fp4e2m1",
        Element::MxInt8 => "mxint8",
    }
}
