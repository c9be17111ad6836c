//! `--view-op-graph`. It is a pass, as in MLIR, but one of the tool, since it writes to standard error.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use mlirs_core::definition::PassOptions;
use mlirs_core::overview::GraphOptions;
use mlirs_core::{Diagnostic, Dialect, Module, OpId, Pass, PassDefinition, Result};

pub(crate) const NAME: &str = "view-op-graph";

/// Brings the pass into a context. No file can spell its name.
pub(crate) static CARRIER: Dialect = Dialect::new("<tool>").passes(&[&PassDefinition::new(
    NAME,
    "Write a Graphviz graph of the ops to standard error, or with =file=FILE there",
    ViewOpGraph::from_options,
)
.titled("ViewOpGraph")]);

struct ViewOpGraph {
    options: GraphOptions,
    path: Option<String>,
    /// Made for the first graph, and shared by those that follow.
    file: Mutex<Option<File>>,
}

impl ViewOpGraph {
    fn from_options(given: &mut PassOptions) -> Result<Box<dyn Pass>> {
        let mut options = GraphOptions::default()
            .attributes(given.flag("print-attrs")?.unwrap_or(true))
            .types(given.flag("print-result-types")?.unwrap_or(true))
            .data_flow(given.flag("print-data-flow-edges")?.unwrap_or(true))
            .control_flow(given.flag("print-control-flow-edges")?.unwrap_or(false));
        if let Some(longest) = given.number("max-label-len")? {
            let negative = |_| Diagnostic::error("the option 'max-label-len' must not be negative");
            options = options.longest_text(longest.try_into().map_err(negative)?);
        }
        Ok(Box::new(Self { options, path: given.take("file"), file: Mutex::default() }))
    }

    fn write(&self, graph: &str) -> io::Result<()> {
        let Some(path) = &self.path else { return io::stderr().write_all(graph.as_bytes()) };
        match &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(file) => file,
            none => none.insert(File::create(path)?),
        }
        .write_all(graph.as_bytes())
    }
}

impl Pass for ViewOpGraph {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        match self.write(&module.op(root)?.to_graph(&self.options)) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                let target = self.path.as_ref().map_or("the graph".to_owned(), |path| format!("'{path}'"));
                Err(Diagnostic::error(format_args!("cannot write {target}: {error}")))
            }
            _ => Ok(()),
        }
    }
}
