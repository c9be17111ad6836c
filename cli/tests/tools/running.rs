//! `mlirs-run`.

use std::fs;
use std::process::Command;

use insta::assert_snapshot;
use tempfile::TempDir;

use crate::{Run, headlines, run};

const TWICE: &str = "func.func @twice(%x: tensor<?x3xi32>) -> tensor<?x3xi32> {
  %y = tosa.add %x, %x : (tensor<?x3xi32>, tensor<?x3xi32>) -> tensor<?x3xi32>
  return %y : tensor<?x3xi32>
}";
const SCALE: &str = "func.func @scale(%row: memref<3xf32>, %by: f32) {
  affine.for %i = 0 to 3 {
    %x = affine.load %row[%i] : memref<3xf32>
    %y = arith.mulf %x, %by : f32
    affine.store %y, %row[%i] : memref<3xf32>
  }
  return
}";

/// A `.npy` file whose header has this major version.
fn npy(version: u8, ty: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{ty}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    let length = (header.len() as u32).to_le_bytes();
    [b"\x93NUMPY", &[version, 0][..], &length[..if version == 1 { 2 } else { 4 }], header.as_bytes(), data].concat()
}

fn integers(shape: &str, values: &[i32]) -> Vec<u8> {
    npy(1, "<i4", "False", shape, &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
}

/// A working directory.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        Self(folder)
    }

    fn run(&self, arguments: &str, program: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mlirs-run"));
        run(command.current_dir(&self.0).args(arguments.split_whitespace()), program.as_bytes())
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.path().join(name)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

#[test]
fn the_sample_reads_a_seven() {
    let [model, picture] = ["digits.mlir", "seven.npy"].map(|name| fs::read(format!("../samples/{name}")).unwrap());
    let folder = Folder::with(&[("digits.mlir", &model), ("seven.npy", &picture)]);
    assert_eq!(folder.run("digits.mlir --input=seven.npy", "").output(), "result0: 1x1xi32 = [7]\n");
}

#[test]
fn an_array_is_the_same_however_numpy_saves_it() {
    let big_endian: Vec<_> = (1..=6).flat_map(i32::to_be_bytes).collect();
    let by_columns: Vec<_> = [1, 4, 2, 5, 3, 6].into_iter().flat_map(i32::to_le_bytes).collect();
    for file in [
        integers("(2, 3)", &[1, 2, 3, 4, 5, 6]),
        npy(2, ">i4", "False", "(2, 3)", &big_endian),
        npy(3, "<i4", "True", "(2, 3)", &by_columns),
    ] {
        let printed = Folder::with(&[("x.npy", &file)]).run("--input=x.npy", TWICE).output();
        assert_eq!(printed, "result0: 2x3xi32 = [2, 4, 6, 8, 10, 12]\n");
    }
}

#[test]
fn a_float_that_numpy_lacks_is_read_as_a_value_or_as_its_bits() {
    for (ty, descr, data) in [
        ("bf16", "<f4", &1.5f32.to_le_bytes()[..]),
        ("bf16", "<V2", &[0xC0, 0x3F]),
        ("f8E4M3FN", "|V1", &[0x3C]),
        ("f8E5M2", "|u1", &[0x3E]),
    ] {
        let folder = Folder::with(&[("x.npy", &npy(1, descr, "False", "()", data))]);
        let same = format!("func.func @same(%x: {ty}) -> {ty} {{ return %x : {ty} }}");
        assert_eq!(folder.run("--input=x.npy", &same).output(), format!("result0: {ty} = 1.5\n"));
    }
}

#[test]
fn what_is_written_can_be_an_input() {
    let folder = Folder::with(&[("x.npy", &integers("(1, 3)", &[1, -2, 3]))]);
    assert_eq!(folder.run("--input=x.npy --output=new/out", TWICE).output(), "");
    assert_eq!(folder.run("--input=new/out/result0.npy", TWICE).output(), "result0: 1x3xi32 = [4, -8, 12]\n");
}

#[test]
fn a_memref_argument_is_an_output() {
    let row = npy(1, "<f4", "False", "(3,)", &[1.0, 2.0, 3.0].map(f32::to_le_bytes).concat());
    let folder = Folder::with(&[("row.npy", &row), ("by.npy", &npy(1, "<f4", "False", "()", &0.5f32.to_le_bytes()))]);
    folder.run("--input=row.npy --input=by.npy -o out", SCALE).output();
    assert_eq!(folder.list("out"), ["arg0.npy"]);
    assert!(folder.read("out/arg0.npy").ends_with(&[0.5, 1.0, 1.5].map(f32::to_le_bytes).concat()));
}

#[test]
fn a_wrong_input_is_named() {
    let refusals = [
        integers("(3,)", &[1, 2, 3]),
        integers("(1, 2)", &[1, 2]),
        integers("(2, 3)", &[1, 2, 3]),
        integers("(4611686018427387904, 3)", &[]),
        npy(1, "<f4", "False", "(1, 3)", &[0; 12]),
        npy(1, "|O", "False", "(1, 3)", &[0; 24]),
        npy(1, "<i4", "False", &"(".repeat(5000), &[]),
        b"PK\x03\x04 is how a .npz starts".to_vec(),
    ];
    let refusal = |file: &Vec<u8>| headlines(&Folder::with(&[("x.npy", file)]).run("--input=x.npy", TWICE).errors());
    assert_snapshot!(refusals.iter().map(refusal).collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_run_that_cannot_start_or_end_says_why() {
    let (folder, both) = (Folder::with(&[]), format!("{TWICE}\n{SCALE}"));
    let refusals = [
        ("", TWICE),
        ("--random-inputs", TWICE),
        ("", &both),
        ("--entry=thrice", &both),
        ("", ""),
        ("--entry=@scale --random-inputs --max-steps=7", &both),
        ("--random-inputs --max-memory=8", SCALE),
    ];
    assert_snapshot!(refusals.map(|(flags, program)| headlines(&folder.run(flags, program).errors())).join("\n"));
}

#[test]
fn a_fault_leaves_the_old_outputs() {
    let folder = Folder::with(&[("x.npy", &integers("(1, 3)", &[0, i32::MAX, 0])), ("result0.npy", b"old")]);
    let error = "<stdin>:2:8: error: 'tosa.add' op requires a sum that fits i32, but got 2147483647 and 2147483647 at the \
                 element [0, 1]";
    assert_eq!(headlines(&folder.run("--input=x.npy --output=.", TWICE).errors()), error);
    assert_eq!(folder.read("result0.npy"), b"old");
}

#[test]
fn a_seed_fixes_random_inputs() {
    let with_seed = |seed| Folder::with(&[]).run(&format!("--random-inputs={seed}"), SCALE).output();
    assert_eq!(with_seed(1), with_seed(1));
    assert_ne!(with_seed(1), with_seed(2));
}

#[test]
fn every_value_is_saved() {
    let folder = Folder::with(&[]);
    folder.run("--random-inputs --save-values=values --output=out", SCALE).output();
    assert_eq!(folder.list("values"), ["0003-affine.load.npy", "0004-arith.mulf.npy"]);
    let last = |name| folder.read(name).last_chunk::<4>().copied();
    assert_eq!(last("values/0004-arith.mulf.npy"), last("out/arg0.npy"));
}

#[test]
fn a_comparison_finds_where_two_programs_part() {
    let swapped = SCALE.replace("%x, %by", "%by, %x");
    let (summed, other) = (SCALE.replace("mulf", "addf"), TWICE.replace("tosa.add", "tosa.sub"));
    let folder = Folder::with(&[
        ("swapped.mlir", swapped.as_bytes()),
        ("summed.mlir", summed.as_bytes()),
        ("other.mlir", other.as_bytes()),
        ("x.npy", &integers("(1, 3)", &[0, 5, 2])),
    ]);
    let report = |(flags, program)| {
        let Run { code, stdout, stderr } = folder.run(flags, program);
        format!("{flags}: {code:?}\n{}{}\n", String::from_utf8(stdout).unwrap(), headlines(&stderr))
    };
    let comparisons = [
        ("--random-inputs --compare=swapped.mlir", SCALE),
        ("--random-inputs --compare=summed.mlir", SCALE),
        ("--input=x.npy --compare=other.mlir", TWICE),
        ("--input=x.npy --compare=other.mlir --tolerance=10", TWICE),
    ];
    assert_snapshot!(comparisons.map(report).join("\n"));
}

#[test]
fn a_lenient_run_warns_of_a_negative_base() {
    let square = "func.func @square() -> tensor<f32> {
      %x = arith.constant dense<-2.0> : tensor<f32>
      %y = tosa.pow %x, %x : (tensor<f32>, tensor<f32>) -> tensor<f32>
      return %y : tensor<f32>
    }";
    let Run { code, stdout, stderr } = Folder::with(&[]).run("--lenient", square);
    assert_eq!((code, stdout.as_slice()), (Some(0), &b"result0: f32 = 0.25\n"[..]));
    assert!(stderr.starts_with("<stdin>:3:12: warning: 'tosa.pow' op requires"), "{stderr}");
}

#[test]
fn what_a_program_prints_stays_text() {
    let program = "func.func @main() {\n  vector.print str \"a\\1B[2Jb\\n\"\n  return\n}";
    assert_eq!(Folder::with(&[]).run("", program).output(), "a\\u{1b}[2Jb\n");
}
