//! The transformations as functions: what they return, and what they refuse.

use mlirs_core::{Editor, OpId, Operation, PassManager};
use mlirs_dialect_affine::transform::{self, Attempt, FusionOptions, Reductions, Refusal};
use mlirs_tests::context;

use crate::{loops_of, parsed};

/// Why `transform` refuses a function with this body, which it must leave as it is.
fn refusal<T>(body: &str, transform: impl FnOnce(&mut Editor<'_>, &[OpId]) -> Attempt<T>) -> String {
    let mut module = parsed(&format!("func.func @f(%a: memref<9x9xi32>, %x: i32, %n: index) {{ {body}\nreturn }}"));
    let (before, loops) = (module.to_string(), loops_of(&module));
    let refusal = transform(&mut module.edit(), &loops).err().expect("it is refused");
    assert_eq!(module.to_string(), before);
    refusal.to_string()
}

const WORK: &str = "{ affine.store %x, %a[0, 0] : memref<9x9xi32> }";
const SKEWED: &str = "affine.for %i = 0 to 8 { affine.for %j = 0 to 8 {
    %y = affine.load %a[%i, %j + 1] : memref<9x9xi32>
    affine.store %y, %a[%i + 1, %j] : memref<9x9xi32> } }";

#[test]
fn a_dependence_stops_each_reordering() {
    let flow = "it may reverse a flow dependence";
    assert_eq!(refusal(SKEWED, |editor, loops| transform::tile(editor, loops, &[2, 2])), flow);
    assert_eq!(refusal(SKEWED, |editor, loops| transform::interchange(editor, loops, &[1, 0])), flow);
    assert_eq!(refusal(SKEWED, |editor, loops| transform::unroll_and_jam(editor, loops[0], 2)), flow);
    assert_eq!(refusal(SKEWED, |editor, loops| transform::parallelize(editor, loops[0], Reductions::Keep)), flow);
}

#[test]
fn a_refusal_names_the_two_accesses() {
    let mut module = parsed(&format!("func.func @f(%a: memref<9x9xi32>) {{ {SKEWED}\nreturn }}"));
    let loops = loops_of(&module);
    let Err(Refusal::Dependence { source, target, .. }) = transform::tile(&mut module.edit(), &loops, &[2, 2]) else {
        panic!()
    };
    assert_eq!([source, target].map(|op| module.op(op).unwrap().name()), ["affine.store", "affine.load"]);
    // Tiles that hold whole rows keep the order.
    let outer = transform::tile(&mut module.edit(), &loops, &[2, 8]).unwrap();
    assert_eq!(loops_of(&module), [outer, loops].concat());
}

#[test]
fn no_number_wraps_and_no_body_grows_without_bound() {
    let overflow = "a bound or a step would not fit in 64 bits";
    let long = format!("affine.for %i = 0 to 9223372036854775807 {WORK}");
    assert_eq!(refusal(&long, |editor, loops| transform::tile(editor, loops, &[4])), overflow);
    assert_eq!(refusal(&long, |editor, it| transform::unroll_fully(editor, it[0])), "it would grow past a million ops");
    let far = format!("affine.for %i = 0 to %n step 4611686018427387904 {WORK}");
    assert_eq!(refusal(&far, |editor, loops| transform::tile(editor, loops, &[2])), overflow);
    assert_eq!(refusal(&far, |editor, it| transform::unroll(editor, it[0], 2)), "its trip count cannot be expressed");
    let square = format!("affine.for %i = 0 to 4294967296 {{ affine.for %j = 0 to 4294967296 {WORK} }}");
    assert_eq!(refusal(&square, transform::coalesce), overflow);
}

#[test]
fn work_is_bounded() {
    let stores = |count: usize| {
        let each = (0..count).map(|column| format!("affine.store %x, %a[%i, {column}] : memref<9x9xi32>\n"));
        format!("affine.for %i = 0 to 8 {{ {} }}\n", each.collect::<String>())
    };
    let reason = refusal(&stores(230), |editor, loops| transform::parallelize(editor, loops[0], Reductions::Keep));
    assert_eq!(reason, "it has too many accesses to compare");
    let fuse = |editor: &mut Editor<'_>, it: &[OpId]| transform::fuse(editor, it[0], it[1], &FusionOptions::default());
    assert_eq!(refusal(&stores(1100).repeat(2), fuse), "the nests are too large");
}

#[test]
fn wrong_arguments_are_refused() {
    let two = format!("affine.for %i = 0 to 4 {WORK}\naffine.for %i = 0 to 4 {WORK}");
    let not_nested = "the loops are not a perfect nest";
    assert_eq!(refusal(&two, |editor, loops| transform::tile(editor, loops, &[2, 2])), not_nested);
    assert_eq!(refusal(&two, |editor, _| transform::interchange(editor, &[], &[])), not_nested);
    assert_eq!(refusal(&two, transform::coalesce), not_nested);
    assert_eq!(refusal(&two, |editor, loops| transform::unroll(editor, loops[0], 0)), "the factor is 0");
    let reason = refusal(SKEWED, |editor, loops| transform::tile(editor, loops, &[2]));
    assert_eq!(reason, "it needs a positive size for each loop");
    assert_eq!(refusal(SKEWED, |editor, loops| transform::coalesce(editor, &loops[..1])), "it is a single loop");
    let reason = refusal(SKEWED, |editor, loops| transform::promote_single_iteration(editor, loops[0]));
    assert_eq!(reason, "it is not known to run once");
    let reason = refusal(SKEWED, |editor, loops| transform::raise_access(editor, loops[0]));
    assert_eq!(reason, "it is no 'memref.load' or 'memref.store'");
    let reason = refusal(SKEWED, |editor, loops| transform::interchange(editor, loops, &[1, 1]));
    assert_eq!(reason, "the order does not name each loop once");
    let reason = refusal(&two, |editor, loops| transform::fuse(editor, loops[1], loops[0], &FusionOptions::default()));
    assert_eq!(reason, "the producer is not before the consumer in its block");
}

#[test]
fn wrong_options_are_errors() {
    for (pass, cause) in [
        ("affine-loop-tile{tile-sizes=4,0}", "from 1 up, not '0'"),
        ("affine-loop-tile{tile-size=-1}", "from 0 up, not '-1'"),
        ("affine-loop-unroll{unroll-factor=0}", "must be positive"),
        ("affine-loop-interchange{permutation=0,2}", "each number from 0 up once"),
        ("affine-loop-fusion{mode=all}", "greedy, producer or sibling"),
        ("affine-loop-fusion{compute-tolerance=nan}", "not negative"),
    ] {
        let error = PassManager::new(&context()).add_pipeline(pass).map(drop).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
}
