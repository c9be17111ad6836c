//! What an export repairs, and what it refuses: the files under `cases/exports/`, and the limits of SPIR-V.

use std::fmt::Write;

use mlirs_core::base::Severity;
use mlirs_core::{Diagnostic, Operation, Source};
use mlirs_dialect_spirv::Opcode;
use mlirs_dialect_spirv::binary::{SerializeOptions, serialize_with};
use mlirs_tests::spirv::{export, import, instructions};
use mlirs_tests::{Case, parse};

const SHADER: &str = "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []>";

/// A refused part shows its errors. Any other shows what its binary holds, and what a lenient export warns of.
fn report(part: &Source<'_>) -> String {
    let file = parse(part).unwrap_or_else(|errors| panic!("{errors}"));
    let module = file.walk().find_map(Operation::cast).unwrap();
    let [strict, lenient] = [false, true].map(|it| serialize_with(module, &SerializeOptions::default().lenient(it)));
    let binary = match strict {
        Ok(binary) => binary,
        Err(errors) => {
            let is_warned_of = |warnings: &[Diagnostic]| {
                let mut failures = errors.iter().filter(|each| each.severity() == Severity::Error);
                failures.all(|error| warnings.iter().any(|warning| warning.position() == error.position()))
            };
            // What no binary can hold stays an error.
            assert!(
                lenient.as_ref().map_or_else(|again| *again == errors, |it| is_warned_of(it.warnings())),
                "{errors}"
            );
            return format!("{errors}\n");
        }
    };
    let (lenient, mut report) = (lenient.unwrap(), String::new());
    assert_eq!(lenient.words() == binary.words(), lenient.warnings().is_empty());
    binary.warnings().iter().for_each(|remark| writeln!(report, "{remark}").unwrap());
    lenient.warnings().iter().for_each(|warning| writeln!(report, "lenient: {warning}").unwrap());
    let again = import(binary.words()).unwrap().root().to_string();
    let file = parse(&Source::new("again", again.as_bytes())).unwrap();
    let second =
        serialize_with(file.walk().find_map(Operation::cast).unwrap(), &SerializeOptions::default().lenient(true));
    assert_eq!(second.unwrap().warnings(), [], "nothing is left to repair");
    format!("{report}{}\n", again.trim_end())
}

#[test]
fn a_module_is_repaired_or_refused() {
    for case in Case::all_in("exports/spirv") {
        case.assert_snapshot(
            &case.source().split("// -----").iter().map(report).collect::<Vec<_>>().join("// -----\n"),
        );
    }
}

#[test]
fn a_copy_with_one_access_has_one_operand_for_it() {
    let words = export(&format!(
        r#"{SHADER} {{
          spirv.func @f(%p: !spirv.ptr<f32, Private>) "None" {{
            spirv.CopyMemory "Private" %p, "Private" %p ["Aligned", 4], ["Aligned", 4] : f32
            spirv.Return
          }}
        }}"#
    ));
    let words = words.unwrap();
    let (_, operands) = instructions(&words).find(|&(opcode, _)| opcode == Opcode::OpCopyMemory).unwrap();
    assert_eq!(operands[2..], [2, 4]);
}

#[test]
fn the_limits_of_the_specification_hold() {
    fn list(count: usize, item: impl Fn(usize) -> String) -> String {
        (0..count).map(item).collect()
    }
    fn function(arguments: &str, body: &str) -> String {
        format!("spirv.func @f(%c: i1, %i: i32{arguments}) \"None\" {{\n{body}\nspirv.Return\n}}")
    }
    fn variable(ty: &str) -> String {
        format!("spirv.GlobalVariable @v : !spirv.ptr<{ty}, Private>")
    }
    type Body = fn(usize) -> String;
    let limits: [(usize, Body); 7] = [
        (255, |count| function(&list(count - 2, |index| format!(", %a{index}: f32")), "")),
        (255, |count| variable(&format!("{}f32{}", "!spirv.struct<(".repeat(count), ")>".repeat(count)))),
        (16_383, |count| variable(&format!("!spirv.struct<(f32{})>", ", f32".repeat(count - 1)))),
        (65_535, |count| list(count, |index| variable("f32").replace("@v", &format!("@v{index}")) + "\n")),
        (255, |count| {
            let ty = format!("{}f32{}", "!spirv.array<1 x ".repeat(count), ">".repeat(count));
            let indices = ", 0 : i32".repeat(count - 1);
            function(&format!(", %a: {ty}"), &format!("%0 = spirv.CompositeExtract %a[0 : i32{indices}] : {ty}"))
        }),
        (16_383, |count| {
            let cases = list(count, |index| format!(", {index}: ^end"));
            let switch = format!("spirv.Switch %i : i32, [default: ^end{cases}]");
            function("", &format!("spirv.mlir.selection {{\n{switch}\n^end:\nspirv.mlir.merge\n}}"))
        }),
        (1023, |count| {
            let open = "spirv.mlir.selection {\nspirv.BranchConditional %c, ^then, ^end\n^then:\n";
            function("", &(open.repeat(count) + &"spirv.Branch ^end\n^end:\nspirv.mlir.merge\n}\n".repeat(count)))
        }),
    ];
    let refusals = limits.map(|(most, body)| {
        let attempt = |count| export(&format!("{SHADER} {{\n{}\n}}", body(count)));
        attempt(most).unwrap();
        attempt(most + 1).unwrap_err().to_string()
    });
    insta::assert_snapshot!(refusals.join("\n"));
}
