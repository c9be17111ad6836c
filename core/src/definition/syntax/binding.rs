//! Making a [`Form`] from a rule and the declaration of an op.

use std::slice;

use super::GrammarRule;
use super::form::{Form, Implied, MOST_ATTRIBUTES, MOST_GROUPS, Piece, Step, Values};
use super::grammar::{Leaf, Term};
use super::spelling::Spelling;
use crate::data::Attribute;
use crate::definition::constraints::Implication;
use crate::definition::{Arity, Group, OpDefinition, Traits, TypeConstraint};

/// The line of the grammar, and what is wrong there.
type Mistake = (u32, String);

impl Form {
    /// An error says what is wrong with the rule, and where in the grammar's file.
    pub(crate) fn new(definition: &OpDefinition, rule: GrammarRule) -> Result<Self, String> {
        bind(definition, rule).map_err(|(line, fault)| {
            format!("{}:{line}: this rule cannot be the form of '{}': {fault}", rule.grammar.path, definition.name())
        })
    }
}

fn bind(definition: &OpDefinition, rule: GrammarRule) -> Result<Form, Mistake> {
    let own = rule.own().ok_or_else(|| (1, "it is a shared rule".to_owned()))?;
    let in_rule = |fault: String| (own.line, fault);
    let terms =
        own.terms.ok_or_else(|| in_rule("it repeats something; use a shared list, or write it by hand".into()))?;
    let groups: Vec<_> = definition.operands().iter().chain(definition.results()).collect();
    if groups.len() > MOST_GROUPS || definition.attributes().len().max(definition.regions().len()) > MOST_ATTRIBUTES {
        return Err(in_rule("the op has too many parts".into()));
    }
    let form = Form {
        steps: Vec::new(),
        pieces: vec![None; Leaf::COUNT + rule.grammar.tags.len()],
        implied: groups.iter().map(|group| implied_type(group, &groups)).collect::<Result<_, _>>().map_err(in_rule)?,
        operand_groups: definition.operands().len(),
        constants: Vec::new(),
        goes_on_after_region: false,
    };
    let mut binder = Binder { definition, rule, groups, form, terms: terms.iter(), regions: 0, valued: 0, typed: 0 };
    binder.note_tagged_groups(terms);
    binder.form.steps = binder.sequence(&mut Gap::AfterWord)?;
    binder.check_nothing_is_missing().map_err(in_rule)?;
    Ok(binder.form)
}

fn implied_type(group: &Group<TypeConstraint>, groups: &[&Group<TypeConstraint>]) -> Result<Option<Implied>, String> {
    let source = |name: &str| {
        let position = groups.iter().position(|other| other.name() == name);
        // One step is enough for any op, and rules out a circle.
        let is_source = |&position: &usize| groups[position].constraint().implication.is_none_or(Implication::is_fixed);
        let fault = || format!("'{}' takes its type from '{name}', which has none of its own", group.name());
        position.filter(is_source).map(|position| position as u8).ok_or_else(fault)
    };
    Ok(match group.constraint().implication {
        None => None,
        Some(Implication::Exactly(ty)) => Some(Implied::Exactly(ty())),
        Some(Implication::Like(name)) => Some(Implied::Like(source(name)?)),
        Some(Implication::Derived(name, derive)) => Some(Implied::Derived(source(name)?, derive)),
    })
}

/// What was printed last, which decides whether a space follows.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    AfterWord,
    AfterPunctuation,
    None,
}

impl Gap {
    /// The white space before a token that starts with `first`.
    fn before(self, first: u8) -> &'static str {
        match (self, first) {
            (Self::None, _) | (_, b',' | b')' | b']') | (Self::AfterWord, b'(' | b'[' | b'<') => "",
            _ => " ",
        }
    }

    fn after(last: u8) -> Self {
        match last {
            b'(' | b'[' => Self::None,
            _ if last.is_ascii_alphanumeric() || last == b'_' => Self::AfterWord,
            _ => Self::AfterPunctuation,
        }
    }
}

/// A sample of how the text of `leaf` starts and ends. `None` if it prints the space before it, or nothing.
fn outline(leaf: Leaf) -> Option<[u8; 2]> {
    match leaf {
        Leaf::Dictionary | Leaf::KeywordDictionary | Leaf::EnumDictionary => None,
        Leaf::ArrowTypes | Leaf::Flag | Leaf::Unset => None,
        Leaf::Angles => Some(*b"<>"),
        Leaf::BracedKeyword => Some(*b"{}"),
        Leaf::IndexList | Leaf::Subscripts => Some(*b"[]"),
        Leaf::IndexTuple | Leaf::Assignments | Leaf::FunctionSignature => Some(*b"()"),
        _ => Some(*b"ww"),
    }
}

fn add_text(steps: &mut Vec<Step>, text: &str) {
    match steps.last_mut() {
        Some(Step::Text(earlier)) => earlier.push_str(text),
        _ if text.is_empty() => {}
        _ => steps.push(Step::Text(text.into())),
    }
}

struct Binder<'d> {
    definition: &'d OpDefinition,
    rule: GrammarRule,
    groups: Vec<&'static Group<TypeConstraint>>,
    form: Form,
    terms: slice::Iter<'static, Term>,
    /// How many regions have been met.
    regions: u8,
    /// The groups whose values, and those whose types, the rule has a place for.
    valued: u32,
    typed: u32,
}

impl Binder<'_> {
    /// Lists such as `[4, %n]` take the groups that are left, so those with a tag must be known first.
    fn note_tagged_groups(&mut self, terms: &[Term]) {
        for &term in terms {
            if let Term::Leaf { leaf, tag: Some(tag), .. } = term
                && matches!(leaf, Leaf::Operand | Leaf::OperandList | Leaf::SomeOperands | Leaf::Assignments)
                && let Some(values) = self.values_named(self.tag(tag))
            {
                self.valued |= self.form.set_of(values);
            }
        }
    }

    /// The steps up to the end of the rule or of an alternative.
    fn sequence(&mut self, gap: &mut Gap) -> Result<Vec<Step>, Mistake> {
        let mut steps = Vec::new();
        while let Some(&term) = self.terms.as_slice().first().filter(|term| !matches!(term, Term::Or | Term::Close)) {
            self.terms.next();
            match term {
                Term::Text(position) => {
                    let text = self.rule.grammar.texts[usize::from(position)];
                    add_text(&mut steps, gap.before(text.bytes().next().unwrap_or_default()));
                    add_text(&mut steps, text);
                    *gap = Gap::after(text.bytes().last().unwrap_or_default());
                }
                Term::Leaf { leaf, tag, line } => {
                    if let Some([first, last]) = outline(leaf) {
                        add_text(&mut steps, gap.before(first));
                        *gap = Gap::after(last);
                    }
                    steps.push(Step::Piece(self.piece_at(leaf, tag).map_err(|fault| (line, fault))?));
                }
                Term::Space => add_text(&mut steps, " "),
                Term::Tight => *gap = Gap::None,
                _ => steps.push(self.choice(gap)?),
            }
        }
        Ok(steps)
    }

    /// What follows is spaced as it would be after the first alternative.
    fn choice(&mut self, gap: &mut Gap) -> Result<Step, Mistake> {
        let before = *gap;
        let mut all = vec![self.sequence(gap)?];
        while matches!(self.terms.next(), Some(Term::Or)) {
            all.push(self.sequence(&mut { before })?);
        }
        let is_text = |steps: &Vec<Step>| steps.iter().all(|step| matches!(step, Step::Text(_)));
        let (mut texts, mut alternatives): (Vec<_>, Vec<_>) = all.into_iter().partition(is_text);
        // An alternative that says a value by being there is the shortest way to say it.
        let says_constant = |step: &Step| matches!(step, Step::Piece(Piece::Attribute(_, Spelling::Constant(_))));
        alternatives.sort_by_key(|steps| !steps.iter().any(says_constant));
        texts.sort_by_key(Vec::len);
        Ok(Step::Choice { alternatives, otherwise: texts.into_iter().next() })
    }

    fn piece_at(&mut self, leaf: Leaf, tag: Option<u16>) -> Result<Piece, String> {
        let slot = usize::from(leaf.slot(tag));
        if let Some(known) = self.form.pieces[slot] {
            return Ok(known);
        }
        let piece = match tag.map(|tag| self.tag(tag)) {
            Some(name) => self.tagged_piece(leaf, name)?,
            None => self.untagged_piece(leaf)?,
        };
        match piece {
            Piece::Region { .. } => self.regions += 1,
            Piece::Type(values) | Piece::Types(values, _) => self.typed |= self.form.set_of(values),
            Piece::FunctionType => self.typed |= self.form.set_of(Values::All),
            _ => {}
        }
        let is_about_values = !matches!(piece, Piece::Region { .. } | Piece::Dictionary(_) | Piece::Attribute(..));
        self.form.goes_on_after_region |= self.regions > 0 && is_about_values;
        self.form.pieces[slot] = Some(piece);
        Ok(piece)
    }

    fn untagged_piece(&self, leaf: Leaf) -> Result<Piece, String> {
        match leaf {
            Leaf::Dictionary | Leaf::KeywordDictionary | Leaf::EnumDictionary => Ok(Piece::Dictionary(leaf)),
            Leaf::FunctionType => Ok(Piece::FunctionType),
            Leaf::FunctionSignature if self.definition.has(Traits::FUNCTION) => Ok(Piece::Signature),
            Leaf::Region | Leaf::Body if self.definition.regions().len() == 1 => self.region_piece(leaf, 0),
            _ => Err(format!("`{}` needs a tag that names a part", leaf.rule_name())),
        }
    }

    fn tagged_piece(&mut self, leaf: Leaf, name: &str) -> Result<Piece, String> {
        let definition = self.definition;
        let attribute = definition.attributes().iter().position(|declared| declared.name() == name);
        let region = definition.regions().iter().position(|declared| declared.name() == name);
        let successor = definition.successors().iter().position(|declared| declared.name() == name);
        let piece = match (attribute, region, successor, self.values_named(name)) {
            (Some(position), ..) => self.attribute_piece(leaf, position),
            (_, Some(position), ..) if matches!(leaf, Leaf::Region | Leaf::Body) => {
                Some(self.region_piece(leaf, position)?)
            }
            (_, _, Some(position), _) => (leaf == Leaf::Successor).then_some(Piece::Successor(position as u8)),
            (.., Some(values)) => self.values_piece(leaf, values),
            (_, Some(_), ..) => None,
            _ => return Err(format!("the op has no part called '{name}'")),
        };
        piece.ok_or_else(|| format!("`{}` cannot stand for '{name}'", leaf.rule_name()))
    }

    fn region_piece(&self, leaf: Leaf, position: usize) -> Result<Piece, String> {
        if position != usize::from(self.regions) || self.definition.regions()[position].arity() != Arity::One {
            return Err("each region must stand by itself, in the order of their declaration".into());
        }
        if leaf == Leaf::Body && self.definition.implicit_terminator.is_none() {
            return Err("`body` needs an implicit terminator".into());
        }
        Ok(Piece::Region { position: self.regions, implies_terminator: leaf == Leaf::Body })
    }

    fn values_piece(&self, leaf: Leaf, values: Values) -> Option<Piece> {
        let are_operands = values == Values::Operands || self.form.groups(values).end <= self.form.operand_groups;
        match (leaf, values) {
            (Leaf::Type, _) => (!self.form.groups(values).is_empty()).then_some(Piece::Type(values)),
            (_, Values::All) => None,
            (Leaf::Flag, Values::Group(group)) if !are_operands => match self.form.implied[usize::from(group)]? {
                Implied::Exactly(ty) => Some(Piece::Result(group, ty)),
                _ => None,
            },
            (Leaf::TypeList | Leaf::ArrowTypes, _) => Some(Piece::Types(values, leaf)),
            _ if !are_operands => None,
            // Nothing would say where each group ends.
            (_, Values::Operands) if self.definition.has_operand_segments() => None,
            (Leaf::OperandList | Leaf::SomeOperands, _) | (Leaf::Operand, Values::Group(_)) => {
                Some(Piece::Operands(values, leaf))
            }
            (Leaf::UntypedArgument | Leaf::Assignments, Values::Group(group)) => {
                let has_region = usize::from(self.regions) < self.definition.fixed_region_count();
                has_region.then_some(Piece::Arguments { group, region: self.regions, leaf })
            }
            _ => None,
        }
    }

    fn attribute_piece(&mut self, leaf: Leaf, position: usize) -> Option<Piece> {
        let declared = &self.definition.attributes()[position];
        let spelling = match leaf {
            Leaf::IndexList | Leaf::IndexTuple | Leaf::Subscripts => {
                return Some(Piece::WithOperands { attribute: position as u8, group: self.take_free_group()?, leaf });
            }
            Leaf::Keyword | Leaf::BracedKeyword | Leaf::String | Leaf::Angles if declared.enumeration.is_some() => {
                Spelling::Case(leaf)
            }
            Leaf::Symbol if declared.accepts(&Attribute::symbol_ref("name")) => Spelling::Reference,
            Leaf::Keyword | Leaf::String | Leaf::Symbol => Spelling::Text(leaf),
            Leaf::BareAttribute | Leaf::Integer | Leaf::Number | Leaf::Angles => Spelling::Bare(leaf),
            Leaf::Attribute => Spelling::Whole,
            Leaf::SymbolList => Spelling::References,
            Leaf::IntegerList => Spelling::Integers,
            Leaf::Type => Spelling::Type,
            Leaf::BareAffineMap => Spelling::AffineMap,
            Leaf::Flag | Leaf::Unset => {
                self.form.constants.push(if leaf == Leaf::Flag { declared.when_set() } else { declared.when_unset() }?);
                Spelling::Constant(self.form.constants.len() as u8 - 1)
            }
            _ => return None,
        };
        Some(Piece::Attribute(position as u8, spelling))
    }

    fn take_free_group(&mut self) -> Option<u8> {
        let is_free = |&group: &usize| self.valued & 1 << group == 0 && self.groups[group].arity() == Arity::Variadic;
        let group = (0..self.form.operand_groups).find(is_free)?;
        self.valued |= 1 << group;
        Some(group as u8)
    }

    fn values_named(&self, name: &str) -> Option<Values> {
        let values = match (self.groups.iter().position(|group| group.name() == name), name) {
            (Some(group), _) => return Some(Values::Group(group as u8)),
            (None, "operands") => Values::Operands,
            (None, "results") => Values::Results,
            (None, "all") => return Some(Values::All),
            _ => return None,
        };
        let groups = self.form.groups(values);
        Some(if groups.len() == 1 { Values::Group(groups.start as u8) } else { values })
    }

    fn check_nothing_is_missing(&self) -> Result<(), String> {
        let infers = self.definition.infers_types() && self.typed & self.form.set_of(Values::Results) == 0;
        for (position, group) in self.groups.iter().enumerate() {
            let (is_operand, has_values) = (position < self.form.operand_groups, self.valued & 1 << position != 0);
            let is_required = group.arity() == Arity::One;
            if is_operand && is_required && !has_values {
                return Err(format!("it has no place for '{}'", group.name()));
            }
            let has_type = self.typed & 1 << position != 0 || self.form.implied[position].is_some();
            if !has_type && (has_values || (is_required && !infers)) {
                return Err(format!("the type of '{}' is neither written, implied nor inferred", group.name()));
            }
        }
        Ok(())
    }

    fn tag(&self, position: u16) -> &'static str {
        self.rule.grammar.tags[usize::from(position)].1
    }
}
