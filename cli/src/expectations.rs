//! `--verify-diagnostics`: comments such as `// expected-error @+1 {{part of the message}}`.

use std::collections::HashMap;

use mlirs_core::base::Severity;
use mlirs_core::{Diagnostic, Source};
use regex_lite::Regex;

const DESIGNATOR: &str =
    r"expected-(error|note|remark|warning)(-re)? *(?:@ *([+-][0-9]+|above|below|unknown))? *\{\{(.*)\}\}";

struct Expectation<'s> {
    severity: &'s str,
    text: &'s str,
    pattern: Option<Regex>,
    /// Where the comment is.
    offset: usize,
    is_met: bool,
}

/// By the line that they are about, or `None` for a diagnostic that has no line.
type Expectations<'s> = HashMap<Option<i64>, Vec<Expectation<'s>>>;

/// An error for each expectation that is not met and, if `all_must_be_expected`, for each error that has none.
/// Warnings and notes that nobody expects are ours alone, so they pass.
pub(crate) fn check(source: &Source<'_>, diagnostics: &[Diagnostic], all_must_be_expected: bool) -> Vec<Diagnostic> {
    let mut failures = Vec::new();
    let mut expectations = if source.is_binary() { Expectations::new() } else { read(source, &mut failures) };
    for diagnostic in diagnostics {
        let line_of =
            |part: &Diagnostic| part.position().or(diagnostic.position()).map(|position| i64::from(position.line));
        let mut meets = |part: &Diagnostic| {
            let severity = part.severity().to_string();
            let on_line = expectations.get_mut(&line_of(part)).into_iter().flatten();
            let fitting = on_line.filter(|each| each.severity == severity && each.matches(part.message()));
            fitting.min_by_key(|each| each.is_met).map(|each| each.is_met = true).is_some()
        };
        let is_expected = meets(diagnostic);
        for note in diagnostic.notes() {
            meets(note);
        }
        if !is_expected && all_must_be_expected && diagnostic.severity() == Severity::Error {
            let failure = Diagnostic::error(format_args!("unexpected error: {}", diagnostic.message()));
            failures.push(match diagnostic.position().and(diagnostic.offset()) {
                Some(offset) => source.place(failure, offset),
                None => failure,
            });
        }
    }
    for Expectation { severity, text, offset, .. } in expectations.into_values().flatten().filter(|each| !each.is_met) {
        failures.push(
            source.place(Diagnostic::error(format_args!("expected {severity} \"{text}\" was not produced")), offset),
        );
    }
    failures.sort_by_key(Diagnostic::offset);
    failures
}

impl Expectation<'_> {
    fn matches(&self, message: &str) -> bool {
        self.pattern.as_ref().map_or_else(|| message.contains(self.text), |pattern| pattern.is_match(message))
    }
}

fn read<'s>(source: &'s Source<'_>, failures: &mut Vec<Diagnostic>) -> Expectations<'s> {
    let designator = Regex::new(DESIGNATOR).expect("the pattern is valid");
    let (mut all, mut for_next_plain_line) = (Expectations::new(), Vec::new());
    let (mut start, mut last_plain_line) = (source.range().start, 0);
    let numbers = i64::from(source.position(start).line)..;
    for (number, line) in numbers.zip(source.text()[source.range()].split_inclusive('\n')) {
        start += line.len();
        let found = line.find("expected-").and_then(|at| designator.captures_at(line, at));
        let Some(found) = found else {
            last_plain_line = number;
            if !for_next_plain_line.is_empty() {
                all.entry(Some(number)).or_default().append(&mut for_next_plain_line);
            }
            continue;
        };
        let part = |index| found.get(index).map_or("", |part| part.as_str());
        let offset = start - line.len() + found.get(0).map_or(0, |all| all.start());
        let pattern = match found.get(2).map(|_| pattern_of(part(4))).transpose() {
            Ok(pattern) => pattern,
            Err(error) => {
                failures.push(source.place(Diagnostic::error(format_args!("invalid regex: {error}")), offset));
                continue;
            }
        };
        let expectation = Expectation { severity: part(1), text: part(4), pattern, offset, is_met: false };
        let target = match part(3) {
            "below" => {
                for_next_plain_line.push(expectation);
                continue;
            }
            "unknown" => None,
            "above" => Some(last_plain_line),
            "" => Some(number),
            distance => Some(distance.parse().map_or(0, |distance| number.saturating_add(distance))),
        };
        all.entry(target).or_default().push(expectation);
    }
    // No diagnostic is on line 0.
    all.entry(Some(0)).or_default().append(&mut for_next_plain_line);
    all
}

/// Only what is between `{{` and `}}` is a regular expression.
fn pattern_of(mut text: &str) -> Result<Regex, regex_lite::Error> {
    let mut pattern = String::new();
    while let Some((plain, (regex, rest))) =
        text.split_once("{{").and_then(|(plain, rest)| Some((plain, rest.split_once("}}")?)))
    {
        pattern += &format!("{}({regex})", regex_lite::escape(plain));
        text = rest;
    }
    Regex::new(&(pattern + &regex_lite::escape(text)))
}
