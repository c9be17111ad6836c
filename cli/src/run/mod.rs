//! The `run` tool.

mod files;
mod flags;
mod npy;

use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish};
use mlirs_core::base::Severity;
use mlirs_core::{Context, Diagnostic, Diagnostics, Module, Result, Source};
use mlirs_interpreter::{Comparison, Difference, Element, Interpreter, Memory, Outputs, Tensor, compare};

use self::files::Values;
use crate::flags::{Flags, STANDARD};
use crate::input::Input;
use crate::output::Output;
use crate::report::Reporter;

/// Runs a tool like `mlirs-run` on the process's arguments. The ops of `context` must have their semantics.
pub fn run_main(name: &str, context: &Context) -> ExitCode {
    let flags = Flags::parse(flags::command(name));
    if flags.threads() == 1 {
        // It fails only if the pool has been made, which is then the caller's choice.
        let _ = rayon::ThreadPoolBuilder::new().num_threads(1).build_global();
    }
    let mut reporter = Reporter::new(&flags);
    let paths = [flags.path("input")].into_iter().chain(flags.optional_path("compare"));
    let files = paths.map(|path| Input::open(path, flags.threads())).collect::<Result<Vec<_>>>();
    let sources: Vec<_> = files.iter().flatten().map(|file| Source::new(&file.name, file.bytes())).collect();
    let mut report = |diagnostic: &Diagnostic| {
        let is_in = |source: &&Source<'_>| diagnostic.position().is_some_and(|at| at.file == *source.name());
        reporter.report(diagnostic, sources.iter().find(is_in));
    };
    let outcome = match &files {
        Ok(_) => Run { flags: &flags, memory: memory(&flags) }.all(context, &sources, &mut report),
        Err(error) => Err(error.clone().into()),
    };
    if let Err(errors) = &outcome {
        errors.iter().filter(|error| error.severity() == Severity::Error).for_each(report);
    }
    reporter.finish();
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn memory(flags: &Flags) -> Memory {
    flags.number("max-memory").map_or_else(Memory::default, Memory::new)
}

struct Run<'a> {
    flags: &'a Flags,
    memory: Memory,
}

impl Run<'_> {
    fn all(
        &self,
        context: &Context,
        sources: &[Source<'_>],
        report: &mut dyn FnMut(&Diagnostic),
    ) -> Result<(), Diagnostics> {
        let mut modules = Vec::new();
        for source in sources {
            let module = context.parse(source, &self.flags.parse_options())?;
            Diagnostics::verdict(module.warnings().to_vec(), self.flags.is_on("lenient"))?
                .iter()
                .for_each(&mut *report);
            modules.push(module);
        }
        let mut first = self.interpreter(&modules[0])?.on_print(print);
        let inputs = self.inputs(&first)?;
        let values = self.flags.optional_path("save-values").map(|folder| Values::new(folder, first.function()));
        let values = values.transpose()?.map(|values| Rc::new(RefCell::new(values)));
        if let Some(values) = values.clone() {
            first = first.on_op(move |event| Ok(values.borrow_mut().note(&event)?));
        }

        let start = Instant::now();
        let outcome = match modules.get(1) {
            Some(other) => self.compare(first, other, &inputs),
            None => { first }.run(&inputs).map(|outputs| (outputs, None)),
        };
        let seconds = start.elapsed().as_secs_f64();
        // The values up to a fault help to find its cause.
        let saved = values.map_or(Ok(()), |values| values.borrow().finish());
        let (outputs, lines) = outcome?;
        saved?;
        outputs.warnings.iter().for_each(&mut *report);
        if self.flags.is_on("time") {
            report(&Diagnostic::error(format_args!("ran for {seconds:.6} s")).with_severity(Severity::Remark));
        }
        match self.flags.optional_path(flags::FOLDER) {
            Some(folder) => files::write_outputs(folder, &outputs)?,
            None if lines.is_none() => say(outputs.iter().map(|(name, tensor)| format!("{name}: {tensor}")))?,
            None => {}
        }
        Ok(lines.map_or(Ok(()), say)?)
    }

    fn interpreter<'m>(&self, module: &'m Module) -> Result<Interpreter<'m>> {
        let entry = self.flags.text("entry").map(|name| name.strip_prefix('@').unwrap_or(name));
        let interpreter =
            Interpreter::new(module, entry)?.memory(self.memory.clone()).lenient(self.flags.is_on("lenient"));
        let interpreter = interpreter.max_steps(self.flags.number("max-steps").unwrap_or(u64::MAX));
        Ok(if io::stderr().is_terminal() { interpreter.on_progress(progress()) } else { interpreter })
    }

    fn inputs(&self, interpreter: &Interpreter<'_>) -> Result<Vec<Tensor>> {
        let types = interpreter.argument_types();
        let read = |(position, path): (usize, &PathBuf)| {
            npy::read(path, &self.memory, types.get(position).and_then(|&ty| Element::of(ty).ok()))
        };
        let paths = self.flags.0.get_many::<PathBuf>(flags::INPUTS).into_iter().flatten();
        let mut inputs = paths.enumerate().map(read).collect::<Result<Vec<_>>>()?;
        if let Some(seed) = self.flags.number("random-inputs") {
            interpreter.fill_randomly(&mut inputs, seed)?;
        }
        Ok(inputs)
    }

    /// The outputs of `first`, and what to say of their differences if those are within the tolerance.
    fn compare<'m>(
        &self,
        mut first: Interpreter<'m>,
        other: &'m Module,
        inputs: &[Tensor],
    ) -> Result<(Outputs, Option<Vec<String>>), Diagnostics> {
        let tolerance = self.flags.0.get_one("tolerance").copied().unwrap_or(0.0);
        let Comparison { outputs, differences, parting, .. } =
            compare([&mut first, &mut self.interpreter(other)?], inputs, tolerance)?;
        drop(first);
        let mut lines: Vec<_> = differences.iter().map(described).collect();
        if let Some(error) = parting {
            say(lines)?;
            return Err(error.into());
        }
        if lines.is_empty() {
            lines.push("the outputs are the same: the largest difference is 0".to_owned());
        }
        Ok((outputs, Some(lines)))
    }
}

fn described(Difference { output, indices, values: [first, second], distance, count, .. }: &Difference) -> String {
    format!("{output}: the largest difference is {distance}, at {indices:?}: {first} and {second}; {count} differ")
}

fn say(lines: impl IntoIterator<Item = String>) -> Result<()> {
    Output::open(Path::new(STANDARD))?.write(|sink| lines.into_iter().try_for_each(|line| writeln!(sink, "{line}")))
}

/// What a program prints stays text.
fn print(text: &str) {
    let shown = |character: char| match character {
        '\n' | '\t' => character.to_string(),
        _ if character.is_control() => character.escape_default().to_string(),
        _ => character.to_string(),
    };
    // The reader may have seen enough, and the results may go elsewhere.
    let _ = io::stdout().write_all(text.chars().map(shown).collect::<String>().as_bytes());
}

/// A spinner that appears after a second, and goes when the function is dropped.
fn progress() -> impl FnMut(u64) {
    let (start, mut spinner) = (Instant::now(), None);
    move |steps| {
        if start.elapsed() > Duration::from_secs(1) {
            let spinner =
                spinner.get_or_insert_with(|| ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear));
            spinner.set_message(format!("{} ops in {} s", HumanCount(steps), start.elapsed().as_secs()));
            spinner.tick();
        }
    }
}
