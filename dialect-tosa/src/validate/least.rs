//! Finding the least target that a model fits, by asking the validator.

use mlirs_core::definition::Enumeration;
use mlirs_core::{Diagnostic, OpRef, Result};

use super::Validate;
use super::target::first_version;
use crate::{Extension, Level, Profile, SpecificationVersion, TargetEnv};

/// The oldest version, then the lowest level, and then no profile or extension that `root` can do without. The error is
/// the first objection to the widest target.
pub(crate) fn least_target(root: OpRef<'_>) -> Result<TargetEnv> {
    let objection = |target: &TargetEnv| {
        let mut all = Vec::new();
        Validate::new().check(root, target, &mut all);
        all.into_iter().min_by_key(Diagnostic::offset)
    };
    let mut last_objection = None;
    for version in [SpecificationVersion::V1_0, SpecificationVersion::V1_1Draft] {
        for level in [Level::EightK, Level::None] {
            let known = Extension::CASES.iter().filter_map(|(_, number)| Extension::from_value(number));
            let extensions = known.filter(|&each| each != Extension::None && first_version(each) <= version);
            let widest = TargetEnv::new(version, level, [Profile::Int, Profile::Fp], extensions);
            last_objection = objection(&widest);
            if last_objection.is_none() {
                return Ok(narrowed(&widest, |target| objection(target).is_none()));
            }
        }
    }
    Err(last_objection.expect("the loops end early if there is none"))
}

fn narrowed(widest: &TargetEnv, fits: impl Fn(&TargetEnv) -> bool) -> TargetEnv {
    let target = |profiles: &[Profile], extensions: &[Extension]| {
        TargetEnv::new(widest.specification_version(), widest.level(), profiles.to_vec(), extensions.to_vec())
    };
    let extensions = needed(widest.extensions(), |extensions| fits(&target(widest.profiles(), extensions)));
    let profiles = needed(widest.profiles(), |profiles| !profiles.is_empty() && fits(&target(profiles, &extensions)));
    target(&profiles, &extensions)
}

/// Leaves out, from the last to the first, each of `all` that the rest `suffice` without.
fn needed<T: Copy>(all: &[T], suffice: impl Fn(&[T]) -> bool) -> Vec<T> {
    // Most models need no extension.
    if suffice(&[]) {
        return Vec::new();
    }
    let mut kept = all.to_vec();
    for position in (0..all.len()).rev() {
        let left_out = kept.remove(position);
        if !suffice(&kept) {
            kept.insert(position, left_out);
        }
    }
    kept
}
