//! Files as people save them, and files that are not MLIR.

use std::io::Read;
use std::process::{Command, Stdio};

use insta::assert_snapshot;

use crate::{ADD, ADD_PRINTED, OPT, headlines, opt};

fn variants(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("tabs", text.replace("  ", "\t").into()),
        ("no last newline", text.trim_end().into()),
        ("Latin-1 in a comment", [text.as_bytes(), b"// caf\xe9 \xff\x00\n"].concat()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("a byte order mark", marked.into()),
    ]
}

#[test]
fn every_way_to_save_a_file_gives_the_same_result() {
    for (name, bytes) in variants(ADD) {
        assert_eq!(opt(&[], bytes).output(), ADD_PRINTED, "{name}");
    }
    for (name, bytes) in variants(&ADD.replace("addi", "addf")) {
        assert!(opt(&[], bytes).errors().starts_with("<stdin>:2:"), "{name}");
    }
    for (name, bytes) in variants("module {}\n// -----\n// expected-error @+1 {{unknown}}\noops\n") {
        assert_eq!(opt(&["-split-input-file", "-verify-diagnostics"], bytes).code, Some(0), "{name}");
    }
}

#[test]
fn a_character_that_is_hard_to_see_is_named() {
    let inputs: [&[u8]; 4] = [
        "module attributes {a.b = \u{201c}x\u{201d}} {}".as_bytes(),
        "module\u{a0}{}".as_bytes(),
        "%c = arith.constant \u{2212}1 : i32".as_bytes(),
        b"module attributes {a.b = \"caf\xe9\"} {}",
    ];
    assert_snapshot!(inputs.map(|input| headlines(&opt(&[], input).errors())).join("\n"));
}

#[test]
fn what_is_not_mlir_gets_a_plain_sentence() {
    let runs = [
        opt(&["."], ""),
        opt(&["missing.mlir"], ""),
        opt(&[], b"\x1c\0\0\0TFL3\x14\0"),
        opt(&[], b"\x03\x02\x23\x07\0\0\x01\0"),
        opt(&[], b"ML\xefR\x0d"),
    ];
    assert_snapshot!(runs.map(|run| run.errors()).concat());
}

/// The tool is held at its first dump while the file is emptied.
#[test]
fn a_large_file_is_not_needed_once_it_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let padding = format!("// {}\n", "x".repeat(5 << 20));
    let first = format!("module attributes {{a.b = \"{}\"}} {{}}", "y".repeat(1 << 20));
    std::fs::write(&file, format!("{first}\n// -----\n{padding}{ADD}")).unwrap();
    let mut command = Command::new(OPT);
    command.args(["--split-input-file", "--cse", "--mlir-print-ir-before-all"]).arg(file.path());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stderr.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    file.as_file().set_len(0).unwrap();
    let done = child.wait_with_output().unwrap();
    assert!(done.status.success() && done.stdout.ends_with(ADD_PRINTED.as_bytes()));
}
