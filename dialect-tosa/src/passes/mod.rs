//! The passes that infer shapes. Each works out the new types without touching the IR, and then rewrites it.

mod analysis;
mod calls;
mod rewrite;
mod shape_constants;
mod specialize;

pub(crate) use calls::{callee, defined_functions};
use mlirs_core::{Diagnostic, Module, OpId, Operation, Pass, PassDefinition, Result};
pub(crate) use specialize::SPECIALIZE;
pub use specialize::Specialize;

use self::analysis::Analysis;
use self::rewrite::Rewrite;
use crate::inference::Precision;

/// `--tosa-infer-shapes`: refines the result types of the TOSA ops in a function, as MLIR does. The function's own
/// type stays, and other ops keep the types that they had through a `tensor.cast`.
pub(crate) static INFER_SHAPES: PassDefinition =
    PassDefinition::new("tosa-infer-shapes", "Propagate shapes across TOSA operations", |_| Ok(Box::new(InferShapes)))
        .titled("TosaInferShapesPass")
        .on("func.func");

struct InferShapes;

impl Pass for InferShapes {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let (function, mut analysis) = (module.op(root)?, Analysis::new(Precision::AsMlir));
        function.regions().for_each(|body| analysis.region(body));
        let (rewrite, mut faults) = (Rewrite::plan(&analysis, function), analysis.faults);
        rewrite.apply(module)?;
        if !faults.is_empty() {
            // Where MLIR's verifier objects too, its words are the ones that people know.
            let errors = module.op(root)?.walk().filter_map(|op| op.verify().err().or_else(|| faults.remove(&op.id())));
            diagnostics.extend(errors);
        }
        Ok(())
    }
}
