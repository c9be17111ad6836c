//! Telling which release of MLIR wrote a file, by reading it as each that could have.

use cranelift_entity::EntityRef;

use super::attempt::Attempt;
use crate::base::{Diagnostic, Severity, Source};
use crate::bytecode::{self, Producer};
use crate::data::PrintOptions;
use crate::definition::Context;
use crate::ir::{Module, Operation};
use crate::releases::{CURRENT, Certainty, History, NEWEST, OLDEST, Reading, Releases, between, only};
use crate::text::ParseOptions;

/// Reads `source` as the release that the options name, or else as the one that it turns out to be of.
pub(super) fn read(context: &Context, source: &Source<'_>, options: &ParseOptions) -> Attempt {
    let read_as = |release, certainty| Attempt::new(context, source, options, release, certainty);
    if let Some(release) = options.input_release {
        let mut attempt = read_as(release.clamp(OLDEST, NEWEST), Certainty::Named);
        if !Releases::ALL.contains(release) {
            let error = format_args!("MLIR {release} is not among the releases that are read, {OLDEST} to {NEWEST}");
            attempt.diagnostics = vec![Diagnostic::error(error)];
        }
        return attempt;
    }
    let producer = source.is_bytecode().then(|| bytecode::producer(source.bytes()));
    let candidates = match producer {
        Some(Producer::Release(release)) => only(release),
        // A build from before a release may have been made just after the last one.
        Some(Producer::Before(release)) => between(release.saturating_sub(1), release),
        Some(Producer::Unknown) | None => Releases::ALL,
    };
    let candidates = if candidates.newest().is_some() { candidates } else { Releases::ALL };
    let first = candidates.newest().filter(|_| !candidates.contains(CURRENT)).unwrap_or(CURRENT);
    let first = read_as(first, Certainty::Presumed);
    // Text that MLIR 22 reads is its own. Bytecode has numbers where text has names, so it is never taken on trust.
    let is_current = producer.is_none() && first.is_good() && !first.reading.is_doubted();
    let is_settled = is_current || (producer.is_none() && !options.other_releases);
    let untried = candidates.without(if is_settled { Releases::ALL } else { only(first.reading.release) });
    let cause = first.first_error().cloned();
    let mut chosen = choose(first, untried, |release| read_as(release, Certainty::Trial));
    if chosen.reading.release != CURRENT {
        let remark = remark(&chosen.reading, cause.filter(|_| producer.is_none()));
        chosen.remark = Some(remark.in_file(source.name()).with_severity(Severity::Remark));
    } else if let Some(note) = chosen.first_error().and_then(|error| old_attribute_at(error, &chosen.module)) {
        chosen.add_to_first_error(|first| first.with_note(note));
    }
    chosen
}

/// Says which release was assumed, at the first thing that MLIR 22 refuses.
fn remark(reading: &Reading, cause: Option<Diagnostic>) -> Diagnostic {
    let remark = Diagnostic::error(format_args!("read as MLIR {}", reading.release));
    match cause {
        // This may as well be a mistake in a file of today.
        Some(cause) if !reading.has_evidence() => {
            remark.placed_like(&cause).with_note(format_args!("in MLIR {CURRENT} it is an error: {}", cause.message()))
        }
        Some(cause) => remark.placed_like(&cause),
        None => remark,
    }
}

/// A note for an `error` at an op that has an attribute of another release, in a file that is of none.
fn old_attribute_at(error: &Diagnostic, module: &Module) -> Option<String> {
    let op = module.walk().find(|op| op.data().origin.offset.expand().map(|at| at.index()) == error.offset())?;
    let (name, releases) = History::foreign_attribute(op)?;
    Some(format!("only {releases} had '{name}' here, and the file as a whole is of no one release"))
}

/// The best of `first` and of the readings as the `untried` releases.
fn choose(first: Attempt, mut untried: Releases, read_as: impl Fn(u32) -> Attempt) -> Attempt {
    let (first_release, mut best, mut nearest) = (first.reading.release, first, None);
    let has_current_syntax = first_release == CURRENT && best.syntax_errors == 0;
    while let Some(release) = untried.newest() {
        let trial = read_as(release);
        // Later releases tolerate more. That must not pass a broken file off as theirs.
        let is_excused = release > CURRENT && has_current_syntax && !trial.reading.has_evidence();
        if is_excused && (release < NEWEST || !trial.diagnostics.is_empty()) {
            if release == NEWEST && trial.is_good() {
                let note =
                    format!("MLIR {release} tolerates this; if it wrote the file, say --input-release={release}");
                best.add_to_first_error(|first| first.with_note(note));
            }
            untried = untried.without(only(release));
            continue;
        }
        untried = untried.without(trial.reading.settles(trial.is_good()));
        let is_settled = best.is_good() && !(best.reading.release == first_release && best.reading.is_doubted());
        if trial.is_good() && is_settled {
            if in_full(&best.module) != in_full(&trial.module) {
                best.diagnostics = vec![ambiguity(&best, &trial)];
                return best;
            }
        } else if is_better(&trial, &best, best.reading.release == first_release) {
            best = trial;
        } else if is_worth_showing(&trial, &best) && nearest.as_ref().is_none_or(|it| progress(it) < progress(&trial)) {
            nearest = Some(trial);
        }
    }
    if let Some(nearest) = nearest.filter(|_| best.reading.release == first_release)
        && let Some(error) = nearest.first_error().cloned()
    {
        let note =
            format!("some of this file is as MLIR {} wrote it, but as that it fails too:", nearest.reading.release);
        best.add_to_first_error(|first| first.with_note(note).with_related(error));
    }
    best
}

fn is_better(trial: &Attempt, best: &Attempt, is_best_presumed: bool) -> bool {
    match best.is_good() {
        true => trial.is_good() && trial.reading.has_evidence(),
        false => trial.is_good() || explains_more(trial, best, is_best_presumed),
    }
}

/// Whether the errors of `trial` are those that the file's author needs to see, rather than those of `best`.
fn explains_more(trial: &Attempt, best: &Attempt, is_best_presumed: bool) -> bool {
    let has_sign = trial.reading.has_refusal() || (trial.syntax_errors > 0 && trial.reading.has_evidence());
    let has_fewer_errors = match (trial.syntax_errors, best.syntax_errors) {
        (0, _) => trial.error_count() < best.error_count(),
        (own, others) => own < others,
    };
    !trial.reading.is_refuted() && (has_fewer_errors || (has_sign && is_best_presumed))
}

/// Whether it would help the reader of the errors of `best` to know where `trial` fails.
fn is_worth_showing(trial: &Attempt, best: &Attempt) -> bool {
    let is_other = trial.first_error().map(Diagnostic::message) != best.first_error().map(Diagnostic::message);
    is_other && (trial.reading.has_evidence() || (trial.syntax_errors == 0 && !trial.reading.is_refuted()))
}

/// How far a reading that failed has come.
fn progress(trial: &Attempt) -> impl Ord + use<> {
    (!trial.reading.is_refuted(), trial.syntax_errors == 0, trial.first_error().and_then(Diagnostic::offset))
}

fn in_full(module: &Module) -> Vec<u8> {
    let mut text = Vec::new();
    // Writing to a vector cannot fail.
    let _ = module.print(&mut text, &PrintOptions::default().generic(true));
    text
}

fn ambiguity(first: &Attempt, second: &Attempt) -> Diagnostic {
    let mut pairs = first.module.walk().zip(second.module.walk());
    let differing = pairs.find(|(own, other)| own.name() != other.name() || own.attributes() != other.attributes());
    let op = differing.map_or(first.module.root(), |(op, _)| op);
    let (own, other) = (first.reading.release, second.reading.release);
    op.emit_op_error(format_args!("means one thing in MLIR {own} and another in MLIR {other}"))
        .with_note("nothing in the file tells them apart; say which wrote it with --input-release=N")
}
