//! Choosing the steps by which a form prints one op, and finding out whether they say all of it. Finding that out only
//! after a region had been printed would take exponential time.

use smallvec::SmallVec;

use crate::base::characters::is_word;
use crate::data::{Attribute, DYNAMIC, NamedAttribute, Type};
use crate::definition::constraints::UnitProp;
use crate::definition::signature::{RESULT_SIZES, SEGMENT_SIZES, find_attribute, operand_group, result_group};
use crate::definition::syntax::form::{Form, Implied, Piece, Step, Values};
use crate::definition::syntax::grammar::Leaf;
use crate::definition::syntax::spelling::Spelling;
use crate::definition::{Arity, AttributeConstraint, AttributeDeclaration, OpDefinition, Traits, Types};
use crate::interfaces::function::{self, ARGUMENT_ATTRIBUTES, FUNCTION_TYPE, RESULT_ATTRIBUTES};
use crate::ir::{OpRef, Operation, Region, ValueRange};

/// The parts that the steps so far have a place for, each kind as a set of positions.
#[derive(Clone, Copy, Default)]
struct Placed {
    operands: u32,
    types: u32,
    attributes: u64,
    has_dictionary: bool,
    regions: u64,
    /// How many arguments of the next region have been named.
    arguments: usize,
}

/// How one op is printed.
pub(super) struct Plan<'f, 'm> {
    form: &'f Form,
    pub(super) op: OpRef<'m>,
    pub(super) definition: &'static OpDefinition,
    pub(super) steps: SmallVec<[&'f Step; 24]>,
    placed: Placed,
}

impl<'f, 'm> Plan<'f, 'm> {
    #[inline(always)]
    pub(super) fn new(form: &'f Form, op: OpRef<'m>) -> Self {
        Self { form, op, definition: op.definition(), steps: SmallVec::new(), placed: Placed::default() }
    }

    /// Returns whether the form can express the op.
    #[inline]
    pub(super) fn choose(&mut self) -> bool {
        self.follow(&self.form.steps) && self.has_all_values() && self.has_all_attributes() && self.has_all_regions()
    }

    fn follow(&mut self, steps: &'f [Step]) -> bool {
        for step in steps {
            match step {
                Step::Text(_) => self.steps.push(step),
                Step::Piece(piece) if self.place(*piece) => self.steps.push(step),
                Step::Choice { alternatives, otherwise } if self.pick(alternatives, otherwise.as_deref()) => {}
                _ => return false,
            }
        }
        true
    }

    fn pick(&mut self, alternatives: &'f [Vec<Step>], otherwise: Option<&'f [Step]>) -> bool {
        for alternative in alternatives {
            if otherwise.is_some() && !self.says_anything(alternative) {
                continue;
            }
            let before = (self.steps.len(), self.placed);
            if self.follow(alternative) {
                return true;
            }
            self.steps.truncate(before.0);
            self.placed = before.1;
        }
        otherwise.is_some_and(|steps| steps.is_empty() || self.follow(steps))
    }

    fn says_anything(&self, steps: &[Step]) -> bool {
        steps.iter().any(|step| match *step {
            Step::Text(_) => false,
            Step::Choice { ref alternatives, .. } => alternatives.iter().any(|steps| self.says_anything(steps)),
            Step::Piece(Piece::Attribute(position, _) | Piece::WithOperands { attribute: position, .. }) => {
                self.attribute(position).is_some_and(|value| !self.is_default(position.into(), value))
            }
            Step::Piece(Piece::Operands(values, _)) => !self.values(values).is_empty(),
            Step::Piece(Piece::Arguments { group, .. } | Piece::Result(group, _)) => {
                !self.group(group.into()).is_empty()
            }
            Step::Piece(Piece::Type(values) | Piece::Types(values, _)) => {
                !self.form.groups(values).all(|group| self.has_implied_types(group))
            }
            Step::Piece(Piece::Region { position, .. }) => !self.op.region_at(position.into()).is_empty(),
            Step::Piece(Piece::Dictionary(_)) => false,
            Step::Piece(Piece::FunctionType | Piece::Successor(_) | Piece::Signature) => true,
        })
    }

    /// Notes what `piece` prints, and returns whether that would be read back the same.
    #[inline(always)]
    fn place(&mut self, piece: Piece) -> bool {
        match piece {
            Piece::Operands(values, leaf) => {
                self.placed.operands |= self.form.set_of(values);
                let count = self.values(values).len();
                leaf == Leaf::OperandList || count == 1 || (leaf == Leaf::SomeOperands && count > 1)
            }
            Piece::Type(values) => {
                self.placed.types |= self.form.set_of(values);
                self.have_one_type(values)
            }
            Piece::Types(values, leaf) => {
                self.placed.types |= self.form.set_of(values);
                leaf == Leaf::ArrowTypes || !self.values(values).is_empty()
            }
            Piece::Result(group, ty) => {
                self.placed.types |= 1 << group;
                self.group(group.into()).types().eq([ty])
            }
            Piece::FunctionType => {
                self.placed.types = u32::MAX;
                true
            }
            Piece::Attribute(position, spelling) => {
                self.placed.attributes |= 1 << position;
                self.attribute(position).is_some_and(|value| self.can_spell(value, self.declared(position), spelling))
            }
            Piece::WithOperands { attribute, group, leaf } => {
                self.placed.attributes |= 1 << attribute;
                self.placed.operands |= 1 << group;
                self.attribute(attribute).and_then(|value| operand_count(value, leaf))
                    == Some(self.group(group.into()).len())
            }
            Piece::Dictionary(_) => {
                self.placed.has_dictionary = true;
                true
            }
            Piece::Successor(_) => true,
            Piece::Region { position, .. } => {
                self.placed.regions |= 1 << position;
                let named = std::mem::take(&mut self.placed.arguments);
                named == 0 || named == self.op.region_at(position.into()).arguments().len()
            }
            Piece::Arguments { group, region, leaf } => self.place_arguments(group, region, leaf),
            Piece::Signature => {
                let names = [FUNCTION_TYPE, ARGUMENT_ATTRIBUTES, RESULT_ATTRIBUTES];
                for (position, declared) in self.definition.attributes().iter().enumerate() {
                    self.placed.attributes |= u64::from(names.contains(&declared.name())) << position;
                }
                function::ty(self.op).is_some()
            }
        }
    }

    fn place_arguments(&mut self, group: u8, region: u8, leaf: Leaf) -> bool {
        let (values, first) = (self.group(group.into()), self.placed.arguments);
        self.placed.arguments += values.len();
        self.placed.operands |= u32::from(leaf == Leaf::Assignments) << group;
        let arguments = self.op.region_at(region.into()).arguments().slice(first..self.placed.arguments);
        arguments.types().eq(values.types()) && (leaf != Leaf::UntypedArgument || values.len() == 1)
    }

    #[inline]
    fn have_one_type(&self, values: Values) -> bool {
        let (operands, results) = match values {
            Values::All => (self.op.operands(), self.op.results()),
            _ => (self.values(values), self.op.results().slice(..0)),
        };
        let Some(first) = operands.first().or(results.first()) else { return false };
        // One type is read as one result for each group.
        let is_counted = self.definition.signature.results.varying == 0
            || self.form.groups(values).all(|group| group < self.form.operand_groups || self.group(group).len() == 1);
        let ty = first.ty();
        is_counted && operands.types().all(|each| each == ty) && results.types().all(|each| each == ty)
    }

    fn can_spell(&self, value: &Attribute, declared: &AttributeDeclaration, spelling: Spelling) -> bool {
        match spelling {
            Spelling::Whole => true,
            Spelling::Bare(Leaf::Integer) => value.as_integer().is_some() && declared.can_be_bare(value),
            Spelling::Bare(_) => declared.can_be_bare(value),
            Spelling::Case(Leaf::Keyword | Leaf::BracedKeyword) => declared.keyword_for(value).is_some(),
            Spelling::Case(_) => declared.case_in(value).is_some(),
            Spelling::Text(leaf) => {
                let can_be_read = |text: &[u8]| leaf != Leaf::Keyword || is_word(text);
                value.as_bytes().is_some_and(can_be_read) && value.ty().is_none_or(Type::is_none)
            }
            Spelling::Reference => value.as_flat_symbol_ref().is_some(),
            Spelling::References => value
                .as_array()
                .is_some_and(|all| !all.is_empty() && all.iter().all(|each| each.as_flat_symbol_ref().is_some())),
            Spelling::Integers => declared.numbers_in(value).is_some_and(|numbers| !numbers.is_empty()),
            Spelling::Type => value.as_type().is_some(),
            Spelling::AffineMap => value.as_affine_map().is_some(),
            Spelling::Constant(position) => {
                let constant = &self.form.constants[usize::from(position)];
                // Such a flag can be set as `unit` or as `true`.
                value == constant || (declared.is_native_flag && UnitProp::read(value) == UnitProp::read(constant))
            }
        }
    }

    #[inline]
    fn has_all_values(&self) -> bool {
        let all_operands = self.form.set_of(Values::Operands);
        if !each_in(all_operands & !self.placed.operands).all(|group| self.group(group).is_empty()) {
            return false;
        }
        let all_results = self.form.set_of(Values::Results);
        let is_inferred = all_results != 0
            && self.placed.types & all_results == 0
            && self.definition.infers_types()
            && each_in(all_results).all(|group| self.form.implied[group].is_none());
        let untyped = (all_operands | if is_inferred { 0 } else { all_results }) & !self.placed.types;
        each_in(untyped).all(|group| self.has_implied_types(group)) && (!is_inferred || self.has_inferred_types())
    }

    #[inline]
    fn has_implied_types(&self, group: usize) -> bool {
        let values = self.group(group);
        let wanted = match self.form.implied[group] {
            _ if values.is_empty() => return true,
            Some(Implied::Exactly(ty)) => Some(ty),
            Some(Implied::Like(source)) if self.definition.value_group(source.into()).arity() == Arity::Variadic => {
                return values.types().eq(self.group(source.into()).types());
            }
            Some(Implied::Like(source)) => self.group(source.into()).types().next(),
            Some(Implied::Derived(source, derive)) => self.group(source.into()).types().next().and_then(derive),
            None => None,
        };
        values.types().all(|ty| Some(ty) == wanted)
            && (group < self.form.operand_groups || self.definition.value_group(group).arity() == Arity::One)
    }

    fn has_inferred_types(&self) -> bool {
        let (op, operands) = (self.op, self.op.operands().types().collect::<Types>());
        let inferred = self.definition.infer_for_text(op.module().context(), &operands, op.attributes());
        inferred.is_ok_and(|types| op.results().types().eq(types))
    }

    #[inline]
    fn has_all_attributes(&self) -> bool {
        self.placed.has_dictionary || self.dictionary().next().is_none()
    }

    #[inline]
    fn has_all_regions(&self) -> bool {
        let is_placed = |position: usize| {
            position < self.definition.fixed_region_count() && self.placed.regions & 1 << position != 0
        };
        self.op.regions().enumerate().all(|(position, region)| is_placed(position) || region.is_empty())
            && self.op.regions().len() == self.definition.fixed_region_count()
    }

    /// The attributes that have no other place.
    #[inline]
    pub(super) fn dictionary(&self) -> impl Iterator<Item = &'m NamedAttribute> {
        self.op.attributes().into_iter().filter(|attribute| {
            match self.definition.attribute_position(attribute.name()) {
                Some(position) => {
                    self.placed.attributes & 1 << position == 0
                        && !self.is_default(position, attribute.value())
                        && !(self.definition.has(Traits::RESULT_SEGMENTS) && attribute.name() == RESULT_SIZES)
                }
                None => attribute.name() != SEGMENT_SIZES || !self.definition.has_operand_segments(),
            }
        })
    }

    #[inline]
    pub(super) fn group(&self, group: usize) -> ValueRange<'m> {
        match group.checked_sub(self.form.operand_groups) {
            Some(result) => result_group(self.op, result),
            None => operand_group(self.op, group),
        }
    }

    /// Of [`Values::All`], which have one type, the results stand for the rest.
    #[inline]
    pub(super) fn values(&self, values: Values) -> ValueRange<'m> {
        match values {
            Values::Group(group) => self.group(group.into()),
            Values::All if self.op.results().is_empty() => self.op.operands(),
            Values::Operands => self.op.operands(),
            Values::Results | Values::All => self.op.results(),
        }
    }

    #[inline]
    pub(super) fn declared(&self, position: u8) -> &'static AttributeDeclaration {
        &self.definition.attributes()[usize::from(position)]
    }

    #[inline]
    pub(super) fn attribute(&self, position: u8) -> Option<&'m Attribute> {
        find_attribute(self.op, self.definition.attribute_names()[usize::from(position)])
    }

    #[inline]
    fn is_default(&self, position: usize, value: &Attribute) -> bool {
        self.definition.default_at(position) == Some(value)
    }
}

/// The members of a set of positions.
#[inline]
fn each_in(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// How many operands `leaf` shows for this attribute.
#[inline]
fn operand_count(value: &Attribute, leaf: Leaf) -> Option<usize> {
    match leaf {
        Leaf::Subscripts => value.as_affine_map().map(|map| map.num_dims() + map.num_symbols()),
        _ => value.as_i64_array().map(|numbers| numbers.iter().filter(|&&number| number == DYNAMIC).count()),
    }
}
