//! The command line of `mlirs-run`.

use std::path::PathBuf;

use clap::{ArgAction, Command, value_parser};

use crate::flags::{self, optional_value, switch, with_value};

pub(super) const INPUTS: &str = "inputs";
pub(super) const FOLDER: &str = "folder";

pub(super) fn command(name: &str) -> Command {
    let path = |id, value, help| with_value(id, value, help).value_parser(value_parser!(PathBuf));
    flags::reading_command(name, "Runs a function of an MLIR or .tosa file on NumPy arrays.")
        .mut_arg("lenient", |lenient| lenient.help("Run in spite of warnings"))
        .next_help_heading("Running")
        .args([
            with_value("entry", "NAME", "The function to run [default: the only one, the only public one, or main]"),
            path(INPUTS, "FILE.npy", "The next argument; a scalar has rank 0").long("input").action(ArgAction::Append),
            optional_value("random-inputs", "SEED", "0", "Make up the arguments that --input leaves")
                .value_parser(value_parser!(u64)),
            path(FOLDER, "DIR", "Write resultN.npy for each result, and argN.npy for each memref argument")
                .long("output")
                .short('o'),
            path("save-values", "DIR", "Write the value of every op; in a loop, the last"),
            path("compare", "OTHER", "Run a second program on the same inputs, and fail if it computes something else"),
            with_value("tolerance", "DISTANCE", "How far apart --compare lets two elements be [default: 0]")
                .value_parser(distance)
                .requires("compare"),
            with_value("max-memory", "BYTES", "The most memory for tensors and buffers, such as 512M [default: 8G]")
                .value_parser(bytes),
            with_value("max-steps", "N", "The most ops to run [default: no limit]").value_parser(value_parser!(u64)),
            switch("time", "Say on standard error how long the function ran"),
        ])
}

fn distance(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&distance: &f64| distance >= 0.0).ok_or("it must be a number of 0 or more")
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    let (digits, unit) = text.split_at(text.find(|character: char| !character.is_ascii_digit()).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let power =
        ["", "K", "M", "G", "T"].iter().position(|&prefix| prefix == unit.trim_end_matches('B').trim_end_matches('I'));
    let bytes = power.and_then(|power| digits.parse::<u64>().ok()?.checked_mul(1 << (10 * power)));
    bytes.ok_or("it must be a number of bytes that fits 64 bits, which K, M, G or T may follow")
}
