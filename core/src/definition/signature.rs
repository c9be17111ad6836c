//! The operands, results, attributes, regions and successors that an op declares, and their verification.

use std::cell::Cell;
use std::marker::PhantomData;

use crate::base::{Diagnostic, Name, Result};
use crate::data::Attribute;
use crate::definition::{
    AttributeConstraint, AttributeDefinition, EnumCases, OpDefinition, RegionConstraint, Traits, TypeConstraint,
};
use crate::ir::{OpRef, Operation, ValueRange};

pub(crate) const SEGMENT_SIZES: &str = "operandSegmentSizes";
pub(crate) const RESULT_SIZES: &str = "resultSegmentSizes";

/// How many members a [`Group`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arity {
    /// Exactly one.
    One,
    /// None or one.
    Optional,
    /// Any number.
    Variadic,
}

/// A named run of an op's operands, results, regions or successors.
pub struct Group<C: 'static> {
    name: &'static str,
    arity: Arity,
    /// Many groups share one, and each page of these tables costs time at start-up.
    constraint: &'static C,
}

impl<C> Group<C> {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How many members it has.
    pub fn arity(&self) -> Arity {
        self.arity
    }

    /// What each member must be.
    pub fn constraint(&self) -> &C {
        self.constraint
    }

    #[doc(hidden)]
    pub const fn new(name: &'static str, arity: Arity, constraint: &'static C) -> Self {
        Self { name, arity, constraint }
    }
}

/// Whether an op must have an attribute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// It must be given.
    Required,
    /// It may be missing, and then may read as a default.
    Optional,
    /// If it is not given, its default is stored in the op.
    Defaulted,
}

/// One inherent attribute of a kind of op.
pub struct AttributeDeclaration {
    name: &'static str,
    presence: Presence,
    description: &'static str,
    accepts: fn(&Attribute) -> bool,
    pub(crate) is_native_flag: bool,
    pub(crate) default: Option<fn() -> Attribute>,
    pub(crate) enumeration: Option<&'static AttributeDefinition>,
    number_of_case: fn(&Attribute) -> Option<u32>,
}

impl AttributeDeclaration {
    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether the op must have it.
    pub fn presence(&self) -> Presence {
        self.presence
    }

    /// What it must be, in words.
    pub fn description(&self) -> &'static str {
        self.description
    }

    /// Whether `value` can be this attribute.
    pub fn accepts(&self, value: &Attribute) -> bool {
        (self.accepts)(value)
    }

    /// The enumeration whose cases it holds.
    pub fn enumeration(&self) -> Option<&'static AttributeDefinition> {
        self.enumeration
    }

    #[doc(hidden)]
    pub const fn new<C: AttributeConstraint>(
        name: &'static str,
        presence: Presence,
        default: Option<fn() -> Attribute>,
    ) -> Self {
        Self {
            name,
            presence,
            description: C::DESCRIPTION,
            accepts: |value| C::read(value).is_some(),
            is_native_flag: C::IS_NATIVE_FLAG,
            default,
            enumeration: C::ENUMERATION,
            number_of_case: C::number_of_case,
        }
    }

    pub(crate) fn cases(&self) -> Option<&'static EnumCases> {
        self.enumeration?.cases()
    }

    /// If it is an enumeration: its cases, and the number of the one that `value` holds.
    pub(crate) fn case_in(&self, value: &Attribute) -> Option<(&'static EnumCases, u32)> {
        self.cases().zip((self.number_of_case)(value))
    }

    /// The one word for `value`, if it is such a case.
    pub(crate) fn keyword_for(&self, value: &Attribute) -> Option<&'static str> {
        self.case_in(value).and_then(|(cases, number)| cases.name(number))
    }

    /// The case that `word` names.
    pub(crate) fn case_named(&self, word: &[u8]) -> Option<Attribute> {
        self.enumeration?.case(self.cases()?.parse(word)?)
    }
}

pub(crate) struct Groups<C: 'static> {
    pub(crate) groups: &'static [Group<C>],
    pub(crate) fixed: usize,
    pub(crate) varying: usize,
}

impl<C> Groups<C> {
    const fn new(groups: &'static [Group<C>]) -> Self {
        let (mut fixed, mut index) = (0, 0);
        while index < groups.len() {
            fixed += matches!(groups[index].arity, Arity::One) as usize;
            index += 1;
        }
        Self { groups, fixed, varying: groups.len() - fixed }
    }

    #[inline]
    pub(crate) fn allows(&self, count: usize) -> bool {
        count == self.fixed || (self.varying > 0 && count > self.fixed)
    }

    /// The size of each group that varies, if they share `count` members evenly.
    #[inline]
    pub(crate) fn varying_size(&self, count: usize) -> usize {
        let spare = count.saturating_sub(self.fixed);
        if self.varying > 1 { spare / self.varying } else { spare }
    }

    #[inline]
    fn select<'m>(&self, values: ValueRange<'m>, index: usize) -> ValueRange<'m> {
        let varying_size = self.varying_size(values.len());
        let size = |group: &Group<C>| if group.arity == Arity::One { 1 } else { varying_size };
        let start: usize = if self.varying == 0 { index } else { self.groups[..index].iter().map(size).sum() };
        values.slice(start..start + size(&self.groups[index]))
    }
}

pub(crate) struct Signature {
    pub(crate) operands: Groups<TypeConstraint>,
    pub(crate) results: Groups<TypeConstraint>,
    pub(crate) attributes: &'static [AttributeDeclaration],
    pub(crate) regions: Groups<RegionConstraint>,
    pub(crate) successors: Groups<()>,
}

impl Signature {
    pub(super) const fn new(
        operands: &'static [Group<TypeConstraint>],
        results: &'static [Group<TypeConstraint>],
        attributes: &'static [AttributeDeclaration],
        regions: &'static [Group<RegionConstraint>],
        successors: &'static [Group<()>],
    ) -> Self {
        Self {
            operands: Groups::new(operands),
            results: Groups::new(results),
            attributes,
            regions: Groups::new(regions),
            successors: Groups::new(successors),
        }
    }
}

#[inline]
fn segment_sizes(op: OpRef<'_>) -> &[i32] {
    find_attribute(op, op.definition().segment_sizes_name()).and_then(Attribute::as_i32_array).unwrap_or_default()
}

#[cold]
fn result_sizes(op: OpRef<'_>) -> &[i32] {
    op.attribute(RESULT_SIZES).and_then(Attribute::as_i32_array).unwrap_or_default()
}

#[inline]
pub(crate) fn operand_group(op: OpRef<'_>, index: usize) -> ValueRange<'_> {
    let definition = op.definition();
    if !definition.has_operand_segments() {
        return definition.signature.operands.select(op.operands(), index);
    }
    segment(op.operands(), segment_sizes(op), index)
}

#[inline]
pub(crate) fn result_group(op: OpRef<'_>, index: usize) -> ValueRange<'_> {
    if op.has(Traits::RESULT_SEGMENTS) {
        return segment(op.results(), result_sizes(op), index);
    }
    op.definition().signature.results.select(op.results(), index)
}

#[inline]
fn segment<'m>(values: ValueRange<'m>, sizes: &[i32], index: usize) -> ValueRange<'m> {
    let mut sizes = sizes.iter().map(|&size| usize::try_from(size).unwrap_or(0));
    let start: usize = sizes.by_ref().take(index).sum();
    values.slice(start..start + sizes.next().unwrap_or(0))
}

#[inline]
pub(crate) fn find_attribute(op: OpRef<'_>, name: Name) -> Option<&Attribute> {
    op.attributes().into_iter().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

impl<'m> OpRef<'m> {
    /// The `position`th attribute that the op declares, or its default.
    #[doc(hidden)]
    #[inline]
    pub fn declared_attribute(self, position: usize) -> Option<&'m Attribute> {
        let definition = self.definition();
        find_attribute(self, definition.attribute_names()[position]).or_else(|| definition.default_at(position))
    }
}

thread_local! {
    /// The address of the op whose own rules this thread is checking.
    static IN_HAND: Cell<usize> = const { Cell::new(0) };
}

/// While it lives, its op is known to be well formed. Nearly every rule starts with a cast, which then costs nothing.
pub(crate) struct WellFormed<'m>(PhantomData<OpRef<'m>>);

impl<'m> WellFormed<'m> {
    #[inline]
    pub(crate) fn vouch_for(op: OpRef<'m>) -> Self {
        IN_HAND.set(std::ptr::from_ref(op.data()).addr());
        Self(PhantomData)
    }
}

impl Drop for WellFormed<'_> {
    #[inline]
    fn drop(&mut self) {
        IN_HAND.set(0);
    }
}

/// Whether the accessors of a typed view can be called.
#[inline]
pub(crate) fn is_well_formed(op: OpRef<'_>) -> bool {
    op.module.is_verified()
        || IN_HAND.get() == std::ptr::from_ref(op.data()).addr()
        || (verify_counts(op).is_ok() && verify_segments(op).is_ok() && verify_attributes(op).is_ok())
}

#[cold]
pub(crate) fn cast_error(op: OpRef<'_>, wanted: &OpDefinition) -> Diagnostic {
    let fault = verify_counts(op).and_then(|()| verify_segments(op)).and_then(|()| verify_attributes(op)).err();
    let fault = fault.filter(|_| op.definition() == wanted);
    fault.unwrap_or_else(|| op.emit_op_error(format_args!("is not a '{}'", wanted.name())))
}

/// `description` is that of the constraint that it fails; without one, it is missing.
#[cold]
pub(crate) fn unfit_attribute(name: &str, description: Option<&str>) -> Diagnostic {
    match description {
        Some(description) => {
            Diagnostic::error(format_args!("attribute '{name}' failed to satisfy constraint: {description}"))
        }
        None => Diagnostic::error(format_args!("requires attribute '{name}'")),
    }
}

#[inline]
pub(crate) fn verify_counts(op: OpRef<'_>) -> Result<()> {
    let (signature, data) = (&op.definition().signature, op.data());
    let fit = signature.regions.allows(data.regions.len as usize)
        && signature.results.allows(data.results.len as usize)
        && signature.successors.allows(data.successors.len as usize)
        && signature.operands.allows(data.operands.len as usize);
    if fit { Ok(()) } else { Err(op.emit_op_error(describe_wrong_count(op, signature))) }
}

#[cold]
fn describe_wrong_count(op: OpRef<'_>, signature: &Signature) -> String {
    let plain = |noun: &str, fixed: usize, varying: usize| match (fixed, varying) {
        (0, 0) => format!("requires zero {noun}s"),
        (1, 0) => format!("requires one {noun}"),
        (_, 0) => format!("expected {fixed} {noun}s"),
        _ => format!("expected {fixed} or more {noun}s"),
    };
    let Signature { regions, results, successors, operands, .. } = signature;
    if !regions.allows(op.regions().len()) {
        return plain("region", regions.fixed, regions.varying);
    }
    if !results.allows(op.results().len()) {
        return plain("result", results.fixed, results.varying);
    }
    let found = op.successors().len();
    if !successors.allows(found) {
        return match (successors.fixed, successors.varying) {
            (1, 0) => format!("requires 1 successor but found {found}"),
            (fixed, 0) => format!("requires {fixed} successors but found {found}"),
            (fixed, _) => format!("requires at least {fixed} successors but found {found}"),
        };
    }
    match (operands.fixed, operands.varying) {
        (0, 0) => "requires zero operands".into(),
        (1, 0) => "requires a single operand".into(),
        (fixed, varying) => format!("{}, but found {}", plain("operand", fixed, varying), op.operands().len()),
    }
}

#[inline]
pub(crate) fn verify_segments(op: OpRef<'_>) -> Result<()> {
    let definition = op.definition();
    if definition.has_operand_segments() {
        verify_segment_sizes(op, "operand", segment_sizes(op), definition.operands(), op.operands().len())?;
    }
    if definition.has(Traits::RESULT_SEGMENTS) {
        verify_segment_sizes(op, "result", result_sizes(op), definition.results(), op.results().len())?;
    }
    Ok(())
}

fn verify_segment_sizes(
    op: OpRef<'_>,
    noun: &str,
    sizes: &[i32],
    groups: &[Group<TypeConstraint>],
    count: usize,
) -> Result<()> {
    if sizes.len() != groups.len() {
        let (wanted, found) = (groups.len(), sizes.len());
        return Err(op.emit_op_error(format_args!(
            "'{noun}SegmentSizes' attribute for specifying {noun} segments must have {wanted} elements, but got {found}"
        )));
    }
    if sizes.iter().any(|&size| size < 0) {
        return Err(op.emit_op_error(format_args!("'{noun}SegmentSizes' attribute cannot have negative elements")));
    }
    let total: usize = sizes.iter().map(|&size| size as usize).sum();
    if count != total {
        return Err(op.emit_op_error(format_args!(
            "{noun} count ({count}) does not match with the total size ({total}) specified in attribute \
             '{noun}SegmentSizes'"
        )));
    }
    match groups.iter().zip(sizes).find(|&(group, &size)| group.arity == Arity::One && size != 1) {
        Some((group, size)) => {
            Err(op.emit_op_error(format_args!("{noun} group '{}' requires 1 element, but found {size}", group.name)))
        }
        None => Ok(()),
    }
}

#[inline]
pub(crate) fn verify_attributes(op: OpRef<'_>) -> Result<()> {
    let definition = op.definition();
    if definition.attributes().is_empty() {
        return Ok(());
    }
    let declared = || definition.attributes().iter().zip(definition.attribute_names());
    for (declaration, &name) in declared() {
        let required = declaration.presence == Presence::Required;
        if !find_attribute(op, name).map_or(!required, declaration.accepts) {
            // MLIR looks for the missing ones first, and in the order of their names.
            let missing = declared()
                .filter(|&(each, &name)| each.presence == Presence::Required && find_attribute(op, name).is_none());
            let error = match missing.map(|(each, _)| each.name).min() {
                Some(name) => unfit_attribute(name, None),
                None => unfit_attribute(declaration.name, Some(declaration.description)),
            };
            return Err(op.emit_op_error(error.message()));
        }
    }
    Ok(())
}

#[inline]
pub(crate) fn verify_types(op: OpRef<'_>) -> Result<()> {
    let Signature { operands, results, .. } = &op.definition().signature;
    if !plainly_fit(operands, op.operands()) {
        verify_group_types(op, "operand", operands, op.operands(), operand_group)?;
    }
    if !plainly_fit(results, op.results()) {
        verify_group_types(op, "result", results, op.results(), result_group)?;
    }
    Ok(())
}

/// Whether each of `values` has a group of its own, or they end in one variadic group, and all are accepted.
#[inline(always)]
fn plainly_fit(groups: &Groups<TypeConstraint>, values: ValueRange<'_>) -> bool {
    let Some(last) = groups.groups.last() else { return true };
    let fits = |(index, ty)| groups.groups.get(index).unwrap_or(last).constraint.accepts(ty);
    groups.varying == usize::from(last.arity == Arity::Variadic) && values.types().enumerate().all(fits)
}

fn verify_group_types<'m>(
    op: OpRef<'m>,
    noun: &str,
    groups: &Groups<TypeConstraint>,
    all: ValueRange<'m>,
    select: fn(OpRef<'m>, usize) -> ValueRange<'m>,
) -> Result<()> {
    let mut position = 0;
    for (index, group) in groups.groups.iter().enumerate() {
        let values = if groups.varying == 0 { all.slice(index..=index) } else { select(op, index) };
        if group.arity == Arity::Optional && values.len() > 1 {
            let found = values.len();
            return Err(op.emit_op_error(format_args!(
                "{noun} group starting at #{position} requires 0 or 1 element, but found {found}"
            )));
        }
        let widening = group.constraint.widening;
        let later = widening.filter(|&(first, _)| first.is_some_and(|release| op.has_rules_since(release)));
        let constraint = later.map_or(group.constraint, |(_, wider)| wider);
        let is_own = |ty| matches!(widening, Some((None, wider)) if wider.accepts(ty) && op.has_own_rules());
        for ty in values.types() {
            if !constraint.accepts(ty) && !is_own(ty) {
                let prefix = if group.arity == Arity::Variadic { "variadic of " } else { "" };
                let description = constraint.description();
                return Err(
                    op.emit_op_error(format_args!("{noun} #{position} must be {prefix}{description}, but got '{ty}'"))
                );
            }
            position += 1;
        }
    }
    Ok(())
}

pub(crate) fn verify_region_constraints(op: OpRef<'_>) -> Result<()> {
    let groups = op.definition().regions();
    // Only the last group can be variadic.
    let of_each_region = groups.iter().chain(groups.last().into_iter().cycle());
    for (index, (region, group)) in op.regions().zip(of_each_region).enumerate() {
        if let Some(wanted) = group.constraint.unmet_by(region) {
            let name = group.name;
            return Err(
                op.emit_op_error(format_args!("region #{index} ('{name}') failed to verify constraint: {wanted}"))
            );
        }
    }
    Ok(())
}
