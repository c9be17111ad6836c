//! `--canonicalize`: folds, and applies each op's rules.

use crate::base::{Diagnostic, Result};
use crate::definition::{Pass, PassDefinition, PassOptions};
use crate::ir::{Module, OpId};
use crate::rewrite::Greedy;

pub(crate) static CANONICALIZE: PassDefinition =
    PassDefinition::new("canonicalize", "Fold ops, and bring them to their simplest form", create)
        .titled("Canonicalizer");

struct Canonicalize {
    driver: Greedy,
    must_converge: bool,
}

fn create(options: &mut PassOptions) -> Result<Box<dyn Pass>> {
    let simplifies_regions = match options.take("region-simplify").as_deref() {
        None | Some("normal" | "aggressive") => true,
        Some("disabled") => false,
        Some(other) => {
            return Err(Diagnostic::error(format_args!(
                "'region-simplify' must be disabled, normal or aggressive, not '{other}'"
            )));
        }
    };
    let mut driver = Greedy::canonical().simplify_regions(simplifies_regions);
    driver = driver.top_down(options.flag("top-down")?.unwrap_or(true));
    // A negative number means no limit, and the driver's budget then ends the run.
    if let Some(sweeps) = options.number("max-iterations")? {
        driver = driver.sweeps(sweeps.try_into().unwrap_or(usize::MAX));
    }
    if let Some(budget) = options.number("max-num-rewrites")?.and_then(|most| most.try_into().ok()) {
        driver = driver.budget(budget);
    }
    let must_converge = options.flag("test-convergence")?.unwrap_or(false);
    Ok(Box::new(Canonicalize { driver, must_converge }.local()))
}

impl Pass for Canonicalize {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let outcome = self.driver.run(&mut module.edit(), root)?;
        crate::ensure!(module.op(root)?, outcome.converged || !self.must_converge, "still has ops to simplify");
        Ok(())
    }
}
