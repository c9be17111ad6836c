//! What a pass is, and how a dialect lists one.

use crate::base::{Diagnostic, Result};
use crate::definition::PassOptions;
use crate::ir::{Module, OpId, OpRef};

/// Something that inspects or rewrites an op and what is in it.
pub trait Pass: Send + Sync {
    /// Runs on `root`, which is valid. An error, returned or among `diagnostics`, ends the pipeline.
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()>;

    /// Whether users rely on its success, as on that of a validation. If so, the verifier's warnings and its own
    /// are errors, unless the manager is [lenient](PassManager::lenient).
    fn gives_verdict(&self) -> bool {
        false
    }

    /// Prepares a run on each of `roots`, or on none.
    #[doc(hidden)]
    fn prepare(&self, _roots: &[OpRef<'_>], _threads: usize) -> Vec<PreparedRun<'_>> {
        Vec::new()
    }
}

type PreparedRun<'p> = Box<dyn FnOnce(&mut Module, &mut Vec<Diagnostic>) -> Result<()> + Send + 'p>;

/// A [`Pass`] that does most of its work while it only reads. Where it has many roots, such as the functions of a
/// module, all are planned in parallel, and then the plans are applied in order.
pub trait PlannedPass: Send + Sync {
    /// What is to be done to one root.
    type Plan: Send;

    /// Inspects `root`, which is valid. It must not depend on what the plan for another root changes.
    fn plan(&self, root: OpRef<'_>) -> Self::Plan;

    /// Carries out the plan for `root`. Errors count as in [`Pass::run`].
    fn apply(&self, plan: Self::Plan, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>)
    -> Result<()>;

    /// As [`Pass::gives_verdict`].
    fn gives_verdict(&self) -> bool {
        false
    }
}

impl<P: PlannedPass> Pass for P {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        self.apply(self.plan(module.op(root)?), module, root, diagnostics)
    }

    fn gives_verdict(&self) -> bool {
        PlannedPass::gives_verdict(self)
    }

    fn prepare(&self, roots: &[OpRef<'_>], threads: usize) -> Vec<PreparedRun<'_>> {
        crate::ir::pieces::map_ops(roots, threads, |root| -> PreparedRun<'_> {
            let (plan, root) = (self.plan(root), root.id());
            Box::new(move |module, diagnostics| self.apply(plan, module, root, diagnostics))
        })
    }
}

type Create = fn(&mut PassOptions) -> Result<Box<dyn Pass>>;

/// A pass as a [`Dialect`](crate::Dialect) lists it.
pub struct PassDefinition {
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    summary: &'static str,
    pub(crate) anchor: Option<&'static str>,
    pub(crate) create: Create,
}

impl PassDefinition {
    /// `name` is its flag without the dashes. `create` takes the options that it knows; any other is an error.
    pub const fn new(name: &'static str, summary: &'static str, create: Create) -> Self {
        Self { name, title: name, summary, anchor: None, create }
    }

    /// Gives it another name for the headings of IR dumps, where MLIR shows the name of the pass's class.
    pub const fn titled(self, title: &'static str) -> Self {
        Self { title, ..self }
    }

    /// Makes it run only on ops of this name. On any other op, it runs on each such op directly inside.
    pub const fn on(self, op_name: &'static str) -> Self {
        Self { anchor: Some(op_name), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }
}
