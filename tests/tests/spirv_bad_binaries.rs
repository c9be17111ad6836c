//! SPIR-V binaries that are damaged, too large, or beyond the dialect; and modules that no binary can hold.

use mlirs_core::{Limits, Operation, ParseOptions, Source};
use mlirs_dialect_spirv::Opcode::{self, *};
use mlirs_dialect_spirv::binary::{DeserializeOptions, deserialize, serialize};
use mlirs_tests::spirv::{export, import, stored};
use mlirs_tests::{context, parse};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

const FILES: [&str; 3] = ["mlirs-0.1.0.spv", "glslang.spv", "optimized.spv"];

const VOID: u32 = 1;
const BOOL: u32 = 2;
const INT: u32 = 3;
const PROCEDURE: u32 = 4;
const TRUE: u32 = 5;
const ONE: u32 = 6;

fn op(opcode: Opcode, operands: &[u32]) -> Vec<u32> {
    numbered(opcode as u32, operands)
}

fn numbered(number: u32, operands: &[u32]) -> Vec<u32> {
    [&[(operands.len() as u32 + 1) << 16 | number], operands].concat()
}

/// A module with the ids above, and then `rest`.
fn module(rest: &[Vec<u32>]) -> Vec<u32> {
    let start = [
        vec![0x0723_0203, 0x1_0000, 0, u32::MAX, 0],
        op(OpMemoryModel, &[0, 1]),
        op(OpTypeVoid, &[VOID]),
        op(OpTypeBool, &[BOOL]),
        op(OpTypeInt, &[INT, 32, 0]),
        op(OpTypeFunction, &[PROCEDURE, VOID]),
        op(OpConstantTrue, &[BOOL, TRUE]),
        op(OpConstant, &[INT, ONE, 1]),
    ];
    [start.concat(), rest.concat()].concat()
}

/// A function whose first block has the label 8.
fn function(body: &[Vec<u32>]) -> Vec<u32> {
    [op(OpFunction, &[VOID, 7, 0, PROCEDURE]), op(OpLabel, &[8]), body.concat(), op(OpFunctionEnd, &[])].concat()
}

fn in_function(body: &[Vec<u32>]) -> Vec<u32> {
    module(&[function(body)])
}

fn refusal(words: &[u32]) -> String {
    import(words).map(drop).unwrap_err().to_string()
}

#[test]
fn each_fault_is_named_with_its_place() {
    let (label, branch, end) = (|id| op(OpLabel, &[id]), |id| op(OpBranch, &[id]), || op(OpReturn, &[]));
    let glsl = || op(OpExtInstImport, &[10, 0x4c53_4c47, 0x6474_732e, 0x3035_342e, 0]);
    let faults = [
        vec![0x1234_5678; 5],
        vec![0x0723_0203, 0x1_0000],
        vec![0x0723_0203, 0x1_0700, 0, 1, 0],
        vec![0x0723_0203, 0x1_0000, 0, 1, 0],
        module(&[vec![0]]),
        module(&[vec![0x9_0000 | OpName as u32, 1]]),
        module(&[op(OpName, &[1, 0x6161_6161])]),
        module(&[numbered(60_000, &[])]),
        module(&[op(OpTypeSampler, &[10, 0])]),
        module(&[op(OpCapability, &[60_000])]),
        module(&[op(OpTypeBool, &[BOOL])]),
        module(&[op(OpTypeInt, &[10, 32])]),
        module(&[op(OpTypeArray, &[10, 10, ONE])]),
        module(&[op(OpTypeArray, &[11, INT, TRUE])]),
        module(&[op(OpTypePointer, &[10, 99, INT])]),
        module(&[op(OpTypeForwardPointer, &[10, 12]), op(OpTypePointer, &[10, 12, 10])]),
        module(&[op(OpDecorate, &[99, 0])]),
        module(&[(9000..9300).flat_map(|kind| op(OpDecorate, &[ONE, kind])).collect()]),
        module(&[op(OpTypeVector, &[10, INT, 3]), op(OpConstantComposite, &[10, 11, ONE, ONE])]),
        module(&[op(OpSpecConstantOp, &[INT, 10, OpIAdd as u32, 10, ONE])]),
        module(&[op(OpIAdd, &[INT, 10, ONE, ONE])]),
        module(&[op(OpEntryPoint, &[5, 99, 0x66])]),
        module(&[op(OpFunction, &[VOID, 7, 0, PROCEDURE]), label(8)]),
        in_function(&[numbered(60_000, &[INT, 10, ONE, 0]), end()]),
        module(&[glsl(), function(&[op(OpExtInst, &[INT, 11, 10, 34, ONE]), end()])]),
        in_function(&[op(OpIAdd, &[INT, 10, ONE, ONE, ONE]), end()]),
        in_function(&[op(OpIAdd, &[INT, 10, 10, ONE]), end()]),
        in_function(&[op(OpIAdd, &[INT, 10, TRUE, ONE]), end()]),
        in_function(&[branch(8)]),
        in_function(&[branch(10)]),
        in_function(&[branch(10), label(10), op(OpPhi, &[INT, 11]), end()]),
        in_function(&[branch(10), label(10), op(OpLoopMerge, &[11, 10, 0]), branch(11), label(11), end()]),
        in_function(&[
            op(OpSelectionMerge, &[11, 0]),
            op(OpBranchConditional, &[TRUE, 10, 11]),
            label(10),
            branch(11),
            label(11),
            branch(10),
        ]),
    ];
    insta::assert_snapshot!(faults.map(|words| refusal(&words)).join("\n"));
}

#[test]
fn what_is_left_out_gets_a_warning() {
    let dead = [op(OpReturn, &[]), op(OpLabel, &[10]), op(OpIAdd, &[INT, 11, ONE, ONE]), op(OpReturn, &[])];
    let module = import(&module(&[op(OpDecorate, &[0, 2]), function(&dead)])).unwrap();
    insta::assert_snapshot!(module.warnings().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"));
}

#[test]
fn what_no_binary_can_hold_is_refused() {
    let bodies = [
        r#"spirv.GlobalVariable @v {note} : !spirv.ptr<f32, Input>"#,
        r#"spirv.GlobalVariable @v {flat = 1} : !spirv.ptr<f32, Input>"#,
        r#"spirv.GlobalVariable @v built_in("Nothing") : !spirv.ptr<f32, Input>"#,
        r#"spirv.GlobalVariable @"a\00b" : !spirv.ptr<f32, Input>"#,
        r#"spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<S, (!spirv.struct<S>)>, Private>"#,
        r#"spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<(index)>, Private>"#,
        r#"%0 = spirv.Constant dense<1> : tensor<70000xi32> : !spirv.array<70000 x i32>"#,
        r#"spirv.func @f() "None" { spirv.Branch ^a {opens_selection = 1} ^a: spirv.Return }"#,
        r#"spirv.EmitVertex"#,
    ];
    let start = "spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []>";
    let texts = bodies.iter().map(|body| format!("{start} {{\n{body}\n}}")).chain([
        format!("{start} attributes {{decorations = [{{flat, target = @missing}}]}} {{}}"),
        "spirv.module Logical GLSL450 {}".to_owned(),
    ]);
    insta::assert_snapshot!(texts.map(|text| export(&text).unwrap_err().to_string()).collect::<Vec<_>>().join("\n"));
}

/// Selections inside one another, of which the innermost defines a value that is used after them all.
fn nested_selections(depth: u32) -> Vec<u32> {
    let (header, merge) = (|level| 100 + 2 * level, |level| 101 + 2 * level);
    let open = |level| {
        [op(OpSelectionMerge, &[merge(level), 0]), op(OpSwitch, &[ONE, header(level)]), op(OpLabel, &[header(level)])]
    };
    let close = |level| [op(OpBranch, &[merge(level)]), op(OpLabel, &[merge(level)])];
    let body =
        (0..depth).flat_map(open).chain([op(OpIAdd, &[INT, 10, ONE, ONE])]).chain((0..depth).rev().flat_map(close));
    in_function(&body.chain([op(OpIAdd, &[INT, 11, 10, 10]), op(OpReturn, &[])]).collect::<Vec<_>>())
}

/// `count` instructions that each refer to the one before, starting from `first`.
fn chain(first: u32, count: u32, make: impl Fn(u32, u32) -> Vec<u32>) -> Vec<u32> {
    (0..count).flat_map(|index| make(100 + index, if index == 0 { first } else { 99 + index })).collect()
}

#[test]
fn deep_nesting_works_on_a_small_stack() {
    let arrays = [chain(INT, 1000, |id, part| op(OpTypeArray, &[id, part, ONE])), op(OpConstantNull, &[1099, 10])];
    let user = function(&[op(OpCompositeExtract, &[1098, 11, 10, 0]), op(OpReturn, &[])]);
    let work = move || {
        for (words, selections) in [(nested_selections(1000), 1000), (module(&[arrays.concat(), user]), 0)] {
            let again = import(&serialize(import(&words).unwrap().root().cast().unwrap()).unwrap()).unwrap();
            assert_eq!(again.walk().filter(|op| op.name() == "spirv.mlir.selection").count(), selections);
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_limits_hold() {
    let sum = |id, part| op(OpSpecConstantOp, &[INT, id, OpIAdd as u32, part, part]);
    let too_deep = [
        nested_selections(3000),
        module(&[chain(INT, 3000, |id, part| op(OpTypePointer, &[id, 7, part]))]),
        module(&[chain(ONE, 3000, |id, part| op(OpSpecConstantOp, &[INT, id, OpSNegate as u32, part]))]),
    ];
    too_deep.iter().for_each(|words| assert!(refusal(words).ends_with("past the nesting limit of 2048 levels")));

    // Each of these structs points to all of them, so their text grows with the factorial of their number.
    let pointers: Vec<u32> = (100..116).collect();
    let announced = pointers.iter().flat_map(|&pointer| op(OpTypeForwardPointer, &[pointer, 12]));
    let structs = pointers.iter().flat_map(|pointer| op(OpTypeStruct, &[&[pointer + 100], &pointers[..]].concat()));
    let declared = pointers.iter().flat_map(|&pointer| op(OpTypePointer, &[pointer, 12, pointer + 100]));
    let uses = (200..300).map(|id| op(OpIAdd, &[INT, id, 107, ONE])).chain([op(OpReturn, &[])]);
    let too_large = [
        module(&[chain(INT, 64, |id, part| op(OpTypeStruct, &[id, part, part]))]),
        module(&[chain(ONE, 64, sum)]),
        module(&[chain(ONE, 8, sum), function(&uses.collect::<Vec<_>>())]),
        module(&[op(OpConstant, &[INT, 10, u32::MAX]), op(OpTypeArray, &[11, INT, 10]), op(OpConstantNull, &[11, 12])]),
        module(&[announced.chain(structs).chain(declared).collect()]),
    ];
    let mut limits = Limits::default();
    limits.expanded_size = 50_000;
    let options = DeserializeOptions::default().parse_options(ParseOptions::default().limits(limits));
    for words in too_large {
        let bytes: Vec<u8> = words.into_iter().flat_map(u32::to_le_bytes).collect();
        let error = deserialize(&context(), &Source::new("large", &bytes), &options).map(drop).unwrap_err().to_string();
        assert!(error.ends_with("past the expanded size limit of 50000 bytes"), "{error}");
    }
}

/// A file is refused with a byte offset, or else its text is read back and written without a panic.
fn check_damaged(file: &[u8]) -> Result<(), TestCaseError> {
    match deserialize(&context(), &Source::new("damaged", file), &DeserializeOptions::default()) {
        Ok(module) => {
            let text = module.root().to_string();
            prop_assert_eq!(parse(&Source::new("text", text.as_bytes())).err().map(|errors| errors.to_string()), None);
            let _ = serialize(module.root().cast().unwrap());
        }
        Err(errors) => prop_assert!(errors[0].offset().is_some_and(|offset| offset <= file.len()), "{errors}"),
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(22), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_file_that_is_cut_short_is_refused(name in select(&FILES[..]), end in any::<Index>(), is_whole_words: bool) {
        let file = stored(name);
        let end = end.index(file.len()) & if is_whole_words { !3 } else { !0 };
        let result = deserialize(&context(), &Source::new("cut", &file[..end]), &DeserializeOptions::default());
        match result {
            Err(errors) => prop_assert!(errors[0].offset().is_some_and(|offset| offset <= end), "{errors}"),
            // Until the entry point, what is there is a whole module.
            Ok(module) => prop_assert_eq!(module.walk().count(), 1),
        }
    }

    #[test]
    fn flipped_bytes_are_survived(name in select(&FILES[..]), changes in vec((any::<Index>(), 1..=u8::MAX), 1..3)) {
        let mut file = stored(name);
        changes.into_iter().for_each(|(place, bits)| *place.get_mut(&mut file) ^= bits);
        check_damaged(&file)?;
    }

    /// A word that takes the place of another is often an id, which gets further than a random one.
    #[test]
    fn copied_words_are_survived(name in select(&FILES[..]), copies in vec(any::<(Index, Index)>(), 1..3)) {
        let mut file = stored(name);
        let words = file.as_chunks_mut::<4>().0;
        let small: Vec<_> = (0..words.len()).filter(|&index| words[index][1..] == [0; 3]).collect();
        copies.into_iter().for_each(|(from, to)| words[*to.get(&small)] = words[*from.get(&small)]);
        check_damaged(&file)?;
    }
}
