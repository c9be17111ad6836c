//! The table in which a dialect says how each release differs.

use super::{Releases, Upgrade};
use crate::base::{Name, Result};
use crate::data::{Attribute, NamedAttribute};
use crate::definition::{AttributeDefinition, Check, Dialect, OpDefinition, Syntax, TypeDefinition};
use crate::ir::{OpRef, Operation};

/// Gives an attribute in its other form, or `None` if it has none.
type Convert = fn(&Attribute) -> Option<Attribute>;

/// An [interface of a dialect](Dialect::interfaces): lists of its differences.
///
/// Those of one op are applied in this order, so put the oldest first.
pub struct History(pub &'static [&'static [Difference]]);

/// One way in which some releases differ. The methods of [`Releases`] make one.
///
/// Each `ops` is a list of names with spaces between them, without the dialect's prefix, and `*` stands for all. An op
/// goes by today's name, unless it no longer exists. Lists of attributes and cases are written in the same way.
#[derive(Clone, Copy)]
pub struct Difference {
    pub(super) releases: Releases,
    /// What it is about: ops, unless the kind says otherwise.
    pub(super) subjects: &'static str,
    pub(super) kind: Kind,
    /// Whether it holds only for a release that the user has named.
    pub(super) needs_name: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    LacksOps,
    LacksAddedOps(&'static [&'static [&'static OpDefinition]]),
    LacksAddedRules,
    Named(&'static str),
    OwnOps(&'static [&'static OpDefinition]),
    Refused(&'static str),
    Kept(&'static str),
    Spelt { syntax: &'static Syntax, is_stored: bool },
    Upgraded(fn(&mut Upgrade<'_, '_>) -> Result<()>),
    Limited(Check),
    Lacks(&'static str),
    Requires(&'static str),
    Allows(&'static str),
    InDictionary(&'static str),
    Appends(&'static str),
    Renamed { today: &'static str, then: &'static str },
    Stored { names: &'static str, read: Convert, write: Option<Convert> },
    Prefix,
    Hints,
    LacksData,
    RefusedData(&'static str),
    Type(&'static TypeDefinition),
    Attribute(&'static AttributeDefinition),
    LacksCases(&'static AttributeDefinition),
    NamedCase(&'static AttributeDefinition, &'static str),
    RefusedCases(&'static AttributeDefinition, &'static str),
}

/// Ops.
impl Releases {
    /// They have none of these ops.
    pub const fn lacks_ops(self, ops: &'static str) -> Difference {
        self.differ(ops, Kind::LacksOps)
    }

    /// They have another name for an op.
    pub const fn calls(self, op: &'static str, then: &'static str) -> Difference {
        self.differ(op, Kind::Named(then))
    }

    /// They have ops of their own, which an [upgrade](Self::upgrades) replaces. One may have the name of an op of today.
    pub const fn has_ops(self, ops: &'static [&'static OpDefinition]) -> Difference {
        self.differ("", Kind::OwnOps(ops))
    }

    /// They keep in this dialect ops that have moved to the dialect `today`, with the same names.
    pub const fn keeps(self, ops: &'static str, today: &'static str) -> Difference {
        self.differ(ops, Kind::Kept(today))
    }

    /// They have ops that nothing can stand for today, for this reason.
    pub const fn refuses(self, ops: &'static str, reason: &'static str) -> Difference {
        self.differ(ops, Kind::Refused(reason))
    }

    /// They have another custom form, which reads and prints the attributes as they are today.
    pub const fn spells(self, ops: &'static str, syntax: &'static Syntax) -> Difference {
        self.differ(ops, Kind::Spelt { syntax, is_stored: false })
    }

    /// They have another custom form, which reads the attributes as their generic form does.
    pub const fn spells_as_stored(self, ops: &'static str, syntax: &'static Syntax) -> Difference {
        self.differ(ops, Kind::Spelt { syntax, is_stored: true })
    }

    /// Once the whole file is read, `step` brings each such op closer to today's. An error, but for that of
    /// [`Upgrade::refuse`], says that the op is not as these releases wrote it.
    pub const fn upgrades(self, ops: &'static str, step: fn(&mut Upgrade<'_, '_>) -> Result<()>) -> Difference {
        self.differ(ops, Kind::Upgraded(step))
    }

    /// Only the ops that pass `check` can be written for them. Its error gives the reason.
    pub const fn limits(self, ops: &'static str, check: Check) -> Difference {
        self.differ(ops, Kind::Limited(check))
    }

    const fn differ(self, subjects: &'static str, kind: Kind) -> Difference {
        Difference { releases: self, subjects, kind, needs_name: false }
    }
}

/// What the dialect adds to MLIR's. A file may have it without being of another release, unless its release is named.
impl Releases {
    /// They have none of these ops. In generic form, one that breaks its rules is kept as the unknown op that it is to
    /// them, with a warning.
    pub const fn lacks_added_ops(self, ops: &'static [&'static [&'static OpDefinition]]) -> Difference {
        self.differ("", Kind::LacksAddedOps(ops)).if_named()
    }

    /// They refuse what these ops accept only by their [own rules](OpRef::has_own_rules).
    pub const fn lacks_added_rules(self, ops: &'static str) -> Difference {
        self.differ(ops, Kind::LacksAddedRules).if_named()
    }
}

/// The attributes of ops. All but the first are about the generic form and bytecode.
impl Releases {
    /// The ops do not have these attributes, which can therefore only have their defaults.
    pub const fn lacks(self, ops: &'static str, attributes: &'static str) -> Difference {
        self.differ(ops, Kind::Lacks(attributes))
    }

    /// The ops must have these attributes. An [upgrade](Self::upgrades) takes those that they no longer have.
    pub const fn requires(self, ops: &'static str, attributes: &'static str) -> Difference {
        self.differ(ops, Kind::Requires(attributes))
    }

    /// The same, for attributes that may be missing.
    pub const fn allows(self, ops: &'static str, attributes: &'static str) -> Difference {
        self.differ(ops, Kind::Allows(attributes))
    }

    /// The ops have these attributes in their dictionary, and not among their properties.
    pub const fn keeps_in_dictionary(self, ops: &'static str, attributes: &'static str) -> Difference {
        self.differ(ops, Kind::InDictionary(attributes))
    }

    /// Their bytecode may have a place for this attribute after all other properties, and then gives the dialect the
    /// version 1. The attribute has no equivalent today, so the place must be empty.
    pub const fn appends(self, ops: &'static str, attribute: &'static str) -> Difference {
        self.differ(ops, Kind::Appends(attribute))
    }

    /// They have another name for an attribute.
    pub const fn renames(self, ops: &'static str, today: &'static str, then: &'static str) -> Difference {
        self.differ(ops, Kind::Renamed { today, then })
    }

    /// They store these attributes in another form, of which `read` makes today's.
    pub const fn stores(self, ops: &'static str, attributes: &'static str, read: Convert) -> Difference {
        self.differ(ops, Kind::Stored { names: attributes, read, write: None })
    }

    /// The same, with the way back.
    pub const fn converts(self, ops: &'static str, names: &'static str, read: Convert, write: Convert) -> Difference {
        self.differ(ops, Kind::Stored { names, read, write: Some(write) })
    }
}

/// The dialect itself, its types and its attributes.
impl Releases {
    /// They have another name for the dialect.
    pub const fn prefixes(self, then: &'static str) -> Difference {
        self.differ(then, Kind::Prefix)
    }

    /// Their ops have attributes of these names, which today's would keep without a meaning. A file that has one is
    /// also tried as theirs.
    pub const fn hints(self, attributes: &'static str) -> Difference {
        self.differ(attributes, Kind::Hints)
    }

    /// They have no types or attributes of these names.
    pub const fn lacks_data(self, names: &'static str) -> Difference {
        self.differ(names, Kind::LacksData)
    }

    /// They have types or attributes that nothing can stand for today, for this reason.
    pub const fn refuses_data(self, names: &'static str, reason: &'static str) -> Difference {
        self.differ(names, Kind::RefusedData(reason))
    }

    /// They have another syntax for a type, or another name.
    pub const fn spells_type(self, definition: &'static TypeDefinition) -> Difference {
        self.differ("", Kind::Type(definition))
    }

    /// They have another syntax for an attribute, or another name.
    pub const fn spells_attribute(self, definition: &'static AttributeDefinition) -> Difference {
        self.differ("", Kind::Attribute(definition))
    }

    /// They have none of these cases of an enumeration.
    pub const fn lacks_cases(self, enumeration: &'static AttributeDefinition, cases: &'static str) -> Difference {
        self.differ(cases, Kind::LacksCases(enumeration))
    }

    /// They have cases that nothing can stand for today, for this reason.
    pub const fn refuses_cases(
        self,
        enumeration: &'static AttributeDefinition,
        cases: &'static str,
        reason: &'static str,
    ) -> Difference {
        self.differ(cases, Kind::RefusedCases(enumeration, reason))
    }

    /// They have another name for a case.
    pub const fn calls_case(
        self,
        enumeration: &'static AttributeDefinition,
        today: &'static str,
        then: &'static str,
    ) -> Difference {
        self.differ(today, Kind::NamedCase(enumeration, then))
    }
}

impl Difference {
    /// For types, attributes and cases that the dialect adds: this holds only where the release is named, as with
    /// `--input-release` and `--emit-release`.
    #[must_use]
    pub const fn if_named(self) -> Self {
        Self { needs_name: true, ..self }
    }

    pub(super) fn is_about(&self, name: &[u8]) -> bool {
        self.subjects == "*" || lists(self.subjects, name)
    }

    /// Whether it is about ops that the dialect has a definition for.
    pub(super) fn is_about_known_ops(&self) -> bool {
        self.is_about_ops() && !matches!(self.kind, Kind::Refused(_) | Kind::Kept(_))
    }

    pub(super) fn is_about_ops(&self) -> bool {
        use Kind::*;
        let is_about_cases = matches!(self.kind, LacksCases(_) | NamedCase(..) | RefusedCases(..));
        !is_about_cases && !matches!(self.kind, Prefix | Hints | LacksData | RefusedData(_) | Type(_) | Attribute(_))
    }
}

impl History {
    /// The names of ops that its differences are about, and that `dialect` has in no release. A test should find none.
    pub fn misspelt_ops(dialect: &Dialect) -> Vec<&'static str> {
        let own = differences(dialect).flat_map(|each| if let Kind::OwnOps(ops) = each.kind { ops } else { &[] });
        let known: Vec<_> = dialect.op_definitions().chain(own.copied()).map(|op| mnemonic(op.name())).collect();
        let rows = differences(dialect).filter(|each| each.is_about_known_ops());
        let named = rows.flat_map(|each| each.subjects.split_ascii_whitespace());
        named.filter(|name| *name != "*" && !known.contains(name)).collect()
    }

    /// Whether `release` lacks `op`, since it is one of those that its dialect adds.
    pub(crate) fn is_added(op: &OpDefinition, dialect: &Dialect, release: u32) -> bool {
        differences(dialect).any(|each| match each.kind {
            Kind::LacksAddedOps(lists) => each.releases.contains(release) && lists.iter().any(|ops| ops.contains(&op)),
            _ => false,
        })
    }

    /// Whether `op` accepts more than it does in `release`.
    pub(crate) fn has_added_rules(op: &OpDefinition, dialect: &Dialect, release: u32) -> bool {
        let mut rows = differences(dialect).filter(|each| matches!(each.kind, Kind::LacksAddedRules));
        rows.any(|each| each.releases.contains(release) && each.concerns(op))
    }

    /// An attribute of `op` that only other releases give it, and those releases.
    pub(crate) fn foreign_attribute(op: OpRef<'_>) -> Option<(Name, Releases)> {
        let (definition, unknown) = (op.definition(), op.opaque_properties().and_then(Attribute::as_dictionary));
        let names = op.attributes().into_iter().chain(unknown.unwrap_or_default()).map(NamedAttribute::name);
        let foreign = names.filter(|&name| !definition.is_inherent(name));
        let dialect = op.module().context().dialect(definition.dialect_name())?;
        differences(dialect).filter(|each| each.concerns(definition)).find_map(|each| {
            let (Kind::Requires(own) | Kind::Allows(own) | Kind::Renamed { then: own, .. }) = each.kind else {
                return None;
            };
            Some((foreign.clone().find(|name| lists(own, name.as_bytes()))?, each.releases))
        })
    }
}

pub(super) fn differences(dialect: &Dialect) -> impl Iterator<Item = &'static Difference> + Clone + use<> {
    dialect.interface::<History>().map_or(&[][..], |history| history.0).iter().copied().flatten()
}

pub(super) fn lists(names: &str, name: &[u8]) -> bool {
    names.split_ascii_whitespace().any(|each| each.as_bytes() == name)
}

/// `name` without its dialect's prefix.
pub(super) fn mnemonic(name: &str) -> &str {
    name.split_once('.').map_or(name, |(_, own)| own)
}
