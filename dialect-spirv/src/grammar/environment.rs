//! What a module declares, and how that grows to meet a need.

use std::fmt;

use hashbrown::HashSet;
use mlirs_core::definition::Enumeration;
use spirv::Capability;

use super::need::{Need, implied_by, name_of_capability};
use crate::{Extension, VerCapExt, Version};

/// A version, capabilities and extensions, of which the dialect's enumerations need not have all.
#[derive(Clone)]
pub(crate) struct Environment {
    version: Version,
    capabilities: Vec<Capability>,
    extensions: Vec<String>,
    /// The capabilities, with those that they imply.
    enabled: HashSet<Capability>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Addition {
    Capability(Capability),
    Extension(&'static str),
}

impl Environment {
    pub(crate) fn new(version: Version) -> Self {
        Self { version, capabilities: Vec::new(), extensions: Vec::new(), enabled: HashSet::new() }
    }

    pub(crate) fn of_triple(triple: &VerCapExt) -> Self {
        let mut environment = Self::new(triple.version());
        let capabilities = triple.capabilities().iter().filter_map(|each| Capability::from_u32(each.value()));
        capabilities.for_each(|capability| environment.add_capability(capability));
        environment.extensions.extend(triple.extensions().iter().map(ToString::to_string));
        environment
    }

    pub(crate) fn add_capability(&mut self, capability: Capability) {
        self.capabilities.push(capability);
        if !self.has(capability) {
            self.enabled.extend(implied_by(capability));
        }
    }

    pub(crate) fn add_extension(&mut self, name: &str) {
        if !self.has_extension(name) {
            self.extensions.push(name.into());
        }
    }

    pub(crate) fn raise_version(&mut self, least: Version) {
        self.version = self.version.max(least);
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }

    pub(crate) fn declared(&self) -> &[Capability] {
        &self.capabilities
    }

    pub(crate) fn extensions(&self) -> &[String] {
        &self.extensions
    }

    pub(crate) fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|each| each == name)
    }

    pub(crate) fn has(&self, capability: Capability) -> bool {
        self.enabled.contains(&capability)
    }

    pub(crate) fn meets(&self, need: &Need) -> bool {
        self.has_capability_for(need) && self.has_version_for(need)
    }

    /// Whether `addition` would bring nothing new.
    pub(crate) fn covers(&self, addition: Addition) -> bool {
        match addition {
            Addition::Capability(capability) => self.has(capability),
            Addition::Extension(extension) => {
                let is_core = |need: Need| need.extensions.contains(&extension) && self.is_core(&need);
                self.has_extension(extension) || self.capabilities.iter().copied().map(Need::of_capability).any(is_core)
            }
        }
    }

    /// Adds what `need` asks for, if there is just one way to do that with what `is_allowed`.
    pub(crate) fn grow_to_meet(&mut self, need: &Need, is_allowed: &dyn Fn(Addition) -> bool) -> Vec<Addition> {
        let additions = self.plan(need, is_allowed).unwrap_or_default();
        for &addition in &additions {
            match addition {
                Addition::Capability(capability) => self.add_capability(capability),
                Addition::Extension(extension) => self.add_extension(extension),
            }
        }
        additions
    }

    /// What is missing for `need`, in words that follow "needs".
    pub(crate) fn lack(&self, need: &Need) -> String {
        let version = self.lack_of_version(need);
        if self.has_capability_for(need) {
            return version.unwrap_or_default();
        }
        let choices = usual_choices(need);
        let names: Vec<_> = choices.iter().map(|&choice| format!("'{}'", name_of_capability(choice))).collect();
        let version = match choices[..] {
            [only] => self.lack_of_version(&Need::of_capability(only)).or(version),
            _ => version,
        };
        format!(
            "the capability {}{}",
            names.join(" or "),
            version.map(|it| format!(" (with {it})")).unwrap_or_default()
        )
    }

    fn lack_of_version(&self, need: &Need) -> Option<String> {
        if let Some(last) = need.until.filter(|&last| self.version > last) {
            return Some(format!("a version up to {last}"));
        }
        let extensions = need.extensions.iter().map(|name| match Need::of_extension(name).since {
            Some(first) if first > self.version => format!("version {first} and the extension '{name}'"),
            _ => format!("the extension '{name}'"),
        });
        let ways = need.since.iter().map(|first| format!("version {first}")).chain(extensions);
        (!self.has_version_for(need)).then(|| ways.collect::<Vec<_>>().join(" or "))
    }

    pub(crate) fn has_capability_for(&self, need: &Need) -> bool {
        need.capabilities.is_empty() || need.capabilities.iter().any(|&capability| self.has(capability))
    }

    pub(crate) fn has_version_for(&self, need: &Need) -> bool {
        let is_extended = || need.extensions.iter().any(|extension| self.has_extension(extension));
        need.until.is_none_or(|last| self.version <= last) && (self.is_core(need) || is_extended())
    }

    fn is_core(&self, need: &Need) -> bool {
        need.since.is_some_and(|first| first <= self.version)
    }

    fn plan(&self, need: &Need, is_allowed: &dyn Fn(Addition) -> bool) -> Option<Vec<Addition>> {
        let mut additions = Vec::new();
        if !self.has_capability_for(need) {
            let capability = self.choose_capability(need, is_allowed)?;
            additions.push(Addition::Capability(capability));
            additions.extend(self.plan(&Need::of_capability(capability), is_allowed)?);
        }
        let is_it = |each: &Addition| matches!(each, Addition::Extension(it) if need.extensions.contains(it));
        if !self.has_version_for(need) && !additions.iter().any(is_it) {
            additions.push(Addition::Extension(self.choose_extension(need, is_allowed)?));
        }
        Some(additions)
    }

    fn choose_capability(&self, need: &Need, is_allowed: &dyn Fn(Addition) -> bool) -> Option<Capability> {
        let mut choices = usual_choices(need);
        choices.retain(|&choice| {
            !self.would_change_kind(choice)
                && is_allowed(Addition::Capability(choice))
                && self.plan(&Need::of_capability(choice), is_allowed).is_some()
        });
        let is_core = |&choice: &Capability| self.is_core(&Need::of_capability(choice));
        if choices.iter().any(is_core) {
            choices.retain(is_core);
        }
        let is_least = |choice: &Capability| choices.iter().all(|&other| implied_by(other).contains(choice));
        choices.iter().copied().find(is_least)
    }

    /// No client takes a module that is both a shader and a kernel.
    fn would_change_kind(&self, capability: Capability) -> bool {
        use Capability::{Kernel, Shader};
        let brings = |kind| !self.has(kind) && implied_by(capability).contains(&kind);
        (self.has(Shader) && brings(Kernel)) || (self.has(Kernel) && brings(Shader))
    }

    /// Extensions that have one feature are a vendor's and the one that Khronos made of it, so the latter is taken.
    fn choose_extension(&self, need: &Need, is_allowed: &dyn Fn(Addition) -> bool) -> Option<&'static str> {
        let usable = need.extensions.iter().copied().filter(|name| self.meets(&Need::of_extension(name)));
        let allowed = usable.filter(|name| is_allowed(Addition::Extension(name)));
        allowed.min_by_key(|name| (Extension::from_name(name.as_bytes()).is_none(), !name.starts_with("SPV_KHR_")))
    }
}

impl fmt::Display for Addition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Capability(capability) => write!(f, "the capability '{}'", name_of_capability(capability)),
            Self::Extension(extension) => write!(f, "the extension '{extension}'"),
        }
    }
}

/// Those that the dialect has a name for, if it has any.
fn usual_choices(need: &Need) -> Vec<Capability> {
    let mut choices = need.choices().to_vec();
    choices.retain(|&choice| crate::Capability::from_value(choice as u32).is_some());
    if choices.is_empty() { need.choices().to_vec() } else { choices }
}
