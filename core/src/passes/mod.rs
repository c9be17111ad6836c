//! Passes, and the manager that runs them.

mod cse;
mod equivalence;
mod manager;
mod options;
mod symbol_dce;

pub(crate) use cse::CSE;
pub use manager::{PassManager, PassRun};
pub use options::PassOptions;
pub(crate) use symbol_dce::SYMBOL_DCE;

use crate::{Diagnostic, Module, OpId, Result};

/// Something that inspects or rewrites an op and what is in it.
pub trait Pass: Send + Sync {
    /// Runs on `root`, which is valid. An error, returned or among `diagnostics`, ends the pipeline.
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()>;
}

type Create = fn(&mut PassOptions) -> Result<Box<dyn Pass>>;

/// A pass as a [`Dialect`](crate::Dialect) lists it.
pub struct PassDefinition {
    name: &'static str,
    summary: &'static str,
    anchor: Option<&'static str>,
    create: Create,
}

impl PassDefinition {
    /// `name` is its flag without the dashes. `create` takes the options that it knows; any other is an error.
    pub const fn new(name: &'static str, summary: &'static str, create: Create) -> Self {
        Self { name, summary, anchor: None, create }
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
