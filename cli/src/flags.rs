//! The flags that the tools share, spelt as MLIR's tools spell them.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, value_parser};
use mlirs_core::releases::{NEWEST, OLDEST};
use mlirs_core::{ParseOptions, PrintOptions};

use crate::arguments::with_files_expanded;

/// The name of standard input, and of standard output.
pub(crate) const STANDARD: &str = "-";
const SPLIT_MARKER: &str = "// -----";
const HEX_IF_LARGER: &str = "mlir-print-elementsattrs-with-hex-if-larger";

/// A parsed command line.
pub(crate) struct Flags(pub(crate) ArgMatches);

/// A flag that is on when it is given, and that also takes `=true` or `=false`.
pub(crate) fn switch(name: &'static str, help: &'static str) -> Arg {
    optional_value(name, "BOOL", "true", help).value_parser(BoolishValueParser::new()).hide_possible_values(true)
}

/// A flag whose `=VALUE` may be left out.
pub(crate) fn optional_value(
    name: &'static str,
    value: &'static str,
    default: &'static str,
    help: &'static str,
) -> Arg {
    with_value(name, value, help).num_args(0..=1).require_equals(true).default_missing_value(default)
}

pub(crate) fn with_value(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn path(name: &'static str) -> Arg {
    Arg::new(name).value_name("FILE").value_parser(value_parser!(PathBuf))
}

fn number(name: &'static str, help: &'static str) -> Arg {
    with_value(name, "N", help).value_parser(value_parser!(u64))
}

/// For a tool that reads a module.
pub(crate) fn reading_command(name: &str, about: &'static str) -> Command {
    Command::new(name.to_owned())
        .version(env!("CARGO_PKG_VERSION"))
        .about(about)
        .after_help("@FILE stands for the arguments in FILE.")
        .args_override_self(true)
        .arg(path("input").help("The input; standard input if it is - or left out"))
        .next_help_heading("Reading")
        .args([
            switch("allow-unregistered-dialect", "Pass generic ops, types and attributes of other dialects through"),
            switch("no-implicit-module", "Take the one top-level op as it is, without a module around it"),
            with_value("input-release", "N", "The release of MLIR that wrote the input [default: told from it]")
                .value_parser(value_parser!(u32).range(i64::from(OLDEST)..=i64::from(NEWEST))),
            switch("mlir-disable-threading", "Use one thread"),
        ])
        .next_help_heading("Diagnostics")
        .args([
            switch("strict", "Refuse what MLIR accepts but a specification forbids"),
            switch("lenient", "Validate, specialize or export in spite of warnings").conflicts_with("strict"),
            with_value("diagnostics-format", "FORMAT", "How to write diagnostics").value_parser(["text", "json"]),
            number("error-limit", "Show at most this many errors; 0 shows all [default: 50]"),
        ])
}

/// For a tool that also writes one.
pub(crate) fn command(name: &str, about: &'static str) -> Command {
    reading_command(name, about)
        .arg(
            optional_value("verify-diagnostics", "WHICH", "all", "Check the diagnostics against `expected-*` comments")
                .value_parser(["all", "only-expected"]),
        )
        .next_help_heading("Reading")
        .arg(optional_value(
            "split-input-file",
            "MARKER",
            SPLIT_MARKER,
            "Handle each part between `// -----` lines alone",
        ))
        .next_help_heading(None)
        .args([
            path("output").short('o').help("The output, which is replaced only once the whole result is written"),
            switch("force", "Write a binary even to a terminal").short('f'),
        ])
        .next_help_heading("Printing")
        .args([
            switch("mlir-print-op-generic", "Print every op in generic form"),
            switch("mlir-print-debuginfo", "Print locations"),
            switch("mlir-print-local-scope", "Print no aliases"),
            number("mlir-elide-elementsattrs-if-larger", "Leave out constants of more elements than this"),
            number("mlir-elide-resource-strings-if-larger", "Leave out resources of more characters than this"),
            with_value(
                HEX_IF_LARGER,
                "N",
                "Print constants of more elements in hexadecimal; -1 for none [default: 100]",
            )
            .value_parser(value_parser!(i64).range(-1..))
            .allow_negative_numbers(true),
            switch("mlir-use-nameloc-as-prefix", "Call each value after the name in its location"),
            switch("mlir-print-skip-regions", "Print {...} for each region"),
            with_value("output-split-marker", "MARKER", "What to print between the parts of a split input"),
        ])
}

impl Flags {
    /// Reads the process's arguments. Help, the version and mistakes end the process here.
    pub(crate) fn parse(mut command: Command) -> Self {
        let matches = match with_files_expanded() {
            Ok(all) => {
                let arguments: Vec<_> = all.into_iter().map(|argument| with_two_dashes(argument, &command)).collect();
                command.try_get_matches_from(arguments)
            }
            Err(error) => Err(command.error(ErrorKind::Io, error)),
        };
        Self(matches.unwrap_or_else(|error| {
            // If this cannot be written, there is nobody to tell.
            let _ = error.print();
            std::process::exit(i32::from(error.use_stderr()))
        }))
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.0.get_one(name) == Some(&true)
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.0.try_get_one::<String>(name).ok()?.map(String::as_str)
    }

    pub(crate) fn number(&self, name: &str) -> Option<u64> {
        self.0.get_one(name).copied()
    }

    pub(crate) fn path(&self, name: &str) -> &Path {
        self.optional_path(name).unwrap_or(Path::new(STANDARD))
    }

    pub(crate) fn optional_path(&self, name: &str) -> Option<&Path> {
        self.0.get_one::<PathBuf>(name).map(PathBuf::as_path)
    }

    pub(crate) fn output_split_marker(&self) -> &str {
        self.text("output-split-marker").unwrap_or(SPLIT_MARKER)
    }

    pub(crate) fn threads(&self) -> usize {
        usize::from(self.is_on("mlir-disable-threading"))
    }

    pub(crate) fn parse_options(&self) -> ParseOptions {
        ParseOptions::default()
            .allow_unregistered_dialects(self.is_on("allow-unregistered-dialect"))
            .implicit_module(!self.is_on("no-implicit-module"))
            .strict(self.is_on("strict"))
            .input_release(self.0.get_one("input-release").copied())
            .threads(self.threads())
    }

    pub(crate) fn print_options(&self) -> PrintOptions {
        let options = PrintOptions::default()
            .generic(self.is_on("mlir-print-op-generic"))
            .debug_info(self.is_on("mlir-print-debuginfo"))
            .local_scope(self.is_on("mlir-print-local-scope"))
            .elide_elements_larger_than(self.number("mlir-elide-elementsattrs-if-larger"))
            .elide_resources_larger_than(self.number("mlir-elide-resource-strings-if-larger"))
            .names_from_locations(self.is_on("mlir-use-nameloc-as-prefix"))
            .skip_regions(self.is_on("mlir-print-skip-regions"))
            .threads(self.threads());
        match self.0.get_one::<i64>(HEX_IF_LARGER) {
            Some(&most) => options.hex_elements_larger_than(u64::try_from(most).ok()),
            None => options,
        }
    }
}

/// MLIR's users also write `-cse`. Whatever is not a short flag with its value gets a second dash, so that a
/// mistyped long flag gets its suggestion too.
fn with_two_dashes(argument: OsString, command: &Command) -> OsString {
    let Some(text) = argument.to_str().and_then(|text| text.strip_prefix('-')) else { return argument };
    let name = text.split('=').next().unwrap_or_default();
    let is_long = command.get_arguments().any(|flag| flag.get_long() == Some(name))
        || (name.len() > 1 && name.starts_with(|first: char| first.is_ascii_lowercase() && first != 'o'));
    if is_long { format!("--{text}").into() } else { argument }
}
