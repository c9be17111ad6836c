//! The `opt` tool: read, verify, run passes, print.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::builder::PossibleValue;
use clap::{ArgAction, Command, value_parser};
use mlirs_core::passes::PassStage;
use mlirs_core::releases::CURRENT;
use mlirs_core::save::{ForRelease, RELEASES};
use mlirs_core::{Context, Diagnostic, Diagnostics, Dialect, Module, PassManager, Result, Source};

use crate::driver::Writing;
use crate::flags::{self, Flags, STANDARD, optional_value, switch, with_value};
use crate::output::Output;
use crate::{driver, dumps, graph, round_trip, summary};

const BYTECODE_VERSION: &str = "emit-bytecode-version";
const NEWEST_BYTECODE_VERSION: u64 = 6;
const RELEASE: &str = "emit-release";
const SUMMARY: &str = "summary";

/// Runs `mlirs-opt` under another `name` on the process's arguments, with the dialects and passes of `context`.
pub fn opt_main(name: &str, context: &Context) -> ExitCode {
    let with_graph = &context.clone().with(&graph::CARRIER);
    let flags = Flags::parse(command(name, with_graph));
    let outcome = if flags.is_on("show-dialects") {
        show_dialects(context).map(|()| ExitCode::SUCCESS)
    } else if flags.is_on("list-passes") {
        list_passes(with_graph).map(|()| ExitCode::SUCCESS)
    } else if flags.number(BYTECODE_VERSION).is_some() && !flags.is_on("emit-bytecode") {
        Err(Diagnostic::error("bytecode version while not emitting bytecode").with_note("add --emit-bytecode"))
    } else {
        pipeline(&flags, with_graph).map(|passes| {
            let opt = Opt { flags: &flags, context, passes };
            driver::run(&flags, &|source, output, diagnostics| opt.run(source, output, diagnostics))
        })
    };
    outcome.unwrap_or_else(|error| driver::refuse(&flags, &error))
}

fn command(name: &str, context: &Context) -> Command {
    let passes = context.passes().map(|pass| optional_value(pass.name(), "OPTIONS", "", pass.summary()));
    flags::command(name, "Reads MLIR, verifies it, runs passes and prints it.")
        .arg(switch("emit-bytecode", "Write MLIR bytecode instead of text"))
        .arg(
            with_value(BYTECODE_VERSION, "N", "The version of that bytecode [default: the newest]")
                .value_parser(value_parser!(u64).range(0..=NEWEST_BYTECODE_VERSION)),
        )
        .arg(
            with_value(RELEASE, "N", "The release of MLIR to write for [default: 22]")
                .value_parser(RELEASES.map(|release| PossibleValue::new(release.to_string()))),
        )
        .arg(
            optional_value(SUMMARY, "FORMAT", "text", "Print what the model, shader or loops come to, and not the IR")
                .value_parser(["text", "json"])
                .conflicts_with_all(["emit-bytecode", RELEASE]),
        )
        .arg(switch("verify-roundtrip", "Check that the input reads back the same from text and from bytecode"))
        .next_help_heading("Passes, which run in the order given")
        .args(passes.map(|pass| pass.action(ArgAction::Append)))
        .args([
            with_value("pass-pipeline", "PIPELINE", "Passes such as builtin.module(func.func(cse), symbol-dce)")
                .short('p')
                .action(ArgAction::Append),
            switch("verify-each", "Verify after each pass; with =false, only after the last").default_value("true"),
            switch("mlir-timing", "Print how long each step took to standard error"),
        ])
        .args(dumps::flags(context))
        .next_help_heading(None)
        .arg(switch("list-passes", "List the passes and stop"))
        .arg(switch("show-dialects", "List the dialects and stop"))
}

fn show_dialects(context: &Context) -> Result<()> {
    let mut names: Vec<_> = context.dialects().map(Dialect::name).collect();
    names.sort_unstable();
    Output::open(STANDARD.as_ref())?.write(|sink| writeln!(sink, "Available Dialects: {}", names.join(",")))
}

fn list_passes(context: &Context) -> Result<()> {
    let mut passes: Vec<_> = context.passes().collect();
    passes.sort_unstable_by_key(|pass| pass.name());
    let width = passes.iter().map(|pass| pass.name().len()).max().unwrap_or(0);
    Output::open(STANDARD.as_ref())?.write(|sink| {
        writeln!(sink, "Passes:")?;
        passes.iter().try_for_each(|pass| writeln!(sink, "  --{:width$}  -   {}", pass.name(), pass.summary()))
    })
}

fn pipeline(flags: &Flags, context: &Context) -> Result<PassManager> {
    let mut given = Vec::new();
    for name in context.passes().map(|pass| pass.name()).chain(["pass-pipeline"]) {
        let values = flags.0.get_many::<String>(name).into_iter().flatten();
        given.extend(
            flags.0.indices_of(name).into_iter().flatten().zip(values).map(|(index, value)| (index, name, value)),
        );
    }
    given.sort_unstable();
    let mut passes = PassManager::new(context);
    passes.strict(flags.is_on("strict")).lenient(flags.is_on("lenient"));
    // Threads would write the graphs of several functions in any order.
    let nests_graph = given.iter().any(|(_, _, value)| value.contains(graph::NAME));
    passes.verify_each(flags.is_on("verify-each")).threads(if nests_graph { 1 } else { flags.threads() });
    for (_, name, value) in given {
        if name == "pass-pipeline" { passes.add_pipeline(value) } else { passes.add(name, value) }?;
    }
    Ok(passes)
}

struct Opt<'a> {
    flags: &'a Flags,
    context: &'a Context,
    passes: PassManager,
}

impl Opt<'_> {
    fn run(
        &self,
        source: &Source<'_>,
        output: &mut Output,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Option<Writing<'_>>> {
        let start = Instant::now();
        let parsed = self.context.parse(source, &self.flags.parse_options());
        let Ok(mut module) = parsed.map_err(|all| diagnostics.extend(all)) else { return Ok(None) };
        let mut timings = vec![("read and verify".to_owned(), start.elapsed())];
        diagnostics.extend_from_slice(module.warnings());
        if self.flags.is_on("verify-roundtrip")
            && let Err(errors) = round_trip::verify(&module, &self.flags.parse_options())
        {
            diagnostics.extend(errors);
            return Ok(None);
        }

        let passed = self.passes.run_observed(&mut module, |run| {
            if let PassStage::Done(duration) = run.stage {
                timings.push((run.name.to_owned(), duration));
            }
            // If standard error cannot be written, there is nobody to tell.
            let _ = dumps::dump(self.flags, &run);
        });
        let Ok(warnings) = passed.map_err(|all| diagnostics.extend(all)) else { return Ok(None) };
        diagnostics.extend(warnings);

        let (start, is_whole) = (Instant::now(), source.is_whole());
        let is_written = match self.flags.text(SUMMARY) {
            Some(format) => output.write(|sink| summary::write(&module, format, sink)).map(|()| true)?,
            None => match self.release(&module, diagnostics).map_err(|all| diagnostics.extend(all)) {
                Ok(None) => false,
                Ok(release) => self.write(&module, release, output).map(|()| true)?,
                Err(()) => return Ok(None),
            },
        };
        Ok(Some(Box::new(move |output| {
            if !is_written {
                self.write(&module, None, output)?;
            }
            timings.push(("write".to_owned(), start.elapsed()));
            if self.flags.is_on("mlir-timing") {
                let _ = print_timings(&timings);
            }
            if is_whole {
                // The process is about to end, which frees it all at once.
                std::mem::forget(module);
            }
            Ok(())
        })))
    }

    /// The release to write for, unless the module is known to be as MLIR 22 writes it.
    fn release<'m>(
        &self,
        module: &'m Module,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Option<ForRelease<'m>>, Diagnostics> {
        if let Some(release) = self.flags.text(RELEASE).and_then(|release| release.parse().ok()) {
            return module.for_release(release).map(Some);
        }
        if module.input_release().is_some_and(|release| release <= CURRENT) {
            return Ok(None);
        }
        let (release, warning) = module.for_default_release()?;
        warnings.extend(warning);
        Ok(Some(release))
    }

    fn write(&self, module: &Module, release: Option<ForRelease<'_>>, output: &mut Output) -> Result<()> {
        if self.flags.is_on("emit-bytecode") {
            let version = self.flags.number(BYTECODE_VERSION).unwrap_or(NEWEST_BYTECODE_VERSION);
            return output.write_binary(self.flags.is_on("force"), |mut sink| match release {
                Some(release) => release.write_bytecode_version(version, &mut sink),
                None => module.write_bytecode_version(version, &mut sink),
            });
        }
        output.write(|sink| {
            match release {
                Some(release) => release.print(sink, &self.flags.print_options()),
                None => module.print(sink, &self.flags.print_options()),
            }?;
            sink.write_all(if self.flags.is_on("mlir-print-local-scope") { b"" } else { b"\n" })
        })
    }
}

fn print_timings(timings: &[(String, Duration)]) -> io::Result<()> {
    let total: Duration = timings.iter().map(|(_, duration)| duration).sum();
    let mut sink = io::stderr().lock();
    writeln!(sink, "  ----Wall Time----  ----Name----")?;
    for (name, duration) in timings.iter().chain([&("total".to_owned(), total)]) {
        writeln!(sink, "  {:8.4} ({:5.1}%)  {name}", duration.as_secs_f64(), 100.0 * duration.div_duration_f64(total))?;
    }
    Ok(())
}
