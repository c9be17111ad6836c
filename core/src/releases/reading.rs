//! Reading one file as one release, and what that shows about the file.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, Mutex, PoisonError};

use super::history::{Difference, Kind, differences, lists, mnemonic};
use super::{History, Releases, Spelling, only, since};
use crate::base::{Diagnostic, Name, Result};
use crate::definition::{AttributeDefinition, Context, Dialect, OpDefinition, TypeDefinition};

/// How sure it is that a file is of a release.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Certainty {
    /// The user says so, and wants nothing that the release lacks.
    Named,
    /// It is the first to be tried.
    Presumed,
    /// It is a guess, to be given up as soon as something speaks against it.
    Trial,
}

/// Every question about the release goes through this, so it knows which other releases would have fared the same.
pub(crate) struct Reading {
    pub(crate) release: u32,
    is_trial: bool,
    pub(crate) is_named: bool,
    /// The differences that are not about ops.
    of_data: Vec<(&'static Dialect, &'static Difference)>,
    /// The releases that would have read nothing that this one failed on.
    no_better: AtomicU32,
    /// The releases that would have read the same, if anything.
    same_meaning: AtomicU32,
    is_refuted: AtomicBool,
    has_evidence: AtomicBool,
    has_refusal: AtomicBool,
    is_doubted: AtomicBool,
    needs_upgrade: AtomicBool,
    /// The kinds of added op that the file names as the release would name an unknown one.
    generic_additions: Mutex<Vec<&'static OpDefinition>>,
}

/// What has been learnt.
impl Reading {
    pub(crate) fn new(context: &Context, release: u32, certainty: Certainty) -> Self {
        let (is_trial, is_named) = (certainty == Certainty::Trial, certainty == Certainty::Named);
        let all = context.dialects().flat_map(|dialect| differences(dialect).map(move |each| (dialect, each)));
        let others = if is_trial { Releases::ALL } else { only(release) };
        Self {
            release,
            is_trial,
            is_named,
            of_data: all.filter(|(_, each)| !each.is_about_ops() && (is_named || !each.needs_name)).collect(),
            no_better: others.0.into(),
            same_meaning: others.0.into(),
            is_refuted: false.into(),
            has_evidence: false.into(),
            has_refusal: false.into(),
            is_doubted: false.into(),
            needs_upgrade: false.into(),
            generic_additions: Mutex::default(),
        }
    }

    /// Whether the release is one of `releases`, where that decides what something means.
    pub(crate) fn is_in(&self, releases: Releases) -> bool {
        let is_in = self.accepts_as(releases);
        narrow(&self.same_meaning, releases, is_in);
        is_in
    }

    /// The same, where it only decides whether something is accepted.
    pub(crate) fn accepts_as(&self, releases: Releases) -> bool {
        let is_in = releases.contains(self.release);
        narrow(&self.no_better, releases, is_in);
        is_in
    }

    /// The same, for something that has been met and that only `releases` have.
    pub(crate) fn has(&self, releases: Releases) -> bool {
        let is_in = self.accepts_as(releases);
        (if is_in { &self.has_evidence } else { &self.is_doubted }).store(true, Relaxed);
        is_in
    }

    /// The same, where the others may pass it through as something unknown.
    fn has_or_passes(&self, releases: Releases) -> bool {
        self.is_in(releases);
        self.has(releases)
    }

    /// The releases that need not be tried after this one has failed, or has succeeded.
    pub(crate) fn settles(&self, has_succeeded: bool) -> Releases {
        Releases((if has_succeeded { &self.same_meaning } else { &self.no_better }).load(Relaxed))
    }

    /// Marks `error` as one that shows the file not to be of this release.
    pub(crate) fn refute(&self, error: Diagnostic) -> Diagnostic {
        self.is_refuted.store(true, Relaxed);
        error
    }

    pub(crate) fn is_refuted(&self) -> bool {
        self.is_refuted.load(Relaxed)
    }

    /// Whether reading on can tell nobody anything.
    pub(crate) fn is_given_up(&self) -> bool {
        self.is_trial && self.is_refuted()
    }

    pub(crate) fn note_evidence(&self) {
        self.has_evidence.store(true, Relaxed);
    }

    /// Whether the file has something that this release has and today's has not.
    pub(crate) fn has_evidence(&self) -> bool {
        self.has_evidence.load(Relaxed)
    }

    /// Whether more speaks for the release than that the file can be read as it.
    pub(crate) fn is_established(&self) -> bool {
        !self.is_trial || self.has_evidence()
    }

    /// Whether the file has something of this release that has no equivalent today.
    pub(crate) fn has_refusal(&self) -> bool {
        self.has_refusal.load(Relaxed)
    }

    pub(crate) fn refuse(&self, name: impl Display, releases: Releases, reason: impl Display) -> Diagnostic {
        self.has_refusal.store(true, Relaxed);
        Diagnostic::error(format_args!("'{name}' of {releases} has no equivalent today: {reason}"))
    }

    pub(crate) fn refuse_token(&self) -> Diagnostic {
        self.refuse("token", since(23), "no op that is known here makes or takes a value of this type")
    }

    pub(crate) fn doubt(&self) {
        self.is_doubted.store(true, Relaxed);
    }

    /// Whether the file has something of another release, which this one can at best pass through.
    pub(crate) fn is_doubted(&self) -> bool {
        self.is_doubted.load(Relaxed)
    }

    pub(crate) fn needs_upgrade(&self) -> bool {
        self.needs_upgrade.load(Relaxed)
    }

    pub(crate) fn lacks(&self, what: impl Display, releases: Releases) -> Diagnostic {
        self.refute(Diagnostic::error(format_args!("{releases} has no {what}")))
    }
}

/// Ops.
impl Reading {
    /// The op of this full name. It is an error if the release is known not to have it, or if it has no equivalent.
    pub(crate) fn op(&self, context: &Context, name: &[u8]) -> Result<Option<&'static OpDefinition>> {
        let Some(dot) = memchr::memchr(b'.', name) else { return Ok(None) };
        let Some(dialect) = self.dialect(context, &name[..dot])? else { return Ok(None) };
        let (own, shown) = (&name[dot + 1..], name.escape_ascii());
        let today = |own: &[u8]| context.op([dialect.name().as_bytes(), b".", own].concat());
        let (declared, mut absence) = (today(own), None);
        if self.is_named && declared.is_some_and(|op| History::is_added(op, dialect, self.release)) {
            return Ok(None);
        }
        // Today's ops are looked up often, and most differences cannot matter to them.
        let matters = |each: &&Difference| self.is_trial || declared.is_none() || each.releases.contains(self.release);
        for each in differences(dialect).filter(matters) {
            match each.kind {
                Kind::Named(then) if then.as_bytes() == own && self.has(each.releases) => {
                    return Ok(today(each.subjects.as_bytes()));
                }
                Kind::OwnOps(ops) => match ops.iter().find(|op| mnemonic(op.name()).as_bytes() == own) {
                    Some(op) if declared.is_some() && self.is_in(each.releases) => return Ok(Some(op)),
                    Some(op) if declared.is_none() && self.has(each.releases) => return Ok(Some(op)),
                    _ => {}
                },
                Kind::Refused(reason) if each.is_about(own) && self.has(each.releases) => {
                    return Err(self.refuse(shown, each.releases, reason));
                }
                Kind::Kept(owner) if each.is_about(own) && self.has(each.releases) => {
                    let reason = format_args!("it has moved to the dialect '{owner}', which is not registered");
                    let moved = context.op([owner.as_bytes(), b".", own].concat());
                    return moved.map(Some).ok_or_else(|| self.refuse(shown, each.releases, reason));
                }
                Kind::LacksOps | Kind::Named(_) if each.releases.contains(self.release) && each.is_about(own) => {
                    absence = Some(each.releases);
                }
                _ => {}
            }
        }
        match absence.filter(|&releases| self.accepts_as(releases)) {
            Some(releases) => Err(self.lacks(format_args!("op '{shown}'"), releases)),
            None => Ok(declared),
        }
    }

    /// Notes that the file has ops of this kind in generic form or in bytecode.
    pub(crate) fn note_generic(&self, context: &Context, op: &'static OpDefinition) {
        if context.dialect(op.dialect_name()).is_some_and(|dialect| History::is_added(op, dialect, self.release)) {
            let mut known = self.generic_additions.lock().unwrap_or_else(PoisonError::into_inner);
            if !known.contains(&op) {
                known.push(op);
            }
        }
    }

    pub(crate) fn generic_additions(&self) -> Vec<&'static OpDefinition> {
        self.generic_additions.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// What other releases have by the name of an op that this one does not know.
    pub(crate) fn elsewhere(context: &Context, name: &[u8]) -> Option<String> {
        let dot = memchr::memchr(b'.', name).unwrap_or(name.len());
        let (prefix, own) = (&name[..dot], name.get(dot + 1..).unwrap_or_default());
        let mut all = context.dialects().flat_map(|dialect| differences(dialect).map(|each| (dialect.name(), each)));
        all.find_map(|(dialect, &Difference { releases, subjects, kind, .. })| match kind {
            Kind::Prefix if subjects.as_bytes() == prefix => Some(format!("{releases} had this name for '{dialect}'")),
            _ if dialect.as_bytes() != prefix => None,
            Kind::Named(then) if then.as_bytes() == own => {
                Some(format!("{releases} had this name for '{dialect}.{subjects}'"))
            }
            Kind::OwnOps(ops) => {
                let op = ops.iter().find(|op| op.name().as_bytes() == name)?;
                Some(format!("only {releases} had this op. {}", op.description()))
            }
            Kind::LacksAddedOps(lists) if lists.concat().iter().any(|op| op.name().as_bytes() == name) => {
                Some("no release of MLIR has this op; it is read unless a release is named".to_owned())
            }
            Kind::Kept(owner) if lists(subjects, own) => Some(format!("after {releases} it moved to '{owner}'")),
            Kind::Refused(reason) if lists(subjects, own) => Some(format!("only {releases} had this op: {reason}")),
            _ => None,
        })
    }

    /// How the release writes ops of this kind, if not as they are declared. `is_by_position` is for bytecode.
    pub(crate) fn spelling(
        &self,
        context: &Context,
        definition: &'static OpDefinition,
        is_by_position: bool,
    ) -> Option<Arc<Spelling>> {
        let dialect = context.dialect(definition.dialect_name()).filter(|_| self.is_trial);
        for each in dialect.into_iter().flat_map(differences).filter(|each| each.concerns(definition)) {
            match each.kind {
                Kind::LacksOps | Kind::Named(_) | Kind::Limited(_) | Kind::LacksAddedRules => false,
                Kind::Spelt { .. } | Kind::Upgraded(_) => self.accepts_as(each.releases),
                Kind::Stored { .. } => self.is_in(each.releases),
                _ if is_by_position => self.is_in(each.releases),
                Kind::Lacks(_) | Kind::InDictionary(_) | Kind::Appends(_) => false,
                _ => self.accepts_as(each.releases),
            };
        }
        let spelling = Spelling::new(context, definition, self.release)?;
        if spelling.kinds.iter().any(|(kind, _)| matches!(kind, Kind::Upgraded(_))) {
            self.needs_upgrade.store(true, Relaxed);
        }
        let matters = spelling.kinds.iter().any(|(kind, _)| !matches!(kind, Kind::Limited(_)));
        matters.then(|| Arc::new(spelling))
    }
}

/// Dialects, types and attributes.
impl Reading {
    /// The dialect that has this prefix.
    pub(crate) fn dialect(&self, context: &Context, prefix: &[u8]) -> Result<Option<&'static Dialect>> {
        for &(dialect, each) in self.of_data.iter().filter(|(_, each)| matches!(each.kind, Kind::Prefix)) {
            if each.subjects.as_bytes() == prefix && self.has_or_passes(each.releases) {
                return Ok(Some(dialect));
            }
            if dialect.name().as_bytes() == prefix && self.accepts_as(each.releases) {
                return Err(self.lacks(format_args!("dialect '{}'", dialect.name()), each.releases));
            }
        }
        Ok(context.dialect(prefix))
    }

    /// Whether bytecode gives `dialect` a version, which says that an op of it has an appended property.
    pub(crate) fn has_version_of(&self, dialect: &Dialect) -> bool {
        differences(dialect).any(|each| matches!(each.kind, Kind::Appends(_)) && self.has(each.releases))
    }

    /// What the attribute that the file calls `name` is called today.
    pub(crate) fn attribute_name(&self, name: &[u8]) -> Name {
        let is_hint = |each: &Difference| matches!(each.kind, Kind::Hints) && each.is_about(name);
        if self.of_data.iter().any(|(_, each)| is_hint(each) && !self.is_in(each.releases)) {
            self.doubt();
        }
        let renamed =
            self.of_data.iter().filter(|(_, each)| matches!(each.kind, Kind::Prefix)).find_map(|(new, old)| {
                let rest = name.strip_prefix(old.subjects.as_bytes()).filter(|rest| rest.starts_with(b"."))?;
                self.has_or_passes(old.releases).then(|| Name::new([new.name().as_bytes(), rest].concat()))
            });
        renamed.unwrap_or_else(|| Name::new(name))
    }

    pub(crate) fn ty(&self, dialect: &Dialect, own: &[u8]) -> Result<Option<&'static TypeDefinition>> {
        let is_it = |definition: &&TypeDefinition| mnemonic(definition.name).as_bytes() == own;
        let spelt =
            self.data(dialect, own, |kind| if let Kind::Type(it) = kind { Some(it).filter(is_it) } else { None });
        Ok(spelt?.or_else(|| dialect.types.iter().copied().find(is_it)))
    }

    pub(crate) fn attribute(&self, dialect: &Dialect, own: &[u8]) -> Result<Option<&'static AttributeDefinition>> {
        let is_it = |definition: &&AttributeDefinition| mnemonic(definition.name).as_bytes() == own;
        let pick = |kind| if let Kind::Attribute(it) = kind { Some(it).filter(is_it) } else { None };
        Ok(self.data(dialect, own, pick)?.or_else(|| dialect.attributes.iter().copied().find(is_it)))
    }

    /// What the case that the file calls `name` is called today.
    pub(crate) fn case<'n>(&self, enumeration: &AttributeDefinition, name: &'n [u8]) -> Result<&'n [u8]> {
        for &(_, each) in &self.of_data {
            let (Kind::LacksCases(owner) | Kind::NamedCase(owner, _) | Kind::RefusedCases(owner, _)) = each.kind else {
                continue;
            };
            if !std::ptr::eq(owner, enumeration) {
                continue;
            }
            if let Kind::RefusedCases(_, reason) = each.kind {
                if each.is_about(name) && self.has(each.releases) {
                    return Err(self.refuse(name.escape_ascii(), each.releases, reason));
                }
                continue;
            }
            if matches!(each.kind, Kind::NamedCase(_, then) if then.as_bytes() == name) && self.has(each.releases) {
                return Ok(each.subjects.as_bytes());
            }
            if each.releases.contains(self.release) && each.is_about(name) && self.accepts_as(each.releases) {
                return Err(self.lacks(format_args!("case '{}'", name.escape_ascii()), each.releases));
            }
        }
        Ok(name)
    }

    /// The definition that `pick` finds among the differences of the release.
    fn data<T>(&self, dialect: &Dialect, own: &[u8], pick: impl Fn(Kind) -> Option<T>) -> Result<Option<T>> {
        let shown = || format!("{}.{}", dialect.name(), own.escape_ascii());
        for &(_, each) in self.of_data.iter().filter(|(owner, _)| std::ptr::eq(*owner, dialect)) {
            match (each.kind, pick(each.kind)) {
                (_, Some(definition)) if self.accepts_as(each.releases) => return Ok(Some(definition)),
                (Kind::LacksData, _) if each.is_about(own) && self.accepts_as(each.releases) => {
                    return Err(self.lacks(format_args!("'{}'", shown()), each.releases));
                }
                (Kind::RefusedData(reason), _) if each.is_about(own) && self.has(each.releases) => {
                    return Err(self.refuse(shown(), each.releases, reason));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// Keeps in `set` the releases that are, or are not, among `releases`.
fn narrow(set: &AtomicU32, releases: Releases, is_in: bool) {
    let kept = if is_in { releases.0 } else { !releases.0 };
    // Threads that only read a number do not contend for it.
    if set.load(Relaxed) & !kept != 0 {
        set.fetch_and(kept, Relaxed);
    }
}
