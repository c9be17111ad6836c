//! Reading a file again and again does not grow the process.

use std::alloc::System;
use std::fmt::Write;

use mlirs_core::{Module, ParseOptions, PrintOptions, Source};
use mlirs_tests::spirv::{export, import};
use mlirs_tests::{bytecode, context, parse, print};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The growth that is allowed over [`READS`] comes to less than 1 MB in 30,000.
const MOST_GROWTH: isize = 3000;
const READS: usize = 100;

const RECURSIVE: &str = "spirv.module PhysicalStorageBuffer64 GLSL450 requires #spirv.vce<v1.5,
    [Shader, Linkage, PhysicalStorageBufferAddresses], [SPV_KHR_physical_storage_buffer]> {
  spirv.GlobalVariable @list : !spirv.ptr<!spirv.struct<A, (!spirv.ptr<!spirv.struct<B, (i32 [0],
    !spirv.ptr<!spirv.struct<A>, PhysicalStorageBuffer> [8])>, PhysicalStorageBuffer> [0])>, Private>
}";

const UNREGISTERED: &str = r#"%0 = "demo.make"() <{kind = #demo.kind<1>}> {demo.note} : () -> !demo.box<4>
"demo.use"(%0) : (!demo.box<4>) -> () loc(fused["a.py":1:2, callsite("f"("b.py":3:4) at "c\\.py":5:6 to :9)])"#;

const IDENTITIES: &str = r#"#id = distinct[0]<"id">
"demo.op"() {id = #id, other = distinct[1]<>, data = dense_resource<blob> : tensor<2xi8>} : () -> ()
{-# dialect_resources: {builtin: {blob: "0x010000000102"}} #-}"#;

const IDENTITIES_IN_TYPES: &str = r#"#id = distinct[0]<"id">
"demo.op"() {id = #id} : () -> (tensor<4xf32, #id>, tensor<4xf32, dense_resource<blob> : tensor<2xi8>>,
  !spirv.struct<N, (!spirv.ptr<!spirv.struct<N>, Private> [Location=distinct[1]<>])>)
{-# dialect_resources: {builtin: {blob: "0x010000000102"}} #-}"#;

const ERRORS: &str = "func.func @syntax(%x: i32) {
  %y = arith.addi %x, : i32
  return
}
func.func @open(%x: i32) {
  %y = arith.addi %x, %x : i32
}";

fn live_bytes() -> isize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as isize - stats.bytes_deallocated as isize
}

#[track_caller]
fn assert_steady(reads: usize, most: isize, mut read: impl FnMut(usize)) {
    (0..2).for_each(&mut read);
    let before = live_bytes();
    (2..2 + reads).for_each(read);
    let growth = live_bytes() - before;
    assert!(growth <= most, "{reads} reads left {growth} bytes behind");
}

fn read(bytes: &[u8], round: usize) -> Module {
    parse(&Source::new(&format!("file-{round}.mlir"), bytes)).unwrap()
}

#[track_caller]
fn assert_steady_in_both_formats(text: &str) {
    let printed = |module: &Module| print(module, &PrintOptions::default());
    let first = read(text.as_bytes(), 0);
    let (expected, encoded) = (printed(&first), bytecode(&first));
    drop(first);
    for bytes in [text.as_bytes(), &encoded] {
        assert_steady(READS, MOST_GROWTH, |round| assert_eq!(printed(&read(bytes, round)), expected));
    }
}

/// One test, since the allocator counts the bytes of all threads.
#[test]
fn reading_again_leaves_nothing_behind() {
    assert_steady_in_both_formats(RECURSIVE);
    assert_steady_in_both_formats(UNREGISTERED);
    assert_steady_in_both_formats(IDENTITIES);
    assert_steady_in_both_formats(IDENTITIES_IN_TYPES);

    let binary = export(RECURSIVE).unwrap();
    assert_steady(READS, MOST_GROWTH, |_| drop(import(&binary).unwrap()));

    // The bytecode names the file that the text came from.
    assert_steady(READS, MOST_GROWTH, |round| drop(read(&bytecode(&read(RECURSIVE.as_bytes(), round)), round)));

    // A file that is being edited.
    assert_steady(READS, MOST_GROWTH, |round| {
        let text = format!("{RECURSIVE} loc(\"model-{round}.py\":1:1)\n{IDENTITIES} // {round}");
        read(text.as_bytes(), round);
    });

    let (context, options) = (context(), ParseOptions::default().source_ranges(true));
    assert_steady(READS, MOST_GROWTH, |round| {
        let text = format!("{ERRORS}\n\"demo.refused{round}\"() : () -> ()");
        let source = Source::new(&format!("file-{round}.mlir"), text.as_bytes());
        let (_, errors) = context.parse_and_recover(&source, &options);
        assert_eq!(errors.len(), 3, "{errors:?}");
    });

    // Large enough to be shared out. Each function has a type of its own, so a leak would be far above the bound.
    let mut large = String::new();
    for index in 0..400 {
        let ty = format!("!spirv.struct<S{index}, (!spirv.ptr<!spirv.struct<S{index}>, Private>)>");
        let padding = " ".repeat(1500);
        writeln!(large, "func.func @f{index}(%x: {ty}) {{{padding}\n  return loc(\"f{index}.py\":1:1)\n}}").unwrap();
    }
    let options = options.threads(3);
    assert_steady(4, 16_000, |_| drop(context.parse(&Source::new("large.mlir", large.as_bytes()), &options).unwrap()));
}
