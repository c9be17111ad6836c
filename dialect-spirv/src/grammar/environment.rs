//! What a module declares, and how that grows to meet a need.

use std::fmt;

use hashbrown::HashSet;
use mlirs_core::definition::Enumeration;
use spirv::Capability;

use super::need::{Need, implied_by, name_of_capability};
use crate::enums::name_of;
use crate::{Extension, VerCapExt, Version};

/// A version, capabilities and extensions. The version never changes.
pub(crate) struct Environment {
    version: Version,
    capabilities: Vec<crate::Capability>,
    extensions: Vec<Extension>,
    /// The capabilities, with those that they imply.
    enabled: HashSet<Capability>,
}

#[derive(Clone, Copy)]
pub(crate) enum Addition {
    Capability(Capability),
    Extension(Extension),
}

impl Environment {
    pub(crate) fn new(triple: &VerCapExt) -> Self {
        let (capabilities, extensions) = (triple.capabilities().to_vec(), triple.extensions().to_vec());
        let mut environment = Self { version: triple.version(), capabilities, extensions, enabled: HashSet::new() };
        environment.enabled = environment.declared().flat_map(implied_by).collect();
        environment
    }

    pub(crate) fn triple(&self) -> VerCapExt {
        VerCapExt::new(self.version, self.capabilities.clone(), self.extensions.clone())
    }

    pub(crate) fn version(&self) -> Version {
        self.version
    }

    pub(crate) fn declared(&self) -> impl Iterator<Item = Capability> {
        self.capabilities.iter().filter_map(|capability| Capability::from_u32(capability.value()))
    }

    pub(crate) fn extensions(&self) -> &[Extension] {
        &self.extensions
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
                let is_core = |need: Need| need.extensions.contains(&name_of(extension)) && self.is_core(&need);
                self.extensions.contains(&extension) || self.declared().map(Need::of_capability).any(is_core)
            }
        }
    }

    /// Adds what `need` asks for, if there is just one way to do that with what `is_allowed`.
    pub(crate) fn grow_to_meet(&mut self, need: &Need, is_allowed: &dyn Fn(Addition) -> bool) -> Vec<Addition> {
        let additions = self.plan(need, is_allowed).unwrap_or_default();
        for &addition in &additions {
            match addition {
                Addition::Capability(capability) => {
                    self.capabilities.extend(crate::Capability::from_value(capability as u32));
                    self.enabled.extend(implied_by(capability));
                }
                Addition::Extension(extension) if self.extensions.contains(&extension) => {}
                Addition::Extension(extension) => self.extensions.push(extension),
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
        let mut choices = need.choices().to_vec();
        if choices.iter().any(|&choice| is_in_dialect(choice)) {
            choices.retain(|&choice| is_in_dialect(choice));
        }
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

    fn has_capability_for(&self, need: &Need) -> bool {
        need.capabilities.is_empty() || need.capabilities.iter().any(|&capability| self.has(capability))
    }

    fn has_version_for(&self, need: &Need) -> bool {
        let is_extended = || self.extensions.iter().any(|&extension| need.extensions.contains(&name_of(extension)));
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
        let is_it =
            |each: &Addition| matches!(each, Addition::Extension(it) if need.extensions.contains(&name_of(*it)));
        if !self.has_version_for(need) && !additions.iter().any(is_it) {
            additions.push(Addition::Extension(self.choose_extension(need, is_allowed)?));
        }
        Some(additions)
    }

    fn choose_capability(&self, need: &Need, is_allowed: &dyn Fn(Addition) -> bool) -> Option<Capability> {
        let mut choices = need.choices().to_vec();
        choices.retain(|&choice| {
            is_in_dialect(choice)
                && !self.would_change_kind(choice)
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
    fn choose_extension(&self, need: &Need, is_allowed: &dyn Fn(Addition) -> bool) -> Option<Extension> {
        let usable = need.extensions.iter().filter(|name| self.meets(&Need::of_extension(name)));
        let known = usable.filter_map(|name| Extension::from_name(name.as_bytes()));
        let allowed = known.filter(|&extension| is_allowed(Addition::Extension(extension)));
        allowed.min_by_key(|&extension| !name_of(extension).starts_with("SPV_KHR_"))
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

fn is_in_dialect(capability: Capability) -> bool {
    crate::Capability::from_value(capability as u32).is_some()
}
