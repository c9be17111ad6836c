//! A pipeline of passes.

use std::time::{Duration, Instant};

use super::parallel::{functions_of, run_on_each};
use crate::base::{Diagnostic, Diagnostics, Result, Severity};
use crate::definition::{Context, Pass, PassOptions, Traits, split_outside_brackets};
use crate::ir::{Module, OpId, OpRef, Operation, Region};
use crate::verify;

/// No IR nests the ops that passes run on anywhere near this deep.
const DEEPEST_PIPELINE: usize = 64;

/// Runs passes in order, and verifies what each one has changed.
///
/// ```
/// # use mlirs_core::{Context, PassManager};
/// let context = Context::new();
/// let mut module = context.parse_str("module { module @unused attributes {sym_visibility = \"private\"} {} }")?;
/// PassManager::new(&context).add_pipeline("builtin.module(symbol-dce)")?.run(&mut module)?;
/// assert_eq!(module.to_string(), "module {\n}\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PassManager {
    context: Context,
    steps: Vec<Step>,
    strict: bool,
    lenient: bool,
    verify_each: bool,
    threads: usize,
}

struct Step {
    name: String,
    title: String,
    pass: Box<dyn Pass>,
    /// The names of the ops from the root down to those that it runs on, where `any` stands for every name.
    path: Vec<String>,
    anchor: Option<&'static str>,
}

/// A pass that is about to run, or has just run.
#[non_exhaustive]
pub struct PassRun<'a> {
    /// Its name.
    pub name: &'a str,
    /// What the heading of an IR dump calls it.
    pub title: &'a str,
    /// The ops that it runs on, as they are now.
    pub roots: &'a [OpRef<'a>],
    /// How far it has got.
    pub stage: PassStage,
}

/// How far a [`PassRun`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PassStage {
    /// It has not started.
    Before,
    /// It has succeeded, and took this long with the verification after it.
    Done(Duration),
    /// It has reported an error.
    Failed,
}

impl PassManager {
    /// An empty pipeline, for the passes of the dialects in `context`.
    pub fn new(context: &Context) -> Self {
        Self {
            context: context.clone(),
            steps: Vec::new(),
            strict: false,
            lenient: false,
            verify_each: true,
            threads: 0,
        }
    }

    /// Turns every warning into an error.
    pub fn strict(&mut self, strict: bool) -> &mut Self {
        self.strict = strict;
        self
    }

    /// Lets a pass that [gives a verdict](Pass::gives_verdict) succeed in spite of warnings.
    pub fn lenient(&mut self, lenient: bool) -> &mut Self {
        self.lenient = lenient;
        self
    }

    /// Whether to verify after each pass that edits, which is the default, or only after the last pass.
    pub fn verify_each(&mut self, verify_each: bool) -> &mut Self {
        self.verify_each = verify_each;
        self
    }

    /// The most threads to work on; 0, the default, means all of the rayon pool's.
    pub fn threads(&mut self, threads: usize) -> &mut Self {
        self.threads = threads;
        self
    }

    /// Appends a registered pass, with options such as `level=8k profiles=pro_int,pro_fp`.
    pub fn add(&mut self, name: &str, options: &str) -> Result<&mut Self> {
        self.add_at(&[], name, options).map(|()| self)
    }

    /// Appends a pass that need not be registered. It runs on the root.
    pub fn add_pass(&mut self, name: &str, pass: impl Pass + 'static) -> &mut Self {
        self.add_unregistered(name, Box::new(pass), Vec::new())
    }

    /// As [`add_pass`](Self::add_pass), to run on each op of this name that is directly in the root.
    pub fn add_nested_pass(&mut self, op_name: &str, name: &str, pass: impl Pass + 'static) -> &mut Self {
        self.add_unregistered(name, Box::new(pass), vec!["any".to_owned(), op_name.to_owned()])
    }

    /// Appends passes in MLIR's notation: `builtin.module(func.func(cse), symbol-dce)`, or just `cse, symbol-dce`.
    pub fn add_pipeline(&mut self, pipeline: &str) -> Result<&mut Self> {
        let is_rooted = split_outside_brackets(pipeline, |byte| byte == b',').count() == 1
            && ["builtin.module(", "any("].iter().any(|root| pipeline.trim_start().starts_with(root));
        self.add_list(&mut if is_rooted { Vec::new() } else { vec!["any".to_owned()] }, pipeline).map(|()| self)
    }

    /// Runs the pipeline. Returns the warnings, or all diagnostics if one is an error.
    pub fn run(&self, module: &mut Module) -> Result<Vec<Diagnostic>, Diagnostics> {
        self.run_observed(module, |_| {})
    }

    /// As [`run`](Self::run), and calls `observer` before and after each pass.
    pub fn run_observed(
        &self,
        module: &mut Module,
        mut observer: impl FnMut(PassRun<'_>),
    ) -> Result<Vec<Diagnostic>, Diagnostics> {
        let mut diagnostics = Vec::new();
        self.verify_if_edited(module, &mut diagnostics);
        let pinned = module.pin();
        for (position, step) in (1..).zip(&self.steps) {
            if self.stops_at(&diagnostics) {
                break;
            }
            let roots: Vec<OpId> = step.roots(module)?.into_iter().map(OpRef::id).collect();
            let mut observe = |module: &Module, stage| {
                let roots: Vec<_> = roots.iter().filter_map(|&root| module.op(root).ok()).collect();
                observer(PassRun { name: &step.name, title: &step.title, roots: &roots, stage });
            };
            observe(module, PassStage::Before);
            let start = Instant::now();
            let is_last = position == self.steps.len();
            let reported = self.run_step(step, module, &roots, self.verify_each || is_last)?;
            observe(
                module,
                if self.stops_at(&reported) { PassStage::Failed } else { PassStage::Done(start.elapsed()) },
            );
            diagnostics = superseded_by(diagnostics, reported);
            module.reclaim(pinned);
        }
        Diagnostics::judge(diagnostics, self.strict)
    }

    fn stops_at(&self, diagnostics: &[Diagnostic]) -> bool {
        let is_fatal = |severity| severity == Severity::Error || (self.strict && severity == Severity::Warning);
        diagnostics.iter().map(Diagnostic::severity).any(is_fatal)
    }

    fn run_step(&self, step: &Step, module: &mut Module, roots: &[OpId], verifies: bool) -> Result<Vec<Diagnostic>> {
        let views = roots.iter().map(|&root| module.op(root)).collect::<Result<Vec<_>>>()?;
        let is_verdict = step.pass.gives_verdict() && !self.lenient;
        let mut objections = Vec::new();
        if is_verdict {
            objections.extend_from_slice(&module.syntax_warnings);
            objections.extend(views.iter().flat_map(|root| root.objections()));
        }
        let functions = step.pass.is_local().then(|| views.into_iter().flat_map(functions_of).collect::<Vec<_>>());
        let mut reported = run_on_each(&*step.pass, module, functions.as_deref().unwrap_or(roots), self.threads);
        if (verifies || is_verdict) && reported.iter().all(|each| each.severity() != Severity::Error) {
            self.verify_if_edited(module, &mut reported);
        }
        if is_verdict {
            reported = superseded_by(objections, reported).into_iter().map(Diagnostic::hardened).collect();
        }
        Ok(reported)
    }

    /// The warnings from reading the module have been seen, and are not repeated.
    fn verify_if_edited(&self, module: &Module, diagnostics: &mut Vec<Diagnostic>) {
        if !module.is_verified() {
            let seen: hashbrown::HashSet<_> =
                module.warnings().iter().map(|old| (old.offset(), old.message())).collect();
            let found = verify::changed(module, self.threads);
            diagnostics.extend(found.into_iter().filter(|new| !seen.contains(&(new.offset(), new.message()))));
        }
    }

    fn add_unregistered(&mut self, name: &str, pass: Box<dyn Pass>, path: Vec<String>) -> &mut Self {
        self.steps.push(Step { name: name.to_owned(), title: name.to_owned(), pass, path, anchor: None });
        self
    }

    fn add_list(&mut self, path: &mut Vec<String>, list: &str) -> Result<()> {
        if path.len() > DEEPEST_PIPELINE {
            return Err(Diagnostic::error(format_args!(
                "the pipeline is past the nesting limit of {DEEPEST_PIPELINE} levels"
            )));
        }
        for item in split_outside_brackets(list, |byte| byte == b',') {
            let (name, rest) = item.split_at(item.find(['(', '{']).unwrap_or(item.len()));
            let inside = |open, close| rest.strip_prefix(open)?.strip_suffix(close);
            if let Some(inner) = inside('(', ')') {
                path.push(name.trim().to_owned());
                self.add_list(path, inner)?;
                path.pop();
            } else {
                let unclosed =
                    || Diagnostic::error(format_args!("a bracket is not closed in the pipeline, at '{item}'"));
                let options = if rest.is_empty() { "" } else { inside('{', '}').ok_or_else(unclosed)? };
                self.add_at(path, name.trim(), options)?;
            }
        }
        Ok(())
    }

    fn add_at(&mut self, path: &[String], name: &str, options: &str) -> Result<()> {
        let unknown = || {
            let meant = crate::base::suggestions::nearest(name.as_bytes(), self.context.passes().map(|pass| pass.name));
            Diagnostic::error(format_args!("'{name}' does not refer to a registered pass")).suggesting(meant)
        };
        let definition = self.context.passes().find(|pass| pass.name == name).ok_or_else(unknown)?;
        let mut options = PassOptions::parse(options);
        let pass = (definition.create)(&mut options)?;
        if let Some((option, _)) = options.rest().first() {
            return Err(Diagnostic::error(format_args!("pass '{name}' has no option '{option}'")));
        }
        let (name, title) = (name.to_owned(), definition.title.to_owned());
        self.steps.push(Step { name, title, pass, path: path.to_vec(), anchor: definition.anchor });
        Ok(())
    }
}

impl Step {
    fn roots<'m>(&self, module: &'m Module) -> Result<Vec<OpRef<'m>>> {
        let is_named =
            |op: OpRef<'_>, name: &str| op.name() == name || (name == "any" && op.has(Traits::ISOLATED_FROM_ABOVE));
        let root = module.root();
        if let Some(wanted) = self.path.first().filter(|&name| name != "any" && name != root.name()) {
            return Err(root.emit_error(format_args!("can't run '{wanted}' pass manager on '{}' op", root.name())));
        }
        let mut ops = vec![root];
        for name in self.path.iter().skip(1) {
            ops = ops.into_iter().flat_map(children).filter(|&op| is_named(op, name)).collect();
        }
        if let Some(anchor) = self.anchor {
            let (direct, around): (Vec<_>, Vec<_>) = ops.into_iter().partition(|op| op.name() == anchor);
            let inside = around.iter().copied().flat_map(children).filter(|op| op.name() == anchor);
            ops = direct.into_iter().chain(inside).collect();
            // A module may well have no function, but a pass for modules that finds none was misplaced.
            if let Some(op) = around.first().filter(|_| ops.is_empty() && anchor == module.context().module_op.name()) {
                let (pass, name) = (&self.name, op.name());
                return Err(op.emit_error(format_args!("pass '{pass}' runs on '{anchor}' ops, not on '{name}'")));
            }
        }
        Ok(ops)
    }
}

fn children(op: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    op.regions().flat_map(Region::ops)
}

/// Both lists, without those of the `earlier` that the `later` say again.
fn superseded_by(mut earlier: Vec<Diagnostic>, mut later: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let repeated: hashbrown::HashSet<_> = later.iter().map(|each| (each.offset(), each.message())).collect();
    earlier.retain(|each| !repeated.contains(&(each.offset(), each.message())));
    drop(repeated);
    earlier.append(&mut later);
    earlier
}
