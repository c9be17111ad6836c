//! A file with errors still gives the module that was recovered.

use std::collections::HashSet;
use std::sync::LazyLock;

use mlirs_core::prelude::*;
use mlirs_core::{BlockRef, Diagnostic, ParseOptions, PrintOptions, Source};
use mlirs_tests::{Case, bytecode, context, print};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static CONTEXT: LazyLock<Context> = LazyLock::new(context);
static VALID: LazyLock<Vec<Case>> = LazyLock::new(|| Case::all_in("ops"));

fn options() -> ParseOptions {
    ParseOptions::default().allow_unregistered_dialects(true).source_ranges(true)
}

fn recover(text: &str) -> (Module, Vec<Diagnostic>) {
    CONTEXT.parse_and_recover(&Source::new("broken.mlir", text.as_bytes()), &options())
}

fn report(text: &str) -> String {
    let (module, diagnostics) = recover(text);
    assert_eq!(*CONTEXT.parse(&Source::new("broken.mlir", text.as_bytes()), &options()).unwrap_err(), diagnostics);
    let placeholders = module.walk().filter(|op| op.name() == "builtin.unreadable");
    let skipped = placeholders.filter_map(|op| Some(format!("skipped: {:?}\n", &text[op.source_range()?])));
    let lines = diagnostics.iter().map(|each| format!("{each}\n")).chain(skipped);
    lines.chain([module.to_string()]).collect()
}

/// Does with the module all that an editor may, and checks that its parts refer only to one another.
fn assert_sound(source: &Source<'_>, options: &ParseOptions) {
    let (module, _) = CONTEXT.parse_and_recover(source, options);
    let ops: HashSet<_> = module.walk().map(OpRef::id).collect();
    let blocks: HashSet<_> =
        module.walk().flat_map(|op| op.regions().flat_map(Region::blocks)).map(BlockRef::id).collect();
    for op in module.walk() {
        assert!(op.successors().all(|block| blocks.contains(&block.id())));
        for value in op.operands().iter().chain(op.results()) {
            let is_defined = |op: OpRef<'_>| ops.contains(&op.id());
            assert!(
                value.defining_op().map_or_else(|| blocks.contains(&value.parent_block().unwrap().id()), is_defined)
            );
            assert!(value.uses().all(|each| ops.contains(&each.user().id())));
            assert!(value.source_uses().chain(value.source_range()).all(|name| source.text()[name].starts_with('%')));
        }
        assert!(op.source_range().into_iter().chain(op.name_range()).all(|range| source.text().get(range).is_some()));
    }
    assert!(!print(&module, &PrintOptions::default().debug_info(true)).is_empty());
    assert!(module.walk().step_by(7).take(3).all(|op| !op.to_string().is_empty()));
    if module.walk().any(|op| op.name() == "builtin.unreadable") {
        assert!(module.verify().is_err());
        let mut bytes = Vec::new();
        let is_written = module.write_bytecode(&mut bytes).is_ok();
        assert!(!is_written || CONTEXT.parse(&Source::new("recovered", &bytes), options).is_err());
    }
}

#[test]
fn an_op_with_an_error_gives_way_to_a_placeholder() {
    insta::assert_snapshot!(report(
        "func.func @first(%x: i32) -> i32 {
  %y = arith.addi %x, : i32 // unfinished
  %z = arith.muli %y, %nowhere : i32
  return %z : i32
}
func.func @second(%x: oops) {}
#alias = affine_map<(d0) ->>
func.func @third() { return }"
    ));
}

#[test]
fn a_placeholder_holds_the_regions_that_were_read() {
    insta::assert_snapshot!(report(
        "\"demo.loop\"() ({
^body(%x: i32):
  %y = arith.addi %x, %x : i32
}) : () -> oops
func.func @after() { return }"
    ));
}

#[test]
fn a_mistyped_label_costs_nothing_else() {
    insta::assert_snapshot!(report(
        "func.func @label(%x: i32) {
  %y = arith.addi %x, %x : i32
  cf.br ^mistyped
^next:
  return
}
func.func @after() { return }"
    ));
}

#[test]
fn what_comes_before_an_unclosed_brace_is_kept() {
    insta::assert_snapshot!(report(
        "func.func @before() { return }
func.func @open(%n: index) {
  scf.for %i = %n to %n step %n {
    %twice = arith.addi %i, %i : index
"
    ));
}

#[test]
fn a_module_that_is_not_valid_is_whole() {
    let text = "func.func @f(%x: i32) -> f32 { return %x : i32 }";
    let (module, diagnostics) = recover(text);
    assert_eq!(diagnostics.len(), 1);
    assert_eq!(module.walk().map(|op| op.name()).collect::<Vec<_>>(), ["builtin.module", "func.func", "func.return"]);
    assert!(!module.is_verified());
}

#[test]
fn a_file_without_errors_gives_what_parse_gives() {
    let text = "func.func private @f(!spirv.ptr<vector<1xf32>, Private>)";
    let (module, diagnostics) = recover(text);
    let parsed = CONTEXT.parse(&Source::new("broken.mlir", text.as_bytes()), &options()).unwrap();
    assert_eq!((module.to_string(), module.warnings()), (parsed.to_string(), parsed.warnings()));
    assert!(module.is_verified() && diagnostics.len() == 1 && diagnostics == module.warnings());
}

#[test]
fn what_is_no_text_gives_an_empty_module() {
    let whole = bytecode(&recover("func.func private @f()").0);
    for bytes in [&whole[..whole.len() / 2], b"PK\x03\x04"] {
        let (module, diagnostics) = CONTEXT.parse_and_recover(&Source::new("file", bytes), &options());
        assert_eq!((module.walk().count(), diagnostics.len()), (1, 1));
    }
}

#[test]
fn the_root_is_sound_without_an_implicit_module() {
    for text in ["", "module {} module {}", "\"demo.op\"(%x) : (i32) -> ()", "\"demo.br\"()[^nowhere] : () -> ()"] {
        assert_sound(&Source::new("root.mlir", text.as_bytes()), &options().implicit_module(false));
    }
}

#[test]
fn every_case_of_an_error_gives_a_sound_module() {
    for case in Case::all_in("errors") {
        case.source().split("// -----").iter().for_each(|part| assert_sound(part, &options()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_file_that_is_being_edited_gives_a_sound_module(
        case: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, "[{}%^:(\" x]{0,2}"), 1..4),
    ) {
        let mut bytes = case.get(&VALID).text.clone().into_bytes();
        for (place, removed, typed) in edits {
            let start = place.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + removed), typed.bytes());
        }
        assert_sound(&Source::new("edited.mlir", &bytes), &options());
    }
}
