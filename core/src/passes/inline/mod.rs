//! `--inline`: replaces calls by the bodies of their functions, callees first, and erases the private ones that are left unused.

mod call_graph;
mod splice;

use hashbrown::{HashMap, HashSet};

use crate::base::{Diagnostic, Result, Severity};
use crate::definition::{Pass, PassDefinition, PassOptions, Traits, split_outside_brackets};
use crate::ensure;
use crate::ir::{Module, OpId, OpRef, Operation, Region, Visibility};
use call_graph::{callee, calls_in, cycles_bottom_up};

/// The ops that a run may add for each that it starts with, and besides. Doubling at each level would otherwise never end.
const GROWTH_PER_OP: usize = 100;
const GROWTH_BESIDES: usize = 1_000_000;

pub(crate) static INLINE: PassDefinition =
    PassDefinition::new("inline", "Replace calls by the bodies of their functions", create).titled("Inliner");

struct Inline {
    /// What runs on each function before it is inlined, and after each round of inlining into it.
    pipeline: String,
    rounds: usize,
    /// How large a callee may be, in percent of its caller.
    threshold: Option<usize>,
}

fn create(options: &mut PassOptions) -> Result<Box<dyn Pass>> {
    let pipeline = options.take("default-pipeline").unwrap_or_else(|| "canonicalize".into());
    let rounds = options.number("max-iterations")?.map_or(4, |rounds| rounds.try_into().unwrap_or(usize::MAX));
    let threshold = options.number("inlining-threshold")?.and_then(|percent| percent.try_into().ok());
    Ok(Box::new(Inline { pipeline: pipeline.trim_matches(['\'', '"']).into(), rounds, threshold }))
}

impl Pass for Inline {
    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let op = module.op(root)?;
        let is_table = op.has(Traits::SYMBOL_TABLE);
        ensure!(op, is_table, " was scheduled to run under the inliner, but does not define a symbol table");
        let (passes, groups) = (self.passes(module)?, cycles_bottom_up(op));
        let mut room = op.walk().count().saturating_mul(GROWTH_PER_OP).saturating_add(GROWTH_BESIDES);
        for group in groups {
            for _ in 0..self.rounds.max(1) {
                for &function in &group {
                    passes.iter().try_for_each(|pass| pass.run(module, function, diagnostics))?;
                }
                let before = room;
                for &function in &group {
                    self.inline_into(module, function, &mut room, diagnostics)?;
                }
                if room == before {
                    break;
                }
            }
        }
        let unused = unused_functions(module.op(root)?);
        module.edit().erase_together(&unused, &[], &[])
    }
}

impl Inline {
    fn passes(&self, module: &Module) -> Result<Vec<Box<dyn Pass>>> {
        let create = |item: &str| {
            let (name, options) =
                item.split_once('{').map_or((item, ""), |(name, rest)| (name, rest.trim_end_matches('}')));
            let definition = module.context().passes().find(|pass| pass.name() == name.trim());
            let unknown = || Diagnostic::error(format_args!("'{name}' does not refer to a registered pass"));
            (definition.ok_or_else(unknown)?.create)(&mut PassOptions::parse(options))
        };
        split_outside_brackets(&self.pipeline, |byte| byte == b',').map(create).collect()
    }

    fn inline_into(
        &self,
        module: &mut Module,
        caller: OpId,
        room: &mut usize,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<()> {
        // Each call comes with the functions whose inlining brought it here, so that none is inlined into itself.
        // The last comes first, so that splitting a block moves few ops.
        let mut pending: Vec<_> = calls_in(module.op(caller)?).map(|call| (call.id(), Vec::new())).collect();
        let mut editor = module.edit();
        while let Some((call, mut history)) = pending.pop() {
            let (view, caller) = (editor.op(call)?, editor.op(caller)?);
            let Some(function) = callee(view).filter(|it| !history.contains(&it.id())) else { continue };
            let size = function.walk().count();
            let is_recursive = calls_in(function).filter_map(callee).any(|next| next == function || next == caller);
            let is_too_large = self.threshold.is_some_and(|percent| size * 100 / caller.walk().count() > percent);
            if function == caller || is_recursive || is_too_large {
                continue;
            }
            if size > *room {
                let warning = view.emit_op_error("is not inlined, since the module has grown as far as it may");
                warnings.extend((*room > 0).then(|| warning.with_severity(Severity::Warning)));
                *room = 0;
                return Ok(());
            }
            history.push(function.id());
            if let Some(calls) = splice::inline_call(&mut editor, call, history[history.len() - 1])? {
                *room -= size;
                pending.extend(calls.into_iter().map(|call| (call, history.clone())));
            }
        }
        Ok(())
    }
}

/// The private functions with a body that nothing refers to, once the others among them are gone.
fn unused_functions(root: OpRef<'_>) -> Vec<OpId> {
    let mut counts: HashMap<OpRef<'_>, usize> = HashMap::new();
    root.walk().flat_map(OpRef::referenced_symbols).for_each(|symbol| *counts.entry(symbol).or_default() += 1);
    let can_go = |op: &OpRef<'_>| {
        let is_hidden = match op.visibility() {
            Visibility::Nested => root.parent_op().is_none(),
            visibility => visibility == Visibility::Private,
        };
        op.has(Traits::FUNCTION) && is_hidden && op.regions().any(|body| !body.is_empty())
    };
    let mut pending: Vec<_> = root.walk().filter(can_go).filter(|op| !counts.contains_key(op)).collect();
    let mut unused = HashSet::new();
    while let Some(function) = pending.pop() {
        unused.insert(function);
        for symbol in function.walk().flat_map(OpRef::referenced_symbols) {
            let count = counts.entry(symbol).or_insert(1);
            *count -= 1;
            pending.extend(Some(symbol).filter(|symbol| *count == 0 && can_go(symbol)));
        }
    }
    let is_outermost = |op: &&OpRef<'_>| !op.ancestors().any(|outer| unused.contains(&outer));
    unused.iter().filter(is_outermost).map(|op| op.id()).collect()
}
