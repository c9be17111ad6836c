//! `--tosa-attach-target` and `--tosa-validate`: whether a model fits a target.

mod constants;
mod draft;
mod isolation;
mod known;
mod least;
mod levels;
mod rules;
mod stored;
mod support;
mod support_table;
mod surroundings;
mod target;
mod variables;

use isolation::Isolation;
use known::Known;
pub(crate) use least::least_target;
use mlirs_core::base::Severity;
use mlirs_core::definition::PassOptions;
use mlirs_core::{Diagnostic, Module, OpId, OpRef, Operation, Pass, PassDefinition, Result};
#[cfg(feature = "run")]
pub(crate) use rules::indexing::check_resize;
pub(crate) use target::ATTACH_TARGET;
pub use target::AttachTarget;
use target::InnerTargets;
use variables::Variables;

use crate::{DIALECT, TargetEnv};

/// `--tosa-validate`: reports every op that a conforming implementation of the module's target need not run.
///
/// The target is the one that [`AttachTarget`] gave to the nearest module. Without one, it is TOSA 1.0 at level 8k, with
/// both profiles and no extension. What MLIR lets pass is only a warning to a
/// [lenient](mlirs_core::PassManager::lenient) pass manager.
///
/// ```
/// use mlirs_dialect_tosa::mlirs_core::{Context, PassManager};
/// use mlirs_dialect_tosa::{AttachTarget, DIALECT, Level, Profile, SpecificationVersion, TargetEnv, Validate};
///
/// let context = Context::new().with(&DIALECT);
/// let mut module = context.parse_str(
///     "func.func @main(%x: tensor<8xf32>) -> tensor<8xf32> {
///        %y = tosa.tanh %x : (tensor<8xf32>) -> tensor<8xf32>
///        return %y : tensor<8xf32>
///      }",
/// )?;
///
/// let integers_only = TargetEnv::new(SpecificationVersion::V1_0, Level::EightK, [Profile::Int], []);
/// let errors = PassManager::new(&context)
///     .add_pass("attach", AttachTarget::new(integers_only))
///     .add_pass("validate", Validate::new())
///     .run(&mut module)
///     .unwrap_err();
/// assert_eq!(errors[0].message(), "'tosa.tanh' op illegal: requires [pro_fp] but not enabled in target");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Validate {
    is_strict: bool,
    allows_any_combination: bool,
}

impl Validate {
    /// The pass with every check on.
    pub fn new() -> Self {
        Self { is_strict: true, allows_any_combination: false }
    }

    /// Whether to check each op against the target's profiles and extensions, which is the default.
    #[must_use]
    pub fn strict_op_spec_alignment(self, is_strict: bool) -> Self {
        Self { is_strict, ..self }
    }

    /// Accepts an op whose element types are a combination that no profile or extension has.
    #[must_use]
    pub fn allow_invalid_op_datatype_combinations(self, allows_any_combination: bool) -> Self {
        Self { allows_any_combination, ..self }
    }

    fn from_options(options: &mut PassOptions) -> Result<Box<dyn Pass>> {
        let is_strict = options.flag("strict-op-spec-alignment")?.unwrap_or(true);
        let allows_any_combination = options.flag("allow-invalid-op-datatype-combinations")?.unwrap_or_default();
        Ok(Box::new(Self { is_strict, allows_any_combination }))
    }

    /// Reports what in `root` does not fit the `outer` target, or that of an inner module.
    fn check(&self, root: OpRef<'_>, outer: &TargetEnv, diagnostics: &mut Vec<Diagnostic>) {
        let mut inner_targets = InnerTargets::default();
        let (mut variables, mut known, isolation) = (Variables::default(), Known::default(), Isolation::within(root));
        let (reported, mut unfit_tensors) = (diagnostics.len(), Vec::new());
        for op in root.walk() {
            let inner = if op == root { Ok(None) } else { inner_targets.visit(op) };
            let inner = inner.map_err(|error| diagnostics.push(as_warning(error))).unwrap_or_default();
            let target = inner.as_deref().unwrap_or(outer);
            if self.is_strict && surroundings::gives_tensors(op) {
                unfit_tensors.extend(surroundings::check_tensors(op, target).err());
            }
            diagnostics.extend(known.visit(op).err().map(as_warning));

            let objections = self.objections(op, target, &known);
            let has_types = objections.is_ok();
            // MLIR knows only the outer target.
            let fits_outer = || {
                let is_warning = |each: &Diagnostic| each.severity() == Severity::Warning;
                inner.is_some() && self.objections(op, outer, &known).is_ok_and(|all| all.iter().all(is_warning))
            };
            for objection in objections.unwrap_or_else(|error| vec![error]) {
                diagnostics.push(if fits_outer() { as_warning(objection) } else { objection });
            }
            // The other rules are written for the types that TOSA has.
            if !has_types {
                continue;
            }
            if is_tosa(op) {
                diagnostics.extend(variables.check(op).err());
                if self.is_strict {
                    diagnostics.extend(isolation.check(op).err());
                }
            }
            // MLIR has none of these rules unless it is strict.
            let broken = rules::check(op, &mut known).err();
            diagnostics.extend(if self.is_strict { broken } else { broken.map(as_warning) });
        }
        // The operators that take a faulty tensor have said enough.
        if diagnostics.len() == reported {
            diagnostics.extend(unfit_tensors.into_iter().map(as_warning));
        }
        diagnostics.extend(variables::reads_without_value(root).map(as_warning));
        if self.is_strict {
            diagnostics.extend(surroundings::recursive_calls(root).into_iter().map(as_warning));
        }
    }

    /// What `target` objects to in `op`, or an `Err` if it lacks the op's types.
    fn objections(&self, op: OpRef<'_>, target: &TargetEnv, known: &Known<'_>) -> Result<Vec<Diagnostic>> {
        if is_tosa(op) {
            self.check_types(op, target)?;
        }
        let mut found = Vec::from_iter(self.check_more_types(op, target).err().map(as_warning));
        if is_tosa(op) {
            found.extend(draft::check(op, target).err());
            found.extend(constants::check(op, target).err());
            found.extend(levels::check(op, target, &known.shapes).err());
            found.extend(support::check_rounding(op, target).err());
        }
        Ok(found)
    }

    fn check_types(&self, op: OpRef<'_>, target: &TargetEnv) -> Result<()> {
        support::check_elements(op, self.is_strict)?;
        let Some(support) = support::Support::of(op) else { return Ok(()) };
        if self.is_strict {
            support.check_profile(target)?;
            support.check_extensions(target)?;
        }
        if self.allows_any_combination { Ok(()) } else { support.check_combination() }
    }

    /// The rules on types that MLIR lacks.
    fn check_more_types(&self, op: OpRef<'_>, target: &TargetEnv) -> Result<()> {
        if self.is_strict {
            support::check_is_operator(op)?;
            surroundings::check_call(op)?;
            support::check_lists(op, target)?;
        }
        if self.allows_any_combination { Ok(()) } else { support::check_resize_mode(op) }
    }
}

impl Default for Validate {
    fn default() -> Self {
        Self::new()
    }
}

impl Pass for Validate {
    fn gives_verdict(&self) -> bool {
        true
    }

    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let root = module.op(root)?;
        self.check(root, &target::of(root)?, diagnostics);
        Ok(())
    }
}

/// Warns of what is wrong in `root` for any target. Open sizes, other types and other dialects' ops are not wrong.
pub(crate) fn warn_of_wrong_values(root: OpRef<'_>, diagnostics: &mut Vec<Diagnostic>) {
    let mut known = Known::default();
    for op in root.walk() {
        // Inference reports a shape op or a cast that has no result.
        if known.visit(op).is_ok() {
            diagnostics.extend(rules::check_meaning(op, &mut known).err().map(as_warning));
        }
    }
}

/// The first rule that leaves `op` without a meaning, as far as the op and its constant operands show.
#[cfg(feature = "run")]
pub(crate) fn check_meaning(op: OpRef<'_>) -> Result<()> {
    rules::check_meaning(op, &mut Known::default())
}

pub(crate) fn is_tosa(op: OpRef<'_>) -> bool {
    op.definition().dialect_name() == DIALECT.name()
}

/// For a fault that MLIR lets pass. The pass manager makes it an error again, unless it is lenient.
fn as_warning(error: Diagnostic) -> Diagnostic {
    error.with_severity(Severity::Warning)
}

pub(crate) static VALIDATE: PassDefinition =
    PassDefinition::new("tosa-validate", "Check that the module's target can run its TOSA ops", Validate::from_options)
        .titled("TosaValidation")
        .on("builtin.module");
