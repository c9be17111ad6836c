//! The target of a module: how it gets one, and how it is found.

use std::fmt::Display;
use std::rc::Rc;

use hashbrown::HashMap;
use mlirs_core::definition::{Enumeration, PassOptions};
use mlirs_core::releases::{CURRENT, NEWEST};
use mlirs_core::{Diagnostic, Module, OpId, OpRef, Operation, Pass, PassDefinition, Result, Traits};

use crate::attributes::joined;
use crate::{Extension, Level, Profile, SpecificationVersion, TargetEnv};

const ATTRIBUTE: &str = "tosa.target_env";

/// The extensions after this one came with later releases.
const LAST_OF_22: Extension = Extension::Shape;

/// What messages give as the version of `none`, which no specification has.
const NO_VERSION: &str = "0.0";

/// `--tosa-attach-target`: records a target on a module, for [`Validate`](crate::Validate) to check it against.
#[derive(Clone, Debug)]
pub struct AttachTarget {
    target: TargetEnv,
}

impl AttachTarget {
    /// The pass that sets the module's `tosa.target_env` to `target`.
    pub fn new(target: TargetEnv) -> Self {
        Self { target }
    }

    fn from_options(options: &mut PassOptions) -> Result<Box<dyn Pass>> {
        let version = options.take("specification_version").map(|name| named("specification version", &name));
        let level = options.take("level").map(|name| named("level", &name));
        Ok(Box::new(Self::new(TargetEnv::new(
            version.unwrap_or(Ok(SpecificationVersion::V1_0))?,
            level.unwrap_or(Ok(Level::EightK))?,
            all_named::<Profile>("profile", &options.list("profiles"))?,
            all_named::<Extension>("extension", &options.list("extensions"))?,
        ))))
    }
}

impl Pass for AttachTarget {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        // A file of MLIR 22 is written for MLIR 22.
        let is_current = module.input_release().is_some_and(|release| release <= CURRENT);
        if let Some(later) = self.target.extensions().iter().find(|&&each| is_current && each > LAST_OF_22) {
            let cases =
                Extension::CASES.iter().filter(|&(case, number)| case != "none" && number <= LAST_OF_22.value());
            let note = format!("MLIR {NEWEST} has it; say --input-release={NEWEST} if the file can be read as that");
            return Err(unknown("extension", &later.to_string(), cases).with_note(note));
        }
        module.edit().set_attribute(root, ATTRIBUTE, self.target.clone())
    }
}

pub(crate) static ATTACH_TARGET: PassDefinition =
    PassDefinition::new("tosa-attach-target", "Record a TOSA target on the module", AttachTarget::from_options)
        .titled("TosaAttachTarget")
        .on("builtin.module");

/// The targets of the inner modules that have their own.
#[derive(Default)]
pub(super) struct InnerTargets(HashMap<OpId, Rc<TargetEnv>>);

impl InnerTargets {
    /// Takes the ops inside the root in the order of the file, and gives the inner target that holds for each.
    pub(super) fn visit(&mut self, op: OpRef<'_>) -> Result<Option<Rc<TargetEnv>>> {
        let target = if op.has(Traits::SYMBOL_TABLE) && op.attribute(ATTRIBUTE).is_some() {
            Some(Rc::new(of(op)?))
        } else {
            op.parent_op().and_then(|parent| self.0.get(&parent.id()).cloned())
        };
        if let Some(target) = target.as_ref().filter(|_| !op.regions().is_empty()) {
            self.0.insert(op.id(), Rc::clone(target));
        }
        Ok(target)
    }
}

/// The target of the nearest module that has one, from `op` outward; an error if its parts contradict each other.
pub(super) fn of(op: OpRef<'_>) -> Result<TargetEnv> {
    let mut tables = std::iter::once(op).chain(op.ancestors()).filter(|around| around.has(Traits::SYMBOL_TABLE));
    let Some(stated) = tables.find_map(|table| table.attribute(ATTRIBUTE)) else {
        return Ok(TargetEnv::new(SpecificationVersion::V1_0, Level::EightK, [Profile::Int, Profile::Fp], []));
    };
    let no_target = || op.emit_error(format_args!("'{ATTRIBUTE}' must be a '#{ATTRIBUTE}<...>', not {stated}"));
    let target = stated.downcast::<TargetEnv>().ok_or_else(no_target)?;
    let version = target.specification_version();
    let incompatible = |kind: &str, name: &dyn Display, least: &str| {
        Err(op.emit_error(format_args!(
            "{kind} '{name}' is not compatible with the target version {}, minimum required version is {least}",
            number(version)
        )))
    };
    if target.profiles().contains(&Profile::None) {
        return incompatible("profile", &Profile::None, NO_VERSION);
    }
    for extension in target.extensions() {
        match extension {
            Extension::None => return incompatible("extension", extension, NO_VERSION),
            _ if version < first_version(*extension) => {
                return incompatible("extension", extension, number(first_version(*extension)));
            }
            _ => {}
        }
    }
    Ok(target.clone())
}

pub(super) fn first_version(extension: Extension) -> SpecificationVersion {
    if extension >= Extension::Mxfp { SpecificationVersion::V1_1Draft } else { SpecificationVersion::V1_0 }
}

/// How messages spell a version.
pub(super) fn number(version: SpecificationVersion) -> &'static str {
    match version {
        SpecificationVersion::V1_0 => "1.0",
        SpecificationVersion::V1_1Draft => "1.1",
    }
}

fn named<E: Enumeration>(kind: &str, name: &str) -> Result<E> {
    E::from_name(name).ok_or_else(|| unknown(kind, name, E::CASES.iter()))
}

/// A target that lists `none` can be attached but not validated against, so the error does not offer it.
fn all_named<E: Enumeration>(kind: &str, names: &[String]) -> Result<Vec<E>> {
    let offered = || E::CASES.iter().filter(|&(case, _)| case != "none");
    names.iter().map(|name| E::from_name(name).ok_or_else(|| unknown(kind, name, offered()))).collect()
}

fn unknown(kind: &str, name: &str, cases: impl Iterator<Item = (&'static str, u32)>) -> Diagnostic {
    let (name, cases) = (name.escape_debug(), joined(cases.map(|(case, _)| case)));
    Diagnostic::error(format_args!("Unknown TOSA {kind} name passed in '{name}', supported {kind}s are: {cases}"))
}
