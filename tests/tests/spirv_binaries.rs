//! SPIR-V binaries that are valid: what is written is read back, and what compilers write is read.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Write;

use mlirs_core::prelude::*;
use mlirs_core::{OpId, OperationState, Source, Traits};
use mlirs_dialect_spirv::binary::{DeserializeOptions, deserialize, serialize};
use mlirs_dialect_spirv::*;
use mlirs_tests::spirv::{export, export_as_it_stands, import, instructions, stored};
use mlirs_tests::{Case, context, parse};

/// Whether a binary holds it once, outside the functions, so that importing repeats it at each use.
fn is_repeated(op: OpRef<'_>) -> bool {
    [
        "Constant",
        "ConstantNull",
        "Undef",
        "addressof",
        "referenceof",
        "SpecConstantOperation",
        "GraphConstant",
        "ConstantCompositeReplicate",
    ]
    .contains(&op.name().rsplit('.').next().unwrap())
}

/// What each op does and to what, without the blocks that a round trip adds.
fn outline(module: OpRef<'_>) -> Vec<String> {
    fn describe<'m>(op: OpRef<'m>, numbers: &HashMap<OpId, usize>) -> String {
        let operand = |value: Value<'m>| match value.defining_op() {
            Some(source) if is_repeated(source) => describe(source, numbers),
            Some(source) => format!("%{}", numbers[&source.id()]),
            None => format!("%arg{}", value.position()),
        };
        let operands: Vec<_> = op.operands().iter().map(operand).collect();
        let attributes = Attribute::dictionary(op.attributes().as_slice().to_vec());
        let results: Vec<_> = op.results().types().map(|ty| ty.to_string()).collect();
        let wrapped = op.cast::<SpecConstantOperationOp>().and_then(|op| op.body().ops().next());
        let wrapped = wrapped.map(|op| describe(op, numbers)).unwrap_or_default();
        format!("{}({wrapped}{}) {attributes} -> ({})", op.name(), operands.join(", "), results.join(", "))
    }
    let is_listed =
        |op: &OpRef<'_>| !is_repeated(*op) && !op.parent_op().is_some_and(is_repeated) && !op.is::<BranchOp>();
    let mut lines = Vec::new();
    for top in module.region_at(0).ops() {
        let numbers =
            top.walk().filter(|op| is_listed(op) && !op.results().is_empty()).map(|op| op.id()).zip(0..).collect();
        lines.extend(top.walk().filter(is_listed).map(|op| describe(op, &numbers).replace("ui", "i")));
    }
    lines
}

fn without(lines: &[String], others: &[String]) -> Vec<String> {
    let mut lines = lines.to_vec();
    for other in others {
        lines.iter().position(|line| line == other).map(|position| lines.remove(position));
    }
    lines
}

/// Makes a case fit for export: all of it in modules with a version, no foreign attributes, and every constant used.
fn prepared(case: &Case) -> Module {
    let declaration = r#""None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "f", linkage_type = <Import>>}"#;
    let mut parts = case.text.split("func.func private");
    let head = parts.next().unwrap().to_owned();
    let text = parts.fold(head, |text, signature| format!("{text}spirv.func{signature} {declaration}\n"));
    let mut file =
        parse(&Source::new("case", format!("{text}\nspirv.module Logical GLSL450 {{}}").as_bytes())).unwrap();
    let ids =
        |wanted: fn(OpRef<'_>) -> bool| file.walk().filter(|&op| wanted(op)).map(|op| op.id()).collect::<Vec<OpId>>();
    let (all, modules) = (ids(|_| true), ids(|op| op.is::<ModuleOp>()));
    let loose = ids(|op| op.is::<FuncOp>() && !op.parent_op().unwrap().is::<ModuleOp>());
    let unused = ids(|op| is_repeated(op) && op.result_at(0).uses().next().is_none());
    let body = file.op(*modules.last().unwrap()).unwrap().region_at(0).entry_block().unwrap().id();

    let mut editor = file.edit();
    all.into_iter().for_each(|op| editor.remove_attribute(op, "note").unwrap());
    loose.into_iter().for_each(|op| editor.at(InsertionPoint::End(body)).move_op(op).unwrap());
    for module in modules {
        editor
            .set_attribute(module, "vce_triple", VerCapExt::new(Version::V1_6, vec![Capability::Shader], vec![]))
            .unwrap();
    }
    for op in unused {
        let value = editor.op(op).unwrap().result_at(0);
        let ty = StructType::literal(StructBody::new(vec![StructMember::new(value.ty())]));
        let user: OperationState = CompositeConstructOp::build(&[value.id()]).with_result_types([ty.into()]);
        editor.at(InsertionPoint::After(op)).build(user).unwrap();
    }
    file
}

#[test]
fn every_op_survives_a_round_trip_up_to_what_a_binary_cannot_hold() {
    let (mut seen, mut changes) = (BTreeSet::new(), String::new());
    for case in Case::all_in("ops/spirv").iter().filter(|case| !case.name.ends_with("attributes.mlir")) {
        let file = prepared(case);
        for module in file.walk().filter_map(Operation::cast::<ModuleOp>) {
            let words = export_as_it_stands(module).unwrap_or_else(|errors| panic!("{}: {errors}", case.name));
            let again = import(&words).unwrap_or_else(|errors| panic!("{}: {errors}", case.name));
            seen.extend(again.walk().map(Operation::name));
            let (before, after) = (outline(module.as_op()), outline(again.root()));
            for (sign, lines) in [('-', without(&before, &after)), ('+', without(&after, &before))] {
                lines.iter().for_each(|line| writeln!(changes, "{} {sign} {line}", case.name).unwrap());
            }
        }
    }
    let missing: Vec<_> = DIALECT.op_definitions().map(|op| op.name()).filter(|name| !seen.contains(name)).collect();
    assert_eq!(missing, [""; 0]);
    insta::assert_snapshot!(changes);
}

#[test]
fn the_binary_of_every_release_opens_whole() {
    let sample = parse(&Source::new("sample.mlir", &stored("sample.mlir"))).unwrap();
    let sample = sample.walk().find_map(Operation::cast::<ModuleOp>).unwrap();
    let opened = open("mlirs-0.1.0.spv");
    let today = import(&serialize(sample).unwrap()).unwrap();
    assert_eq!(outline(opened.root()), outline(today.root()));
    insta::assert_snapshot!(opened.root());
}

fn open(name: &str) -> Module {
    deserialize(&context(), &Source::new(name, &stored(name)), &DeserializeOptions::default()).unwrap()
}

#[test]
fn a_compiler_s_output_is_imported() {
    insta::assert_snapshot!("glslang", open("glslang.spv").root());
    insta::assert_snapshot!("optimized", open("optimized.spv").root());
}

#[test]
fn a_compiler_s_output_loses_no_instruction_or_decoration() {
    use Opcode::*;
    let census = |words: &[u32]| {
        let mut counts = BTreeMap::new();
        for (opcode, operands) in instructions(words) {
            let is_dropped_or_shared =
                opcode < OpExtInst || (OpTypeVoid..=OpSpecConstantOp).contains(&opcode) || opcode == OpUndef;
            if !is_dropped_or_shared && ![OpLabel, OpBranch, OpPhi, OpBitcast, OpCompositeConstruct].contains(&opcode) {
                *counts
                    .entry((opcode, if opcode == OpDecorate { operands[1..].to_vec() } else { vec![] }))
                    .or_insert(0) += 1;
            }
        }
        counts
    };
    for name in ["glslang.spv", "optimized.spv"] {
        let original: Vec<u32> = stored(name).as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        let expected = census(&original);
        assert!(expected.contains_key(&(OpDecorate, vec![Decoration::BuiltIn as u32, BuiltIn::WorkgroupSize as u32])));
        assert!(expected.contains_key(&(OpDecorate, vec![Decoration::BufferBlock as u32])));
        assert_eq!(census(&export(&open(name).root().to_string()).unwrap()), expected, "{name}");
    }
}

#[test]
fn either_byte_order_is_read() {
    let mut swapped = stored("glslang.spv");
    swapped.as_chunks_mut::<4>().0.iter_mut().for_each(|word| word.reverse());
    let module = deserialize(&context(), &Source::new("big", &swapped), &DeserializeOptions::default()).unwrap();
    assert_eq!(module.root().to_string(), open("glslang.spv").root().to_string());
}

#[test]
fn control_flow_can_be_left_as_plain_blocks() {
    let options = DeserializeOptions::default().structurize_control_flow(false);
    let module = deserialize(&context(), &Source::new("plain", &stored("glslang.spv")), &options).unwrap();
    assert!(module.walk().any(|op| op.is::<SwitchOp>()));
    assert!(module.walk().filter(|op| op.has(Traits::TERMINATOR)).all(|op| !op.is::<MergeOp>()));
}

#[test]
fn what_the_dialect_has_no_field_for_travels_as_attributes() {
    let text = r#"spirv.module Physical64 OpenCL requires #spirv.vce<v1.6, [Kernel], []> attributes {decorations = [{array_stride = 8 : i32, target = !spirv.ptr<f32, Generic>}], execution_modes = [[@main, #spirv.execution_mode<LocalSizeId>, @x, 1 : i32, 1 : i32]]} {
  spirv.SpecConstant @x spec_id(4) = 8 : i32
  spirv.GlobalVariable @v {component = 2 : i32, decoration_9000, user_semantic = "COLOR"} : !spirv.ptr<f32, Output>
  spirv.func @main(%arg0: !spirv.ptr<f32, Generic> {decoration.alignment = 16 : i32, decoration.relaxed_precision, spirv.decoration = #spirv.decoration<Restrict>}) "None" {
    spirv.Return
  }
  spirv.func @main_1() "None" attributes {entry_name = "main"} {
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @main
  spirv.EntryPoint "Vertex" @main_1
}"#;
    let file = parse(&Source::new("marks", text.as_bytes())).unwrap();
    let again = import(&export_as_it_stands(file.walk().find_map(Operation::cast).unwrap()).unwrap()).unwrap();
    assert_eq!(again.root().to_string().trim_end(), text);
}

#[test]
fn names_lines_and_sources_travel_too() {
    let text = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> attributes {processes = ["client vulkan100"], source_extensions = ["GL_EXT_a"], sources = [[2 : i32, 450 : i32, "a.frag", "void main() {}"]], struct_names = {Light = {members = ["colour", unit]}}} {
  spirv.GlobalVariable @light : !spirv.ptr<!spirv.struct<Light, (f32, i32)>, Private>
  "spirv.Line"() <{column = 2 : i32, file = "a.frag", line = 1 : i32}> : () -> ()
  spirv.func @f(%arg0: f32 {debug.name = "x"}) "None" {
    %0 = spirv.FNegate %arg0 {debug.name = "minus"} : f32
    spirv.Branch ^bb1(%0 : f32)
  ^bb1(%1: f32):  // pred: ^bb0
    "spirv.mlir.decorate"(%1) {debug.name = "phi", relaxed_precision} : (f32) -> ()
    spirv.Return
  }
}"#;
    assert_eq!(import(&export(text).unwrap()).unwrap().root().to_string().trim_end(), text);
}

/// Version 0.1.0 had no name for this one.
#[test]
fn a_decoration_can_go_by_its_number() {
    let start = "spirv.module Logical GLSL450 requires #spirv.vce<v1.4, [Shader, Linkage], []>";
    let binary = |name| export(&format!("{start} {{ spirv.GlobalVariable @v {{{name}}} : !spirv.ptr<f32, Output> }}"));
    assert_eq!(binary("decoration_5272").unwrap(), binary("per_view_nv").unwrap());
}

#[test]
fn two_edges_to_one_block_keep_their_own_values() {
    let words = export(
        r#"spirv.module Logical OpenCL requires #spirv.vce<v1.0, [Kernel, Linkage], []> {
          spirv.func @pick(%c: i1, %a: f32, %b: f32) -> f32 "None" {
            spirv.BranchConditional %c, ^done(%a : f32), ^done(%b : f32)
          ^done(%x: f32):
            spirv.ReturnValue %x : f32
          }
        }"#,
    );
    insta::assert_snapshot!(import(&words.unwrap()).unwrap().root());
}

#[test]
fn any_name_gives_text_that_reads_back() {
    let text = r#"spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
      spirv.GlobalVariable @"(\22\0A" : !spirv.ptr<!spirv.struct<"1 <T>", (f32)>, Private>
      spirv.func @f() "None" {
        %0 = spirv.mlir.addressof @"(\22\0A" : !spirv.ptr<!spirv.struct<"1 <T>", (f32)>, Private>
        %1 = spirv.Load "Private" %0 : !spirv.struct<"1 <T>", (f32)>
        spirv.Return
      }
    }"#;
    let again = import(&export(text).unwrap()).unwrap().root().to_string();
    assert!(
        again.contains(r#"%_2822A_addr = spirv.mlir.addressof @"(\22\0A" : !spirv.ptr<!spirv.struct<_1__T_, (f32)>"#),
        "{again}"
    );
    assert!(export(&again).is_ok());
}
