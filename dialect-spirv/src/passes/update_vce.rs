//! `--spirv-update-vce`. It asks the check before an export what the module needs, so the two cannot disagree.

use hashbrown::HashMap;
use mlirs_core::{Diagnostic, Module, OpId, OpRef, Operation, Pass, PassDefinition, Result};
use spirv::Capability;

use crate::binary::{Wish, requirements, wishes_of};
use crate::grammar::{Addition, Environment, Need, directly_implied_by};
use crate::{FuncOp, GlobalVariableOp, ModuleOp, TARGET_ENV, TargetEnv, Version};

/// `--spirv-update-vce`: sets what a `spirv.module` requires to the least that it needs of its `spirv.target_env`.
#[derive(Clone, Copy, Debug, Default)]
pub struct UpdateVce;

pub(super) static DEFINITION: PassDefinition = PassDefinition::new(
    "spirv-update-vce",
    "Work out the version, capabilities and extensions that a SPIR-V module needs",
    |_| Ok(Box::new(UpdateVce)),
)
.titled("SPIRVUpdateVCEPass")
.on("spirv.module");

impl Pass for UpdateVce {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let environment = deduce(module.op(root)?.try_cast()?)?;
        requirements::record(&environment, root, &mut module.edit()).map(drop)
    }
}

fn deduce(module: ModuleOp<'_>) -> Result<Environment> {
    let target = TargetEnv::around(module.as_op());
    let target = target.ok_or_else(|| module.emit_error(format_args!("missing '{TARGET_ENV}' attribute")))?;
    let (target, mut environment) = (Environment::of_triple(target.triple()), Environment::new(Version::V1_0));
    // MLIR lists what the ops need in this order.
    let ranks: HashMap<_, _> = module.walk_post_order().map(|op| op.id()).zip(0..).collect();
    let is_linked = |op: OpRef<'_>| {
        (op.is::<FuncOp>() || op.is::<GlobalVariableOp>()) && op.attribute("linkage_attributes").is_some()
    };
    let has_linkage = module.walk().any(is_linked);
    let mut additions = Vec::new();
    // A capability brings rules of its own.
    loop {
        let mut wishes = wishes_of(module, &environment)?;
        // A module without an entry point may be yet to get one.
        wishes.retain(|wish| has_linkage || wish.need.capabilities != [Capability::Linkage]);
        wishes.sort_by_key(|wish| ranks.get(&wish.origin.id()));
        if wishes.is_empty() {
            break;
        }
        for Wish { origin, need, purpose } in wishes {
            let mut added = Vec::new();
            if !grow(&mut environment, &need, &target, &mut added) {
                let lack = target.lack(&need);
                let lack = if lack.is_empty() { environment.lack(&need) } else { lack };
                return Err(
                    origin.emit_op_error(format_args!("needs {lack}{purpose}, which its target does not allow"))
                );
            }
            additions.extend(added.into_iter().map(|addition| (ranks.get(&origin.id()), addition)));
        }
    }
    additions.sort_by_key(|&(rank, _)| rank);
    Ok(listing(environment.version(), additions.into_iter().map(|(_, addition)| addition)))
}

/// Takes from `target` what `need` asks for, and returns whether it has that.
fn grow(environment: &mut Environment, need: &Need, target: &Environment, added: &mut Vec<Addition>) -> bool {
    if !environment.has_capability_for(need) {
        let Some(&capability) = need.capabilities.iter().find(|&&capability| target.has(capability)) else {
            return false;
        };
        environment.add_capability(capability);
        added.push(Addition::Capability(capability));
        if !grow(environment, &Need::of_capability(capability), target, added) {
            return false;
        }
    }
    if environment.has_version_for(need) {
        return true;
    }
    // A version has the extensions that it took in. One of those asks less of a device than the version.
    let is_taken_in = need.since.is_some_and(|version| version <= target.version());
    let listed = need.extensions.iter().find(|extension| target.has_extension(extension));
    if let Some(&extension) = listed.or(need.extensions.last().filter(|_| is_taken_in)) {
        environment.add_extension(extension);
        added.push(Addition::Extension(extension));
    } else if let Some(version) = need.since.filter(|&version| version <= target.version()) {
        environment.raise_version(version);
    }
    environment.has_version_for(need)
}

/// These in their order, and then the capabilities that they imply.
fn listing(version: Version, additions: impl Iterator<Item = Addition>) -> Environment {
    let mut environment = Environment::new(version);
    for addition in additions {
        match addition {
            Addition::Capability(capability) => environment.add_capability(capability),
            Addition::Extension(extension) => environment.add_extension(extension),
        }
    }
    let mut next = 0;
    while let Some(&capability) = environment.declared().get(next) {
        for implied in directly_implied_by(capability) {
            if !environment.declared().contains(&implied) {
                environment.add_capability(implied);
            }
        }
        next += 1;
    }
    environment
}
