//! What a module must declare to use a feature.

use mlirs_core::definition::Enumeration;
use rspirv::grammar::{GLSL_STD_450_INSTRUCTION_TABLE, INSTRUCTION_TABLE};
use spirv::{BuiltIn, Capability, MemorySemantics};

use super::{Feature, OperandKind, case, versions};
use crate::Version;

/// One of the capabilities, if there are any; and a version that has the feature, or one of the extensions.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Need {
    pub(crate) capabilities: Vec<Capability>,
    /// The first capability is the one that is meant for the purpose; the others only allow it too.
    prefers_first: bool,
    /// `None` if only extensions have the feature.
    pub(crate) since: Option<Version>,
    pub(crate) until: Option<Version>,
    pub(crate) extensions: Vec<&'static str>,
}

impl Need {
    const NOTHING: Self = Self {
        capabilities: Vec::new(),
        prefers_first: false,
        since: Some(Version::V1_0),
        until: None,
        extensions: Vec::new(),
    };

    /// The row of the table for `feature`.
    pub(crate) fn of(feature: Feature) -> Self {
        let until = versions::last_with(feature);
        let (capabilities, extensions) = match feature {
            Feature::Instruction(opcode) => match INSTRUCTION_TABLE.lookup_opcode(opcode as u32) {
                Some(row) if came_with(row.capabilities, feature) => {
                    return Self { capabilities: row.capabilities.to_vec(), until, ..Self::NOTHING };
                }
                Some(row) => (row.capabilities.to_vec(), row.extensions.to_vec()),
                None => return Self::NOTHING,
            },
            Feature::Gl(number) => match GLSL_STD_450_INSTRUCTION_TABLE.lookup_opcode(number) {
                Some(row) => (row.capabilities.to_vec(), Vec::new()),
                None => return Self::NOTHING,
            },
            Feature::Cl(_) => return Self::NOTHING,
            Feature::Case(kind, value) => match case(kind, value) {
                Some(case) if is_free_to_name(kind, value) => (Vec::new(), case.required_extensions()),
                Some(case) => (case.required_capabilities(), case.required_extensions()),
                None => return Self::NOTHING,
            },
        };
        let since = versions::first_with(feature).or(extensions.is_empty().then_some(Version::V1_0));
        Self { capabilities, since, until, extensions, ..Self::NOTHING }
    }

    /// The version or the extension that `capability` needs.
    pub(crate) fn of_capability(capability: Capability) -> Self {
        Self::of(Feature::Case(OperandKind::Capability, capability as u32))
    }

    /// The first of `capabilities`, unless the module has another of them.
    pub(crate) fn capability(capabilities: &[Capability]) -> Self {
        Self { capabilities: capabilities.to_vec(), prefers_first: true, ..Self::NOTHING }
    }

    /// The capabilities of which one should be declared, if the module has none.
    pub(super) fn choices(&self) -> &[Capability] {
        if self.prefers_first { &self.capabilities[..1] } else { &self.capabilities }
    }

    pub(crate) fn version(since: Version) -> Self {
        Self { since: Some(since), ..Self::NOTHING }
    }

    /// What importing the set of extended instructions with this name needs.
    pub(crate) fn of_set(name: &[u8]) -> Self {
        const AMD: [&str; 4] = [
            "SPV_AMD_gcn_shader",
            "SPV_AMD_shader_ballot",
            "SPV_AMD_shader_explicit_vertex_parameter",
            "SPV_AMD_shader_trinary_minmax",
        ];
        if name.starts_with(b"NonSemantic.") {
            return Self { extensions: vec!["SPV_KHR_non_semantic_info"], ..Self::version(Version::V1_6) };
        }
        let extension = AMD.into_iter().find(|each| each.as_bytes() == name);
        extension.map_or(Self::NOTHING, |extension| Self { since: None, extensions: vec![extension], ..Self::NOTHING })
    }

    /// The version that the extension `name` extends.
    pub(crate) fn of_extension(name: &str) -> Self {
        Self::version(versions::first_for_extension(name))
    }
}

/// Whether each of `capabilities` is as new as `feature`, so that it brings the need of a version or an extension.
fn came_with(capabilities: &[Capability], feature: Feature) -> bool {
    let first = versions::first_with(feature).unwrap_or(Version::V1_1);
    let is_as_new = |&capability: &Capability| Need::of_capability(capability).since.is_none_or(|since| since >= first);
    !capabilities.is_empty() && capabilities.iter().all(is_as_new)
}

/// As the user writes it, where the dialect has the capability.
pub(crate) fn name_of_capability(capability: Capability) -> String {
    crate::Capability::from_value(capability as u32).map_or_else(|| format!("{capability:?}"), |own| own.to_string())
}

/// `capability` and all that it declares too.
pub(super) fn implied_by(capability: Capability) -> Vec<Capability> {
    directly_implied_by(capability).into_iter().flat_map(implied_by).chain([capability]).collect()
}

pub(crate) fn directly_implied_by(capability: Capability) -> Vec<Capability> {
    rspirv::dr::Operand::Capability(capability).required_capabilities()
}

/// Whether a case may stand without the capabilities that the grammar lists for it. For a capability, those are the
/// ones that it implies. The others are what compilers of GLSL write into every shader, used or not.
fn is_free_to_name(kind: OperandKind, value: u32) -> bool {
    match kind {
        OperandKind::Capability => true,
        OperandKind::BuiltIn => {
            matches!(BuiltIn::from_u32(value), Some(BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance))
        }
        OperandKind::MemorySemantics => value == MemorySemantics::ATOMIC_COUNTER_MEMORY.bits(),
        _ => false,
    }
}
