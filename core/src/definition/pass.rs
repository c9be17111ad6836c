//! What a pass is, and how a dialect lists one.

use crate::base::{Diagnostic, Result};
use crate::definition::PassOptions;
use crate::ir::{Module, OpId};

/// Something that inspects or rewrites an op and what is in it.
///
/// On many isolated ops, as in `func.func(cse)`, it runs on all threads, and `module` is then a copy of a few roots.
/// The attributes of the ops around them can be read there, and symbols looked up. A pass that reads or edits anything
/// else outside its root is run again on the module itself, on one thread, so the IR and the diagnostics are the same either way.
/// A pass that keeps count, or keeps ids, may thus see a root twice or in a copy; run it on the module as a whole.
pub trait Pass: Send + Sync {
    /// Runs on `root`, which is valid. An error, returned or among `diagnostics`, ends the pipeline.
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()>;

    /// Whether users rely on its success, as on that of a validation. If so, the verifier's warnings and its own
    /// are errors, unless the manager is [lenient](crate::PassManager::lenient).
    fn gives_verdict(&self) -> bool {
        false
    }

    /// Whether it works on each function by itself. If so, it is run on the functions of a module in the place of
    /// the module, and so on all threads. It then reads only the attributes of the symbols that it looks up.
    fn is_local(&self) -> bool {
        false
    }

    /// The same pass, declared [local](Self::is_local).
    fn local(self) -> impl Pass
    where
        Self: Sized,
    {
        Local(self)
    }
}

struct Local<P>(P);

impl<P: Pass> Pass for Local<P> {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        self.0.run(module, root, diagnostics)
    }

    fn gives_verdict(&self) -> bool {
        self.0.gives_verdict()
    }

    fn is_local(&self) -> bool {
        true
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
