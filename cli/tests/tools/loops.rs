//! The page on transforming loops, run as it is written.

use std::fs;
use std::process::Command;

use crate::{OPT, run};

#[test]
fn the_commands_of_the_page_print_what_it_shows() {
    let folder = tempfile::tempdir().unwrap();
    let (mut printed, mut shown) = (String::new(), 0);
    for block in include_str!("../../../docs/loops.md").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("mlir", text) => fs::write(folder.path().join("matmul.mlir"), text).unwrap(),
            ("sh", commands) => {
                for words in commands.lines().map(|line| shlex::split(line).unwrap()) {
                    let tool = if words[0] == "mlirs-run" { env!("CARGO_BIN_EXE_mlirs-run") } else { OPT };
                    let done = run(Command::new(tool).args(&words[1..]).current_dir(&folder), b"");
                    assert_eq!(done.code, Some(0), "{}", done.stderr);
                    printed = String::from_utf8(done.stdout).unwrap() + &done.stderr;
                }
            }
            ("text", excerpt) => {
                let mut lines = printed.lines().map(str::trim);
                assert!(excerpt.lines().all(|wanted| lines.any(|line| line == wanted.trim())), "{excerpt}\n{printed}");
                shown += 1;
            }
            _ => {}
        }
    }
    assert_eq!(shown, 4);
}
