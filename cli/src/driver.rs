//! What the tools that convert do around their own job: open the files, split the input, and report.

use std::collections::HashSet;
use std::process::ExitCode;

use mlirs_core::base::Severity;
use mlirs_core::{Diagnostic, Result, Source};

use crate::expectations;
use crate::flags::Flags;
use crate::input::Input;
use crate::output::Output;
use crate::report::Reporter;

/// Handles one input, or one part of a split input: writes its result or leaves that for later, and adds what there is
/// to say about it. The error is for a failure to write.
pub(crate) type Job<'j> = &'j dyn Fn(&Source<'_>, &mut Output, &mut Vec<Diagnostic>) -> Result<Option<Writing<'j>>>;

/// It no longer needs the input, whose memory can then be given back before the output takes as much.
pub(crate) type Writing<'j> = Box<dyn FnOnce(&mut Output) -> Result<()> + 'j>;

pub(crate) fn run(flags: &Flags, job: Job<'_>) -> ExitCode {
    let mut reporter = Reporter::new(flags);
    let outcome = run_on_files(flags, job, &mut reporter);
    if let Err(error) = &outcome {
        reporter.report(error, None);
    }
    reporter.finish();
    if outcome == Ok(true) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Reports a mistake in the command line.
pub(crate) fn refuse(flags: &Flags, error: &Diagnostic) -> ExitCode {
    Reporter::new(flags).report(error, None);
    ExitCode::FAILURE
}

/// Returns whether all went well.
fn run_on_files(flags: &Flags, job: Job<'_>, reporter: &mut Reporter) -> Result<bool> {
    let input = Input::open(flags.path("input"), flags.threads())?;
    let mut output = Output::open(flags.path("output"))?;
    let (is_good, writing) = run_on_parts(flags, job, &input, &mut output, reporter)?;
    drop(input);
    writing.map_or(Ok(()), |write| write(&mut output))?;
    if is_good {
        output.commit_uninterrupted()?;
    }
    Ok(is_good)
}

/// Returns whether all went well, and what is left to write.
fn run_on_parts<'j>(
    flags: &Flags,
    job: Job<'j>,
    input: &Input,
    output: &mut Output,
    reporter: &mut Reporter,
) -> Result<(bool, Option<Writing<'j>>)> {
    let whole = Source::new(&input.name, input.bytes());
    let parts = flags.text("split-input-file").filter(|_| !whole.is_binary()).map(|marker| whole.split(marker));
    let (mut is_good, mut remarked, mut writing) = (true, HashSet::new(), None::<Writing<'_>>);
    for (index, source) in parts.as_deref().unwrap_or(std::slice::from_ref(&whole)).iter().enumerate() {
        if index > 0 {
            writing.take().map_or(Ok(()), |write| write(output))?;
            output.write(|sink| writeln!(sink, "{}", flags.output_split_marker()))?;
        }
        let mut diagnostics = Vec::new();
        writing = job(source, output, &mut diagnostics)?;
        drop_repeated_warnings(&mut diagnostics);
        // Each part of a file tends to be of the same release, and no test expects to be told so.
        let is_test = flags.text("verify-diagnostics").is_some();
        diagnostics.retain(|each| !is_about_release(each) || (!is_test && remarked.insert(each.message().to_owned())));
        if let Some(which) = flags.text("verify-diagnostics") {
            diagnostics = expectations::check(source, &diagnostics, which == "all");
        }
        is_good &= diagnostics.iter().all(|diagnostic| diagnostic.severity() != Severity::Error);
        diagnostics.iter().for_each(|diagnostic| reporter.report(diagnostic, Some(source)));
    }
    Ok((is_good, writing))
}

fn is_about_release(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity() == Severity::Remark && diagnostic.message().starts_with("read as MLIR")
}

/// What reading warned of comes again from a verdict or an export, as a warning or as an error.
fn drop_repeated_warnings(diagnostics: &mut Vec<Diagnostic>) {
    let mut later = HashSet::new();
    diagnostics.reverse();
    diagnostics.retain(|each| {
        let is_last = each.offset().is_none() || later.insert((each.offset(), each.message().to_owned()));
        is_last || each.severity() != Severity::Warning
    });
    diagnostics.reverse();
}
