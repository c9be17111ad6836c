//! The tools as their users run them.

mod diagnostics;
mod expectations;
mod flags;
mod inputs;
mod limits;
mod loops;
mod outputs;
mod overview;
mod running;

use std::io::Write;
use std::process::{Command, Stdio};

const OPT: &str = env!("CARGO_BIN_EXE_mlirs-opt");

/// A valid file, and what it prints as.
const ADD: &str = "func.func @add(%a: i32) -> i32 {\n  %b = arith.addi %a, %a : i32\n  return %b : i32\n}\n";
const ADD_PRINTED: &str = "module {
  func.func @add(%arg0: i32) -> i32 {
    %0 = arith.addi %arg0, %arg0 : i32
    return %0 : i32
  }
}

";

struct Run {
    code: Option<i32>,
    stdout: Vec<u8>,
    stderr: String,
}

impl Run {
    /// What it printed. It must have succeeded in silence.
    #[track_caller]
    fn output(self) -> String {
        assert_eq!((self.code, self.stderr.as_str()), (Some(0), ""));
        String::from_utf8(self.stdout).unwrap()
    }

    /// What it reported. It must have failed, and printed nothing.
    #[track_caller]
    fn errors(self) -> String {
        assert_eq!((self.code, self.stdout.len()), (Some(1), 0), "{}", self.stderr);
        self.stderr
    }
}

fn opt(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(Command::new(OPT).args(arguments), input.as_ref())
}

fn run(command: &mut Command, input: &[u8]) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let done = std::thread::scope(|scope| {
        // A tool that refuses its flags never reads its input.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    Run { code: done.status.code(), stdout: done.stdout, stderr: String::from_utf8(done.stderr).unwrap() }
}

/// Each diagnostic's first line, without the excerpt of the input.
fn headlines(report: &str) -> String {
    let is_excerpt =
        |line: &&str| line.trim_start_matches(|first: char| first.is_ascii_digit() || first == ' ').starts_with('|');
    report.lines().filter(|line| !is_excerpt(line)).collect::<Vec<_>>().join("\n")
}
