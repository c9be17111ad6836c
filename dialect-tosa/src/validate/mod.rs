//! `--tosa-attach-target` and `--tosa-validate`: whether a model fits a target.

mod constants;
mod error_if;
mod isolation;
mod levels;
mod support;
mod support_table;
mod target;
mod variables;

use isolation::Isolation;
use mlirs_core::{Diagnostic, Module, OpId, OpRef, Operation, Pass, PassDefinition, PassOptions, Result};
pub(crate) use target::ATTACH_TARGET;
pub use target::AttachTarget;
use variables::Variables;

use crate::{DIALECT, TargetEnv};

/// `--tosa-validate`: reports every TOSA op that the module's target cannot run.
///
/// The target is the one that [`AttachTarget`] gave to the module. Without one, it is TOSA 1.0 at level 8k, with both
/// profiles and no extension.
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
///     .add_pass("validate", Validate::new().strict_op_spec_alignment(true))
///     .run(&mut module)
///     .unwrap_err();
/// assert_eq!(errors[0].message(), "'tosa.tanh' op illegal: requires [pro_fp] but not enabled in target");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Validate {
    is_strict: bool,
    allows_any_combination: bool,
}

impl Validate {
    /// The pass with both options off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also checks each op against the target's profiles and extensions, and against the `ERROR_IF` rules.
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
        let is_strict = options.flag("strict-op-spec-alignment")?.unwrap_or_default();
        let allows_any_combination = options.flag("allow-invalid-op-datatype-combinations")?.unwrap_or_default();
        Ok(Box::new(Self { is_strict, allows_any_combination }))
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
}

impl Pass for Validate {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let root = module.op(root)?;
        let target = &target::of(root)?;
        let (mut variables, isolation) = (Variables::default(), Isolation::within(root));
        for op in root.walk().filter(|op| op.definition().dialect_name() == DIALECT.name()) {
            // The other rules are written for the types that TOSA has.
            if let Err(error) = self.check_types(op, target) {
                diagnostics.push(error);
                continue;
            }
            diagnostics.extend(constants::check(op, target).err());
            diagnostics.extend(levels::check(op, target).err());
            diagnostics.extend(support::check_rounding(op, target).err());
            diagnostics.extend(variables.check(op).err());
            if self.is_strict {
                diagnostics.extend(error_if::check(op).and_then(|()| isolation.check(op)).err());
            }
        }
        Ok(())
    }
}

pub(crate) static VALIDATE: PassDefinition =
    PassDefinition::new("tosa-validate", "Check that the module's target can run its TOSA ops", Validate::from_options)
        .on("builtin.module");
