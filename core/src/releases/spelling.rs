//! How one release writes one kind of op.

use std::mem::discriminant;
use std::sync::Arc;

use hashbrown::HashMap;

use super::history::{Difference, Kind, differences, lists, mnemonic};
use super::{CURRENT, Reading, Releases};
use crate::base::{Diagnostic, Name, Result};
use crate::data::{Attribute, NamedAttribute};
use crate::definition::syntax::form::Form;
use crate::definition::{Context, OpDefinition, Presence, Syntax};
use crate::ir::{OpRef, Operation, OperationState};

pub(crate) struct Spelling {
    definition: &'static OpDefinition,
    pub(super) kinds: Vec<(Kind, Releases)>,
    /// Its full name, if that is not today's.
    pub(crate) name: Option<String>,
    /// Its custom form, if that is not today's.
    pub(crate) syntax: Option<&'static Syntax>,
    form: Option<Result<Form, String>>,
    pub(crate) is_custom_form_stored: bool,
}

/// Where a release keeps an attribute of an op.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stored {
    Required,
    Optional,
    /// In the dictionary, if at all.
    Elsewhere,
}

pub(crate) struct StoredAttributes {
    /// In the order of their names.
    pub(crate) attributes: Vec<NamedAttribute>,
    /// The names of those that are not in the dictionary.
    pub(crate) properties: Vec<Name>,
}

/// The spellings of one release, each worked out when it is first asked for.
pub(crate) struct Spellings {
    pub(crate) release: u32,
    known: HashMap<&'static OpDefinition, Option<Arc<Spelling>>>,
}

impl Spellings {
    pub(crate) fn new(release: u32) -> Self {
        Self { release, known: HashMap::new() }
    }

    pub(crate) fn of(&mut self, op: OpRef<'_>) -> Option<&Arc<Spelling>> {
        let (definition, release) = (op.definition(), self.release);
        let resolve = || Spelling::new(op.module().context(), definition, release).map(Arc::new);
        self.known.entry(definition).or_insert_with(resolve).as_ref()
    }
}

impl Spelling {
    /// `None` if `release` writes it as it is declared.
    pub(super) fn new(context: &Context, definition: &'static OpDefinition, release: u32) -> Option<Self> {
        let dialect = context.dialect(definition.dialect_name()).filter(|_| definition.is_registered())?;
        let applies =
            |each: &&Difference| !each.needs_name && each.releases.contains(release) && each.concerns(definition);
        let kinds: Vec<_> = differences(dialect).filter(applies).map(|each| (each.kind, each.releases)).collect();
        let (mut name, mut syntax, mut is_custom_form_stored) = (None, None, false);
        for &(kind, _) in &kinds {
            match kind {
                Kind::Named(then) => name = Some(format!("{}.{then}", dialect.name())),
                Kind::Spelt { syntax: own, is_stored } => (syntax, is_custom_form_stored) = (Some(own), is_stored),
                _ => {}
            }
        }
        let form = syntax.filter(|own| own.by_hand.is_none()).map(|own| Form::new(definition, own.rule));
        (!kinds.is_empty()).then_some(Self { definition, kinds, name, syntax, form, is_custom_form_stored })
    }

    /// What the tags of its own [`syntax`](Self::syntax) mean, or what is wrong with them.
    pub(crate) fn form(&self) -> Option<Result<&Form, &str>> {
        self.form.as_ref().map(|form| form.as_ref().map_err(String::as_str))
    }

    /// Each attribute that the release keeps otherwise than today, by the name that it has for it.
    pub(crate) fn layout(&self) -> Vec<(Name, Stored)> {
        let mut layout: Vec<(Name, Stored)> = Vec::new();
        for &(kind, _) in self.kinds.iter().rev() {
            let mut changes = Vec::new();
            let mut note = |names: &'static str, stored| changes.extend(words(names).map(|name| (name, stored)));
            match kind {
                Kind::Lacks(names) | Kind::InDictionary(names) => note(names, Stored::Elsewhere),
                Kind::Requires(names) => note(names, Stored::Required),
                Kind::Allows(names) => note(names, Stored::Optional),
                Kind::Renamed { today, then } => {
                    let changed = layout.iter().find(|(name, _)| *name == today).map(|&(_, stored)| stored);
                    note(then, changed.unwrap_or_else(|| self.declared(today)));
                    note(today, Stored::Elsewhere);
                }
                _ => {}
            }
            for (name, stored) in changes {
                layout.retain(|(other, _)| *other != name);
                layout.push((Name::new(name), stored));
            }
        }
        layout
    }

    /// Whether `name` is a property in the release, although the op does not declare it.
    pub(crate) fn has_own_property(&self, name: Name) -> bool {
        self.kinds.iter().any(|&(kind, _)| match kind {
            Kind::Requires(names) | Kind::Allows(names) | Kind::Renamed { then: names, .. } => {
                lists(names, name.as_bytes())
            }
            _ => false,
        })
    }

    /// Whether an upgrade or a conversion judges the value of `name`, rather than its declaration.
    pub(crate) fn has_other_form(&self, name: Name) -> bool {
        let is_converted = |kind| matches!(kind, Kind::Stored { names, .. } if lists(names, name.as_bytes()));
        self.has_own_property(name) || self.kinds.iter().any(|&(kind, _)| is_converted(kind))
    }

    /// The property that bytecode may have after all others.
    pub(crate) fn appended(&self) -> Option<&'static str> {
        self.kinds.iter().find_map(|&(kind, _)| if let Kind::Appends(name) = kind { Some(name) } else { None })
    }

    fn declared(&self, name: &str) -> Stored {
        let declared = self.definition.attributes().iter().find(|each| each.name() == name);
        if declared.is_some_and(|it| it.presence() == Presence::Required) { Stored::Required } else { Stored::Optional }
    }

    /// Whether `value` says no more than the attribute's absence would.
    fn is_default(&self, name: &str, value: &Attribute) -> bool {
        self.definition.default_value(name) == Some(value)
    }
}

/// Reading.
impl Spelling {
    /// Gives the attributes of an op that was just read the names and forms of today. If they are not `stored`, a custom
    /// form has done that.
    pub(crate) fn read(&self, state: &mut OperationState, is_stored: bool, reading: &Reading) -> Result<()> {
        for &(kind, releases) in &self.kinds {
            let outcome = match kind {
                Kind::Lacks(names) => words(names).try_for_each(|name| match state.attributes().get(name) {
                    // What the current release reads is printed as it is, so not even a default may get in.
                    Some(value) if !self.is_default(name, value) || releases.contains(CURRENT) => {
                        Err(format!("has no '{name}'"))
                    }
                    _ => Ok(()),
                }),
                _ if is_stored => self.read_stored(kind, state, reading),
                _ => Ok(()),
            };
            if let Err(fault) = outcome {
                reading.is_in(releases);
                let name = self.name.as_deref().unwrap_or(self.definition.name());
                return Err(reading.refute(Diagnostic::error(format_args!("'{name}' {fault} in {releases}"))));
            }
        }
        Ok(())
    }

    fn read_stored(&self, kind: Kind, state: &mut OperationState, reading: &Reading) -> Result<(), String> {
        match kind {
            Kind::Requires(names) | Kind::Allows(names) => {
                for name in words(names) {
                    match state.attributes().get(name) {
                        None if matches!(kind, Kind::Requires(_)) => return Err(format!("needs '{name}'")),
                        Some(_) if !self.definition.is_inherent(Name::new(name)) => reading.note_evidence(),
                        _ => {}
                    }
                }
            }
            Kind::Renamed { today, then } => match (state.remove_attribute(then), state.attributes().get(today)) {
                (Some(old), Some(new)) if old != *new => {
                    return Err(format!("cannot have both '{then}' and '{today}'"));
                }
                (Some(value), _) => {
                    reading.note_evidence();
                    state.set(today, value);
                }
                (None, _) if self.declared(today) == Stored::Required => return Err(format!("needs '{then}'")),
                (None, _) => {}
            },
            Kind::Stored { names, read, .. } => {
                for name in words(names) {
                    let Some(old) = state.remove_attribute(name) else { continue };
                    let new = read(&old).ok_or_else(|| format!("cannot have {} as '{name}'", old.brief()))?;
                    if discriminant(new.kind()) != discriminant(old.kind()) {
                        reading.note_evidence();
                    }
                    state.set(name, new);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// Writing.
impl Spelling {
    /// Fails, with the reason, unless the release can express `op`.
    pub(crate) fn check(&self, op: OpRef<'_>) -> Result<()> {
        for &(kind, _) in &self.kinds {
            let present = |names| words(names).filter_map(|name| Some((name, op.attribute(name)?)));
            let fault = match kind {
                Kind::LacksOps => Some("it has no such op".to_owned()),
                Kind::Lacks(names) => present(names)
                    .find(|(name, value)| !self.is_default(name, value))
                    .map(|(name, _)| format!("there the op has no '{name}'")),
                Kind::Stored { names, write, .. } => present(names)
                    .find(|(_, value)| write.and_then(|write| write(value)).is_none())
                    .map(|(name, _)| format!("it has no such '{name}'")),
                Kind::Limited(check) => check(op).err().map(|error| error.message().to_owned()),
                _ => None,
            };
            fault.map_or(Ok(()), |fault| Err(Diagnostic::error(fault)))?;
        }
        Ok(())
    }

    /// The attributes of `op`, which passes the [check](Self::check), as the release stores them.
    pub(crate) fn stored(&self, op: OpRef<'_>) -> StoredAttributes {
        let mut all = op.attributes().as_slice().to_vec();
        for &(kind, _) in self.kinds.iter().rev() {
            let convert = |each: NamedAttribute| match (kind, each.name()) {
                (Kind::Lacks(names), name) if lists(names, name.as_bytes()) => None,
                (Kind::Renamed { today, then }, name) if name == today => {
                    Some(NamedAttribute::new(then, each.into_value()))
                }
                (Kind::Stored { names, write: Some(write), .. }, name) if lists(names, name.as_bytes()) => {
                    Some(NamedAttribute::new(name, write(each.value())?))
                }
                _ => Some(each),
            };
            all = all.into_iter().filter_map(convert).collect();
        }
        all.sort_by_key(NamedAttribute::name);
        let layout = self.layout();
        let is_property = |name: &Name| match layout.iter().find(|(other, _)| other == name) {
            Some(&(_, stored)) => stored != Stored::Elsewhere,
            None => self.definition.is_inherent(*name),
        };
        let properties = all.iter().map(NamedAttribute::name).filter(is_property).collect();
        StoredAttributes { attributes: all, properties }
    }
}

impl Difference {
    pub(super) fn concerns(&self, op: &OpDefinition) -> bool {
        self.is_about_known_ops() && self.is_about(mnemonic(op.name()).as_bytes())
    }
}

fn words(names: &'static str) -> impl Iterator<Item = &'static str> {
    names.split_ascii_whitespace()
}
