//! What the analysis says of aliases, of other dialects, and past its limits.

use mlirs_core::{Operation, Region};
use mlirs_dialect_affine::analysis::{
    Direction, IterationDomain, MemoryAccess, constant_trip_count, dependences, may_alias, trip_counts,
};

use crate::{loops_of, parsed};

/// The dependences from the first access to the last.
fn described(arguments: &str, body: &str) -> Vec<String> {
    let module =
        parsed(&format!("func.func private @other()\nfunc.func @f(%x: i32, {arguments}) {{ {body}\nreturn }}"));
    let accesses = MemoryAccess::all_in(module.root());
    dependences(accesses[0], accesses[accesses.len() - 1]).iter().map(ToString::to_string).collect()
}

#[test]
fn memrefs_alias_by_their_origin() {
    let module = parsed(
        r#"memref.global @g : memref<4xf32> = uninitialized
        memref.global constant @k : memref<4xf32> = dense<1.0>
        func.func private @keep(memref<4xf32>) -> memref<4xf32>
        func.func @f(%a: memref<4xf32>, %b: memref<4xf32>) {
          %cast = memref.cast %a : memref<4xf32> to memref<?xf32>
          %g = memref.get_global @g : memref<4xf32>
          %again = memref.get_global @g : memref<4xf32>
          %k = memref.get_global @k : memref<4xf32>
          %private = memref.alloc() : memref<4xf32>
          %escaped = memref.alloc() : memref<4xf32>
          %unknown = call @keep(%escaped) : (memref<4xf32>) -> memref<4xf32>
          return
        }"#,
    );
    let body = module.root().symbol("f").unwrap().region_at(0);
    let values = body.arguments().iter().chain(body.ops().flat_map(Operation::results));
    let named: Vec<_> = "a b cast g again k private escaped unknown".split(' ').zip(values).collect();
    let pairs = named.iter().enumerate().flat_map(|(at, first)| named[at + 1..].iter().map(move |it| (first, it)));
    let aliased = pairs.filter(|(first, second)| may_alias(first.1, second.1));
    assert_eq!(
        aliased.map(|(first, second)| format!("{}-{}", first.0, second.0)).collect::<Vec<_>>().join(" "),
        "a-cast a-g a-again a-unknown b-g b-again b-unknown cast-g cast-again cast-unknown g-again g-unknown \
         again-unknown escaped-unknown"
    );
}

#[test]
fn a_layout_can_give_two_subscripts_one_element() {
    let store = |layout: &str| {
        let ty = format!("memref<4x4xi32, strided<{layout}>>");
        let nest =
            format!("affine.for %i = 0 to 4 {{ affine.for %j = 0 to 4 {{ affine.store %x, %a[%i, %j] : {ty} }} }}");
        described(&format!("%a: {ty}"), &nest)
    };
    assert_eq!(store("[4, 1]"), [""; 0]);
    assert_eq!(store("[?, ?]"), [""; 0]);
    assert_eq!(store("[3, 1]"), ["output dependence carried by loop 0 with distance (1, -3) and direction (<, >)"]);
    assert_eq!(store("[1, 0]"), ["output dependence carried by loop 1 with distance (0, [1, 3]) and direction (=, <)"]);
}

#[test]
fn a_call_may_touch_all_but_a_private_allocation() {
    let around = |memref: &str| {
        let body = format!("%t = memref.alloc() : memref<i32>\naffine.store %x, {memref}[] : memref<i32>");
        described("%a: memref<i32>", &format!("{body}\ncall @other() : () -> ()"))
    };
    assert_eq!(around("%a"), ["possible flow dependence"]);
    assert_eq!(around("%t"), [""; 0]);
}

#[test]
fn loops_of_other_dialects_count() {
    let body = "%c0 = arith.constant 0 : index\n%c2 = arith.constant 2 : index
        scf.for %i = %c0 to %n step %c2 { memref.store %x, %a[%c0] : memref<?xi32> }";
    let expected = "output dependence carried by loop 0 with distance ([2, +inf]) and direction (<)";
    assert_eq!(described("%a: memref<?xi32>, %n: index", body), [expected]);
}

#[test]
fn a_vector_covers_its_lanes() {
    let written = |write: &str| {
        let nest = format!("affine.for %i = 0 to 8 step 2 {{ {write} }}");
        described("%a: memref<16x16xi32>, %v: vector<4xi32>, %n: index", &nest)
    };
    let overlap = "output dependence carried by loop 0 with distance (2) and direction (<)";
    assert_eq!(written("vector.store %v, %a[%i, %n] : memref<16x16xi32>, vector<4xi32>"), [""; 0]);
    assert_eq!(written("vector.store %v, %a[%n, %i] : memref<16x16xi32>, vector<4xi32>"), [overlap]);
    let transfer = |axis: &str| {
        let map = format!("{{permutation_map = affine_map<(row, column) -> ({axis})>}}");
        written(&format!("vector.transfer_write %v, %a[%i, %n] {map} : vector<4xi32>, memref<16x16xi32>"))
    };
    assert_eq!(transfer("column"), [""; 0]);
    assert_eq!(transfer("row"), [format!("possible {overlap}")]);
}

#[test]
fn an_allocation_in_a_loop_is_new_in_each_turn() {
    let body = "affine.for %i = 0 to 4 { %t = memref.alloc() : memref<i32>
        affine.store %x, %t[] : memref<i32>\n%y = affine.load %t[] : memref<i32> }";
    assert_eq!(described("%n: index", body), ["flow dependence with distance (0) and direction (=)"]);
}

#[test]
fn a_point_between_the_integers_is_none() {
    let is_empty = |set: &str| {
        let module = parsed(&format!(
            "func.func @f(%x: index, %y: index) {{ affine.if affine_set<(x, y) : ({set})>(%x, %y) {{}}\nreturn }}"
        ));
        IterationDomain::of(module.walk().find(|op| op.name() == "affine.yield").unwrap()).is_empty()
    };
    let slab = "11 * x + 13 * y >= 27, 11 * x + 13 * y <= 45, 7 * x - 9 * y >= -10, 7 * x - 9 * y <=";
    assert_eq!(is_empty(&format!("{slab} 4")), Some(true));
    assert_eq!(is_empty(&format!("{slab} 5")), Some(false));
    assert_eq!(is_empty("6 * x + 10 * y == 7"), Some(true));
}

#[test]
fn what_overflows_or_is_not_affine_may_depend() {
    let store = |subscript: &str| {
        let nest = format!("affine.for %i = 0 to 4 {{ affine.store %x, %a[{subscript}] : memref<?xi32> }}");
        described("%a: memref<?xi32>, %n: index", &nest)
    };
    let huge = i64::MAX;
    assert_eq!(store(&format!("%i * {huge}")), [""; 0]);
    assert!(store(&format!("%i * {huge} * {huge} * {huge}"))[0].starts_with("possible output"));
    assert!(store("%i * symbol(%n)")[0].starts_with("possible output"));
}

#[test]
fn a_deep_nest_gets_a_quick_and_safe_answer() {
    let opening: String = (0..500).map(|level| format!("affine.for %i{level} = 0 to 2 {{\n")).collect();
    let body = format!("{opening}affine.store %x, %a[%i0] : memref<2xi32>{}", "}".repeat(500));
    let module = parsed(&format!("func.func @f(%x: i32, %a: memref<2xi32>) {{ {body}\nreturn }}"));
    let store = MemoryAccess::all_in(module.root())[0];
    let [only] = &dependences(store, store)[..] else { panic!() };
    assert!(!only.is_exact && only.directions().all(|direction| direction == Direction::Any));
}

#[test]
fn trip_counts_look_through_bounds() {
    let module = parsed(
        "func.func @f(%n: index) {
           %end = affine.apply affine_map<()[n] -> (n + 7)>()[%n]
           affine.for %i = %n to %end step 2 {}
           affine.for %i = 1 to min affine_map<()[n] -> (n, 9)>()[%n] step 4 {}
           affine.for %i = -9223372036854775807 to 9223372036854775807 {}
           return
         }",
    );
    let loops: Vec<_> = loops_of(&module).into_iter().map(|id| module.op(id).unwrap().cast().unwrap()).collect();
    assert_eq!(
        loops.iter().map(|&it| constant_trip_count(it)).collect::<Vec<_>>(),
        [Some(4), None, Some(u64::MAX - 1)]
    );
    assert_eq!(trip_counts(loops[1]).unwrap().map().to_string(), "()[s0] -> ((s0 - 1) ceildiv 4, 2)");
    assert_eq!(trip_counts(loops[2]), None);
}
