//! `mlirs-translate`, run as users run it.

use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

const MAGIC: [u8; 4] = [3, 2, 0x23, 7];

fn shader(name: &str, function: &str) -> String {
    format!(
        "spirv.module {name}Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {{
  spirv.func @{function}() \"None\" {{
    spirv.Return
  }}
  spirv.EntryPoint \"Vertex\" @{function}
}}
"
    )
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mlirs-translate"));
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A mistake in the flags ends it before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap()
}

fn output(arguments: &[&str], input: impl AsRef<[u8]>) -> Vec<u8> {
    let Output { status, stdout, stderr } = run(arguments, input);
    assert_eq!((status.code(), String::from_utf8_lossy(&stderr)), (Some(0), "".into()));
    stdout
}

fn text(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    String::from_utf8(output(arguments, input)).unwrap()
}

fn refusal(arguments: &[&str], input: impl AsRef<[u8]>) -> String {
    let Output { status, stdout, stderr } = run(arguments, input);
    assert_eq!((status.code(), stdout), (Some(1), vec![]));
    String::from_utf8(stderr).unwrap()
}

#[test]
fn text_becomes_a_binary_and_the_same_text() {
    let original = shader("", "main");
    let binary = output(&["--no-implicit-module", "--serialize-spirv"], &original);
    assert!(binary.starts_with(&MAGIC));
    assert_eq!(output(&["-serialize-spirv"], &original), binary);
    assert_eq!(text(&["--no-implicit-module", "--deserialize-spirv"], &binary), original);
    assert_eq!(text(&["--deserialize-spirv"], &binary), original);
    assert_eq!(text(&["--test-spirv-roundtrip"], &original), original);
    assert!(text(&["--deserialize-spirv", "--mlir-print-op-generic"], &binary).starts_with("\"spirv.module\"()"));
}

#[test]
fn a_module_is_found_at_any_depth_and_picked_by_name() {
    let file = format!("func.func private @host()\nmodule {{\n{}{}}}", shader("@first ", "f"), shader("@second ", "g"));
    assert_eq!(text(&["--test-spirv-roundtrip", "--spirv-module=first"], &file), shader("", "f"));
    assert_eq!(text(&["--test-spirv-roundtrip", "--spirv-module", "@second"], &file), shader("", "g"));
    let refusals = [
        refusal(&["--serialize-spirv"], &file),
        refusal(&["--serialize-spirv", "--spirv-module=third"], &file),
        refusal(&["--serialize-spirv"], "func.func private @host()"),
    ];
    insta::assert_snapshot!(refusals.concat());
}

#[test]
fn a_module_is_found_inside_a_gpu_module_or_beside_one() {
    let (kernel, function) = (shader("", "f"), "gpu.func @f() kernel { gpu.return }");
    let inside = format!("gpu.module @kernels {{\n{kernel}{function}\n}}");
    let beside =
        format!("module attributes {{gpu.container_module}} {{\n{kernel}gpu.module @kernels {{ {function} }}\n}}");
    assert_eq!(text(&["--test-spirv-roundtrip"], inside), kernel);
    assert_eq!(text(&["--test-spirv-roundtrip"], beside), kernel);
}

#[test]
fn each_part_of_a_split_input_is_translated() {
    let (first, second) = (shader("", "f"), shader("", "g"));
    let both = format!("{first}// -----\n{second}");
    assert_eq!(text(&["--test-spirv-roundtrip", "--split-input-file"], both), format!("{first}\n{second}"));
}

#[test]
fn control_flow_is_structured_unless_that_is_turned_off() {
    let selection = "spirv.mlir.selection {
        %c = spirv.Constant true
        spirv.BranchConditional %c, ^then, ^done
      ^then:
        spirv.Branch ^done
      ^done:
        spirv.mlir.merge
      }
      spirv.Return";
    let binary = output(&["--serialize-spirv"], shader("", "main").replace("spirv.Return", selection));
    assert!(text(&["--deserialize-spirv"], &binary).contains("spirv.mlir.selection"));
    let plain = text(&["--deserialize-spirv", "--spirv-structurize-control-flow=false"], &binary);
    assert!(plain.contains("spirv.BranchConditional") && !plain.contains("spirv.mlir.selection"));
}

#[test]
fn input_of_the_wrong_kind_or_cut_short_is_explained() {
    let binary = output(&["--serialize-spirv"], shader("", "main"));
    let refusals = [
        refusal(&["--deserialize-spirv"], shader("", "main")),
        refusal(&["--deserialize-spirv"], ""),
        refusal(&["--deserialize-spirv"], &binary[..binary.len() - 1]),
        refusal(&["--deserialize-spirv"], &binary[..binary.len() - 4]),
        refusal(&["--deserialize-spirv", "--diagnostics-format=json"], &binary[..24]),
    ];
    insta::assert_snapshot!(refusals.concat());
}

#[test]
fn a_broken_rule_is_an_error_unless_the_export_is_lenient() {
    let fragment = shader("", "main").replace("Vertex", "Fragment");
    let double = shader("", "main").replace("    spirv.Return", "    %0 = spirv.Undef : f64\n    spirv.Return");
    let mut said = refusal(&["--serialize-spirv"], &fragment);
    assert_eq!(refusal(&["--test-spirv-roundtrip"], &fragment), said);
    for (arguments, input) in [(&["--serialize-spirv", "--lenient"][..], fragment), (&["--serialize-spirv"], double)] {
        let Output { status, stdout, stderr } = run(arguments, input);
        assert!(status.success() && stdout.starts_with(&MAGIC));
        said += &String::from_utf8(stderr).unwrap();
    }
    insta::assert_snapshot!(said);
}

#[test]
fn exactly_one_translation_must_be_chosen() {
    assert!(refusal(&[], "").contains("--serialize-spirv|--deserialize-spirv"));
    assert!(refusal(&["--serialize-spirv", "--deserialize-spirv"], "").contains("cannot be used with"));
}

#[test]
fn an_output_file_is_replaced_only_by_a_whole_binary() {
    let folder = tempfile::tempdir().unwrap();
    let target = folder.path().join("out.spv");
    let arguments = ["--serialize-spirv", "-o", target.to_str().unwrap()];
    fs::write(&target, "old").unwrap();
    assert!(refusal(&arguments, "spirv.module Logical GLSL450 {}").contains("vce_triple"));
    assert_eq!(fs::read(&target).unwrap(), b"old");
    assert_eq!(output(&arguments, shader("", "main")), b"");
    assert_eq!(text(&["--deserialize-spirv", target.to_str().unwrap()], ""), shader("", "main"));
}

#[test]
fn a_tosa_model_becomes_a_file_that_both_tools_read() {
    let model = r#"module attributes {tosa.fbs_version = "1.0.1"} {
  func.func @main(%arg0: tensor<2xf32> {tosa.tensor_name = "x"}) -> (tensor<2xf32> {tosa.tensor_name = "y"}) {
    %0 = tosa.exp %arg0 : (tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}
"#;
    let file = output(&["--serialize-tosa"], model);
    assert_eq!(text(&["--deserialize-tosa"], &file), model);
    let mut saved = tempfile::NamedTempFile::new().unwrap();
    saved.write_all(&file).unwrap();
    let mut opt = Command::new(env!("CARGO_BIN_EXE_mlirs-opt"));
    let printed = opt.arg("--split-input-file").arg(saved.path()).output().unwrap().stdout;
    assert_eq!(String::from_utf8(printed).unwrap().trim_end(), model.trim_end());

    assert!(refusal(&["--deserialize-tosa"], model).contains("this is not a .tosa file"));
    assert!(refusal(&["--deserialize-tosa"], &file[..file.len() / 2]).contains("cut short"));
}

#[test]
fn one_of_several_tosa_functions_must_be_chosen() {
    let two = "func.func @first() { return }\nfunc.func @main() { return }";
    assert!(refusal(&["--serialize-tosa"], two).contains("choose among @first, @main with --tosa-function=NAME"));
    let Output { status, stderr, .. } = run(&["--serialize-tosa", "--tosa-function=@main"], two);
    assert!(status.success());
    assert!(
        String::from_utf8(stderr).unwrap().contains("remark: the file leaves out what the model does not use: @first")
    );
}
