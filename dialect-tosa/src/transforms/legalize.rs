//! `--tosa-legalize`: takes a model as far toward its target as can be done exactly.

use mlirs_core::base::Severity;
use mlirs_core::{Diagnostic, Module, OpId, OpRef, Operation, Pass, PassDefinition, Result, Traits, Type};

use super::constants::{ArithConstants, folding};
use super::isolate::isolate;
use super::narrow::{exactly_narrowable, is_boundary, narrowing};
use super::storage::{depends_on_types, is_unsigned, storage_of, to_storage};
use super::{is_among, is_tosa};
use crate::{Specialize, Validate};

pub(crate) static LEGALIZE: PassDefinition = PassDefinition::new(
    "tosa-legalize",
    "Take a model as far toward its target as can be done exactly: narrow=true",
    |options| Ok(Box::new(Legalize::new().narrow(options.flag("narrow")?.unwrap_or(false)))),
)
.on("builtin.module");

/// `--tosa-legalize`. Each op that the target still refuses gets a warning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Legalize {
    may_narrow: bool,
}

impl Legalize {
    /// The pass that changes no result.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether all of `i64` and `f64` becomes 32 bits wide, inputs and results too, even where that may change a value.
    #[must_use]
    pub fn narrow(self, may_narrow: bool) -> Self {
        Self { may_narrow }
    }
}

impl Pass for Legalize {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        ArithConstants.run(module, root, diagnostics)?;
        drop_type_details(module, root, diagnostics)?;
        Specialize::default().run(module, root, diagnostics)?;
        if diagnostics.iter().any(|each| each.severity() == Severity::Error) {
            return Ok(());
        }
        for wide in [Type::i64(), Type::f64()] {
            let (exact, may_narrow) = (exactly_narrowable(module.op(root)?, wide), self.may_narrow);
            let is_chosen = move |op: OpRef<'_>| match may_narrow {
                true => is_tosa(op) || is_boundary(op) || op.as_call().is_some(),
                false => exact.contains(&op.id()),
            };
            narrowing(wide, may_narrow, is_chosen).run(&mut module.edit(), root, diagnostics)?;
        }
        let mut editor = module.edit();
        folding(false).run(&mut editor, root)?;
        let owners = editor.op(root)?.walk_post_order().filter(|&op| is_tosa(op) && !op.regions().is_empty());
        for op in Vec::from_iter(owners.map(OpRef::id)) {
            editor.apply(isolate, op)?;
        }
        let unused = editor.op(root)?.walk().filter(|op| op.definition().is_constant() && op.is_dead());
        editor.erase_together(&Vec::from_iter(unused.map(OpRef::id)), &[], &[])?;
        report(module, root, diagnostics)
    }
}

/// The types change everywhere or nowhere, so that no cast is needed.
fn drop_type_details(module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
    let has_details = |op: OpRef<'_>| types_of(op).any(|ty| storage_of(ty).is_some());
    let may_overflow = |op: OpRef<'_>| is_among(op, "add sub") && is_unsigned(op.result_at(0).ty());
    let obstacles = module.op(root)?.walk().filter(|&op| has_details(op) && (depends_on_types(op) || may_overflow(op)));
    let warn = |op: OpRef<'_>| {
        let warning = op.emit_op_error("depends on a quantized or unsigned type, so the model keeps these");
        warning.with_severity(Severity::Warning).with_note("convert its values with 'tosa.rescale' and 'tosa.cast'")
    };
    let before = diagnostics.len();
    diagnostics.extend(obstacles.map(warn));
    if diagnostics.len() > before {
        Ok(())
    } else {
        to_storage(storage_of).complete().run(&mut module.edit(), root, diagnostics)
    }
}

fn types_of(op: OpRef<'_>) -> impl Iterator<Item = Type> {
    op.operands().types().chain(op.results().types()).map(Type::element_type)
}

fn report(module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
    let mut faults = Vec::new();
    let failure = Validate::new().run(module, root, &mut faults).err();
    let remedies: hashbrown::HashMap<_, _> =
        module.op(root)?.walk().filter_map(|op| Some((op.emit_error("").offset()?, remedy(op)?))).collect();
    for fault in faults.into_iter().chain(failure) {
        let remedy = fault.offset().and_then(|offset| remedies.get(&offset));
        let fault = fault.with_severity(Severity::Warning);
        diagnostics.push(remedy.into_iter().fold(fault, Diagnostic::with_note));
    }
    Ok(())
}

/// What else than another target may make `op` fit.
fn remedy(op: OpRef<'_>) -> Option<&'static str> {
    let signature = mlirs_core::interfaces::function::ty(op).filter(|_| op.has(Traits::FUNCTION));
    let listed = signature.into_iter().flat_map(|it| it.inputs().iter().chain(it.results())).copied();
    op.operands().types().chain(op.results().types()).chain(listed).find_map(|ty| match ty.element_type() {
        element if element.bit_width() == Some(64) => {
            Some("--tosa-legalize=narrow uses 32 bits, if the values are known to fit them")
        }
        _ => (ty.is_tensor() && !ty.has_static_shape())
            .then_some("--tosa-specialize=arg0=... gives the inputs static sizes"),
    })
}
