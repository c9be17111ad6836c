//! `-o` never loses what was there.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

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
    assert_eq!((folder.text().as_str(), folder.file_count()), ("old", 1));
}

/// The tool has opened its output by the time that it reports on a first part, and then waits for that to be read.
#[test]
fn an_interruption_leaves_nothing_behind() {
    for signal in ["INT", "TERM", "KILL"] {
        let folder = Folder::with("old");
        let mut command = Command::new(OPT);
        command.args(["--split-input-file", "--cse", "--mlir-print-ir-after-all", "-o", "out.mlir"]);
        let mut child = command.current_dir(&folder.0).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(format!("{ADD}// -----\n{}", large()).as_bytes()).unwrap();
        child.stderr.as_mut().unwrap().read_exact(&mut [0; 1000]).unwrap();
        folder.shell(&format!("kill -{signal} {}", child.id()), "").output();
        assert_eq!(child.wait().unwrap().code(), None);
        assert_eq!((folder.text().as_str(), folder.file_count()), ("old", 1), "{signal}");
    }
}

#[test]
fn a_descriptor_is_written_where_it_stands() {
    for (target, number) in [("/dev/stdout", 1), ("/dev/fd/1", 1), ("/dev/fd/5", 5)] {
        let folder = Folder::with("");
        let line =
            format!("{{ echo before >&{number}; \"$OPT\" -o {target}; echo after >&{number}; }} {number}> out.mlir");
        folder.shell(&line, ADD).output();
        assert_eq!(folder.text(), format!("before\n{ADD_PRINTED}after\n"), "{target}");
    }
}

#[test]
fn every_name_of_the_target_gets_the_output() {
    for old in ["short".to_owned(), large()] {
        let folder = Folder::with(&old);
        folder.shell("ln out.mlir other.mlir; \"$OPT\" -o other.mlir", ADD).output();
        assert_eq!((folder.text().as_str(), folder.file_count()), (ADD_PRINTED, 2));
    }
}

#[test]
fn a_new_file_has_the_usual_mode() {
    let folder = Folder::with("");
    folder.shell("umask 027; \"$OPT\" -o new.mlir", ADD).output();
    assert_eq!(folder.0.path().join("new.mlir").metadata().unwrap().mode() & 0o777, 0o640);
}

/// Only root can give a file away, and only others are kept out of a folder, so root runs the tool as another user.
#[test]
fn the_owner_stays_and_the_folder_need_not_be_writable() {
    const OTHER: u32 = 65534;
    let folder = Folder::with("old");
    let (target, tool) = (folder.0.path().join("out.mlir"), folder.0.path().join("tool"));
    let is_root = chown(&target, Some(OTHER), Some(OTHER)).is_ok();
    let owner = target.metadata().unwrap().uid();
    folder.shell("\"$OPT\" -o out.mlir; cp \"$OPT\" tool", "module {}").output();
    assert_eq!(target.metadata().unwrap().uid(), owner);

    let mut command = Command::new(tool);
    if is_root {
        command.uid(OTHER).gid(OTHER);
    }
    fs::set_permissions(&folder.0, Permissions::from_mode(0o555)).unwrap();
    let done = run(command.arg("-o").arg(&target), ADD.as_bytes());
    fs::set_permissions(&folder.0, Permissions::from_mode(0o700)).unwrap();
    done.output();
    assert_eq!(folder.text(), ADD_PRINTED);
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
