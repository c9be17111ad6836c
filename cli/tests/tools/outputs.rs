//! `-o` never loses what was there.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::process::Command;

use tempfile::TempDir;

use crate::{ADD, ADD_PRINTED, OPT, Run, opt, run};

/// A folder that holds `out.mlir`.
struct Folder(TempDir);

impl Folder {
    fn with(text: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::write(folder.0.path().join("out.mlir"), text).unwrap();
        folder
    }

    fn shell(&self, line: &str, input: &str) -> Run {
        run(Command::new("sh").args(["-c", line]).env("OPT", OPT).current_dir(&self.0), input.as_bytes())
    }

    fn text(&self) -> String {
        fs::read_to_string(self.0.path().join("out.mlir")).unwrap()
    }

    fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

fn large() -> String {
    (0..5000).map(|n| ADD.replace("@add", &format!("@add{n}"))).collect()
}

#[test]
fn an_error_leaves_the_target_whole() {
    let folder = Folder::with("old");
    folder.shell("\"$OPT\" -o out.mlir", "oops").errors();
    folder.shell("\"$OPT\" -o new.mlir", "oops").errors();
    assert_eq!(folder.shell("\"$OPT\" --split-input-file -o out.mlir", "module {}\n// -----\noops").code, Some(1));
    assert_eq!((folder.text().as_str(), folder.file_count()), ("old", 1));
}

#[test]
fn the_input_can_be_the_target() {
    for text in [ADD.to_owned(), large()] {
        let folder = Folder::with(&text);
        folder.shell("\"$OPT\" out.mlir -o out.mlir", "").output();
        assert!(folder.text() == opt(&[], text).output());
    }
}

/// A limit on the size of files stands in for both: it fails a write if its signal is ignored, and kills if not.
#[test]
fn a_full_disk_or_a_kill_leaves_the_target_whole() {
    let folder = Folder::with("old");
    let report = folder.shell("trap '' XFSZ; ulimit -f 1; exec \"$OPT\" -o out.mlir", &large()).errors();
    assert!(report.starts_with("error: cannot write 'out.mlir': "), "{report}");
    assert_eq!((folder.text().as_str(), folder.file_count()), ("old", 1));
    assert_eq!(folder.shell("ulimit -c 0; ulimit -f 1; exec \"$OPT\" -o out.mlir", &large()).code, None);
    assert_eq!(folder.text(), "old");
}

#[test]
fn links_are_followed_and_the_mode_is_kept() {
    let folder = Folder::with("old");
    let (target, link) = (folder.0.path().join("out.mlir"), folder.0.path().join("link.mlir"));
    fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
    symlink("out.mlir", &link).unwrap();
    folder.shell("\"$OPT\" -o link.mlir", ADD).output();
    assert!(link.is_symlink());
    assert_eq!((folder.text().as_str(), target.metadata().unwrap().permissions().mode() & 0o777), (ADD_PRINTED, 0o640));
}

#[test]
fn a_special_file_is_written_in_place() {
    let folder = Folder::with(ADD);
    assert_eq!(folder.shell("mkfifo pipe; \"$OPT\" out.mlir -o pipe & cat pipe; wait", "").output(), ADD_PRINTED);
    assert!(folder.0.path().join("pipe").metadata().unwrap().file_type().is_fifo());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&large());
    assert_eq!(folder.shell("{ \"$OPT\" out.mlir || echo failed >&2; } | head -n 1", "").output(), "module {\n");
}

#[test]
fn a_target_that_cannot_be_written_is_named() {
    assert!(opt(&["-o", "missing/out.mlir"], ADD).errors().starts_with("error: cannot write 'missing/out.mlir': "));
}
