//! The affine dialect through its API.

use std::collections::HashMap;
use std::fmt::Write;

use mlirs_core::affine::{AffineBinaryOp, AffineConstraint, AffineExpr, IntegerSet};
use mlirs_core::{Diagnostic, Editor, InsertionPoint, Module, Operation, PassManager, Region, Result, Type, ValueId};
use mlirs_dialect_affine::{
    AffineAccess, AffineEditor, AffineForOp, AffineLoadOp, AffineValueExpr as Expr, AffineValueMap, is_valid_dim,
    is_valid_symbol,
};
use mlirs_dialect_std::arith::{AtomicRMWKind, CmpIOp, CmpIPredicate};
use mlirs_tests::context;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Calls `build` with `%grid`, `%n` and `%x` at the start of an empty function.
fn built(build: impl FnOnce(&mut Editor<'_>, [ValueId; 3]) -> Result<()>) -> (Module, Result<()>) {
    let mut module =
        context().parse_str("func.func @f(%grid: memref<8x8xf32>, %n: index, %x: f32) { return }").unwrap();
    let body = module.walk().nth(1).unwrap().region_at(0).entry_block().unwrap();
    let (start, arguments) = (InsertionPoint::Start(body.id()), body.arguments().ids());
    let result = build(module.edit().at(start), arguments.try_into().unwrap());
    module.verify().unwrap();
    (module, result)
}

fn lowered(text: &str) -> Module {
    let (mut module, mut passes) = (context().parse_str(text).unwrap(), PassManager::new(&context()));
    passes.add_pipeline("lower-affine").unwrap();
    assert_eq!(passes.run(&mut module).unwrap(), []);
    module
}

#[test]
fn reading_subscripts_numbers_their_values_as_they_come() {
    let loads = |text: &str| {
        let text = context().parse_str(text).unwrap().to_string();
        let subscripts = text.lines().filter_map(|line| Some(line.split_once('[')?.1.split_once(']')?.0.to_owned()));
        (subscripts.collect::<Vec<_>>(), text)
    };
    let (first, printed) = loads(
        r#"func.func @f(%m: memref<?x?xf32>, %a: index, %b: index) {
          "affine.load"(%m, %a, %b) <{map = affine_map<(i, j) -> (j, i + j)>}> : (memref<?x?xf32>, index, index) -> f32
          "affine.load"(%m, %a, %a) <{map = affine_map<(i)[n] -> (i, n)>}> : (memref<?x?xf32>, index, index) -> f32
          return }"#,
    );
    assert_eq!(first, ["%arg2, %arg1 + %arg2", "%arg1, symbol(%arg1)"]);
    assert_eq!(loads(&printed).0, ["%arg2, %arg2 + %arg1", "%arg1, %arg1"]);
}

#[test]
fn the_editor_builds_every_kind_of_region() {
    let (module, result) = built(|editor, [grid, n, x]| {
        let size = editor.affine_min([Expr::symbol(n), 8.into()])?;
        let loops = [(0.into(), Expr::symbol(size).into(), 2), ([n, size].into(), (Expr::dim(size) * 2).into(), 1)];
        let sums = editor.affine_parallel(&loops, &[(AtomicRMWKind::AddF, Type::f32())], |editor, at| {
            let row = editor.affine_apply((Expr::dim(at[1]) - at[0]).modulo(8))?;
            let is_even = IntegerSet::new(1, 0, vec![AffineConstraint::equal_zero(AffineExpr::dim(0).modulo(2))]);
            editor.affine_if(is_even, &[row], &[Type::f32()], true, |editor, holds| {
                Ok(vec![if holds { editor.affine_load(grid, [row, row])? } else { x }])
            })
        })?;
        let first = editor.affine_max([-Expr::symbol(n), Expr::symbol(n).ceil_div(4)])?;
        editor.affine_for(Expr::symbol(first), 8, 3, |editor, i| {
            editor.affine_store(sums[0], grid, [Expr::dim(i).floor_div(2), Expr::symbol(n) + i])
        })
    });
    result.unwrap();
    insta::assert_snapshot!(module.to_string(), @r#"
    #map = affine_map<()[s0] -> (s0, 8)>
    #map1 = affine_map<(d0, d1) -> ((d0 - d1) mod 8)>
    #map2 = affine_map<()[s0] -> (-s0, s0 ceildiv 4)>
    #set = affine_set<(d0) : (d0 mod 2 == 0)>
    module {
      func.func @f(%arg0: memref<8x8xf32>, %arg1: index, %arg2: f32) {
        %0 = affine.min #map()[%arg1]
        %1 = affine.parallel (%arg3, %arg4) = (0, max(%arg1, %0)) to (symbol(%0), %0 * 2) step (2, 1) reduce ("addf") -> (f32) {
          %3 = affine.apply #map1(%arg4, %arg3)
          %4 = affine.if #set(%3) -> f32 {
            %5 = affine.load %arg0[%3, %3] : memref<8x8xf32>
            affine.yield %5 : f32
          } else {
            affine.yield %arg2 : f32
          }
          affine.yield %4 : f32
        }
        %2 = affine.max #map2()[%arg1]
        affine.for %arg3 = %2 to 8 step 3 {
          affine.store %1, %arg0[%arg3 floordiv 2, %arg3 + symbol(%arg1)] : memref<8x8xf32>
        }
        return
      }
    }
    "#);
}

#[test]
fn a_failed_build_leaves_nothing_behind() {
    let failure = |build: fn(&mut Editor<'_>, [ValueId; 3]) -> Result<()>| {
        let (module, result) = built(|editor, arguments| {
            let result = build(editor, arguments);
            editor.affine_apply(7).and(result)
        });
        let names: Vec<_> = module.walk().skip(2).map(Operation::name).collect();
        assert_eq!(names, ["affine.apply", "func.return"]);
        result.unwrap_err().message().to_owned()
    };
    assert_eq!(failure(|editor, _| editor.affine_for(0, 8, 1, |_, _| Err(Diagnostic::error("no")))), "no");
    assert_eq!(
        failure(|editor, [grid, _, x]| editor.affine_for(0, 8, 1, |editor, i| editor.affine_store(x, grid, i))),
        "'affine.store' op affine map num results must equal memref rank"
    );
    assert_eq!(
        failure(|editor, [.., x]| editor.affine_for_carrying(0, 8, 1, &[x], |_, _, _| Ok(Vec::new())).map(drop)),
        "'affine.yield' op parent of yield must have same number of results as the yield operands"
    );
    assert_eq!(
        failure(|editor, [grid, n, _]| editor.build(AffineLoadOp::build(grid, &[n, n])).map(drop)),
        "'affine.load' op requires attribute 'map'"
    );
}

#[test]
fn views_give_bounds_accesses_and_roles() {
    let (module, _) = built(|editor, [grid, n, _]| {
        editor.affine_for(i64::MIN, i64::MAX, 2, |editor, i| editor.affine_load(grid, [i, n]).map(drop))
    });
    let the_loop = module.walk().find_map(|op| op.cast::<AffineForOp>()).unwrap();
    assert_eq!(the_loop.trip_count(), Some(1 << 63));
    assert_eq!(the_loop.upper_bound(), AffineValueMap::from(i64::MAX));

    let access = module.walk().find_map(AffineAccess::of).unwrap();
    let values = [access.memref, access.indices.at(0), access.indices.at(1)];
    assert_eq!(access.subscripts(), [values[1].id(), values[2].id()].into());
    assert_eq!(values.map(is_valid_dim), [false, true, true]);
    assert_eq!(values.map(is_valid_symbol), [false, false, true]);
}

/// Each link uses the two before it, so a verifier or a pass that does not remember takes exponential time.
#[test]
fn long_chains_verify_and_lower_on_a_small_stack() {
    const LINKS: usize = 5_000;
    let mut text = "func.func @f(%v0: index, %v1: index) {\naffine.for %i = 0 to 2 {\n".to_owned();
    for link in 2..LINKS {
        let (near, far) = (link - 1, link - 2);
        writeln!(text, "%v{link} = affine.apply affine_map<(a, b) -> (a + b)>(%v{near}, %v{far})").unwrap();
    }
    writeln!(text, "affine.for %j = 0 to %v{} {{}} }} return }}", LINKS - 1).unwrap();
    let thread = std::thread::Builder::new().stack_size(512 << 10);
    let module = thread.spawn(move || lowered(&text)).unwrap().join().unwrap();
    assert_eq!(module.walk().filter(|op| op.name() == "arith.addi").count(), LINKS - 2);
}

#[test]
fn a_symbol_is_found_from_deep_inside_loops() {
    let nest = |bound| {
        let loops: String = (0..100).map(|depth| format!("affine.for %i{depth} = 0 to %n {{\n")).collect();
        let text = format!(
            "func.func @f(%n: index) {{ {loops} affine.for %j = 0 to {bound} {{}} {} return }}",
            "}".repeat(100)
        );
        context().parse_str(&text).map(drop).map_err(|errors| errors[0].message().to_owned())
    };
    assert_eq!(nest("%n"), Ok(()));
    assert_eq!(nest("%i0"), Err("'affine.for' op operand cannot be used as a symbol".into()));
}

#[test]
fn long_groups_of_bounds_take_each_value_once() {
    let names: Vec<_> = (0..50).map(|number| format!("%arg{number}")).collect();
    let (forwards, backwards) = (names.join(", "), names.iter().rev().cloned().collect::<Vec<_>>().join(", "));
    let bounds = format!("(max({forwards}, {backwards})) to (min({backwards}, {forwards}))");
    let text =
        format!("func.func @f({}: index) {{ affine.parallel (%i) = {bounds} {{}} return }}", names.join(": index, "));
    let module = context().parse_str(&text).unwrap();
    assert_eq!(module.walk().nth(2).unwrap().operands().len(), 100);
    assert!(module.to_string().contains(&bounds));
}

/// Runs the `arith` ops of the only function up to its loop, and returns that loop's upper bound.
fn upper_bound(module: &Module, arguments: &[i64]) -> i64 {
    let body = module.walk().nth(1).unwrap().region_at(0);
    let mut values: HashMap<_, i64> = body.arguments().ids().into_iter().zip(arguments.iter().copied()).collect();
    for op in body.ops() {
        let value =
            match (op.name(), &op.operands().iter().map(|operand| values[&operand.id()]).collect::<Vec<_>>()[..]) {
                ("arith.constant", []) => op.attribute("value").unwrap().as_i64().unwrap(),
                ("arith.addi", [left, right]) => left + right,
                ("arith.subi", [left, right]) => left - right,
                ("arith.muli", [left, right]) => left * right,
                ("arith.divsi", [left, right]) => left / right,
                ("arith.remsi", [left, right]) => left % right,
                ("arith.minsi", &[left, right]) => left.min(right),
                ("arith.select", &[condition, yes, no]) => [no, yes][condition as usize],
                ("arith.cmpi", [left, right]) => match op.cast::<CmpIOp>().unwrap().predicate() {
                    CmpIPredicate::Slt => (left < right).into(),
                    CmpIPredicate::Sle => (left <= right).into(),
                    other => panic!("unexpected {other}"),
                },
                ("scf.for", &[_, upper, _]) => return upper,
                _ => panic!("unexpected {op}"),
            };
        values.insert(op.result_at(0).id(), value);
    }
    panic!("no loop in {module}")
}

/// Over two dimensions and one positive symbol.
fn expressions() -> impl Strategy<Value = AffineExpr> {
    use AffineBinaryOp::{CeilDiv, FloorDiv, Mod, Mul};
    let leaf =
        prop_oneof![(0..2u32).prop_map(AffineExpr::dim), Just(AffineExpr::symbol(0)), (-6..9i64).prop_map_into()];
    leaf.prop_recursive(3, 12, 2, |inner| {
        let divisor = prop_oneof![3 => (1..9i64).prop_map_into(), 1 => Just(AffineExpr::symbol(0))];
        prop_oneof![
            (inner.clone(), inner.clone()).prop_map(|(left, right)| left + right),
            (inner.clone(), inner.clone()).prop_map(|(left, right)| left - right),
            (prop::sample::select(&[Mul, Mod, FloorDiv, CeilDiv]), inner, divisor)
                .prop_map(|(op, left, right)| AffineExpr::binary(op, left, right)),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_lowered_bound_has_the_value_of_its_map(
        [inner, first, second] in [expressions(), expressions(), expressions()],
        (i, j, n) in (-20..20i64, -20..20i64, 1..6i64),
    ) {
        let module = lowered(&format!(
            "func.func @f(%i: index, %j: index, %n: index) {{
               %inner = affine.apply affine_map<(d0, d1)[s0] -> ({inner})>(%i, %j)[%n]
               affine.for %k = 0 to min affine_map<(d0, d1)[s0] -> ({first}, {second})>(%inner, %j)[%n] {{}}
               return
             }}"
        ));
        let dims = [inner.evaluate(&[i, j], &[n]).unwrap(), j];
        let expected = first.evaluate(&dims, &[n]).min(second.evaluate(&dims, &[n]));
        prop_assert_eq!(Some(upper_bound(&module, &[i, j, n])), expected);
    }
}

#[test]
fn a_flag_that_is_set_as_true_is_printed_as_its_keyword() {
    let text = r#"func.func @f(%i: index) {
      %0 = "affine.linearize_index"(%i)
          <{disjoint = true, operandSegmentSizes = array<i32: 1, 0>, static_basis = array<i64>}> : (index) -> index
      return
    }"#;
    let printed = mlirs_tests::context().parse_str(text).unwrap().to_string();
    assert!(printed.contains("affine.linearize_index disjoint [%arg0] by () : index"), "{printed}");
}
