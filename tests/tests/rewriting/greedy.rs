//! The rules of the greedy driver.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use insta::assert_snapshot;
use mlirs_core::prelude::*;
use mlirs_core::rewrite::{Analysis, Canonical, Greedy, Rewrite, Rewritten};
use mlirs_core::{Editor, OpId, Result};
use mlirs_dialect_std::arith::{AddIOp, ConstantOp, MulIOp, ShLIOp, ShRUIOp, SubIOp};
use mlirs_dialect_std::math;

use crate::{find, module};

const DOUBLING: &str = "func.func @f(%x: i32) -> i32 { %0 = arith.addi %x, %x : i32  return %0 : i32 }";

fn run(driver: &Greedy, module: &mut Module) -> Result<Rewritten> {
    let root = module.root().id();
    let outcome = driver.run(&mut module.edit(), root);
    module.verify().unwrap();
    outcome
}

fn simplified(text: &str) -> String {
    let mut module = module(text);
    assert!(run(&Greedy::new(), &mut module).unwrap().converged);
    module.to_string()
}

fn stays(text: &str) {
    assert_eq!(simplified(text), module(text).to_string());
}

/// Puts a `T` with the same operands in the op's place.
fn becomes<T: Op<'static>>(editor: &mut Editor<'_>, op: OpId) -> Result<bool> {
    let operands = editor.op(op)?.operands().ids();
    editor.replace_with(op, mlirs_core::OperationState::new(T::DEFINITION).with_operands(operands)).map(|_| true)
}

#[test]
fn it_folds_chains_and_erases_what_is_dead() {
    assert_snapshot!(simplified(
        "func.func @f(%m: memref<4xf32>, %i: index) -> (f32, index) {
           %c = arith.constant -16.0 : f32
           %abs = math.absf %c : f32
           %root = math.sqrt %abs : f32
           %unused = memref.load %m[%i] : memref<4xf32>
           %scratch = memref.alloc() : memref<4xf32>
           affine.for %j = 0 to 4 { %read = affine.load %scratch[%j] : memref<4xf32> }
           affine.for %j = 0 to 4 { affine.store %root, %m[%j] : memref<4xf32> }
           %same = affine.apply affine_map<(d0) -> (d0)>(%i)
           return %root, %same : f32, index
         }"
    ));
}

#[test]
fn constants_gather_in_their_function_and_go_last_among_commutative_operands() {
    assert_snapshot!(simplified(
        r#"func.func @f(%x: i32, %b: i1) {
           %one = arith.constant 1 : i32
           %sum = arith.addi %one, %x : i32
           scf.if %b {
             %two = arith.constant 2 : i32
             %again = arith.constant 1 : i32
             %marked = arith.constant {my.mark} 1 : i32
             "other.use"(%sum, %two, %again, %marked) ({
               %inner = arith.constant 1 : i32
               "other.use"(%inner) : (i32) -> ()
             }) : (i32, i32, i32, i32) -> ()
           }
           return
         }"#
    ));
}

#[test]
fn elided_constants_are_not_equal() {
    stays(
        "func.func @f() -> (tensor<9xi8>, tensor<9xi8>) {
           %a = arith.constant dense_resource<__elided__> : tensor<9xi8>
           %b = arith.constant dense_resource<__elided__> : tensor<9xi8>
           return %a, %b : tensor<9xi8>, tensor<9xi8>
         }",
    );
}

const BRANCHES: &str = "func.func @f(%x: i32, %k: i8) -> i32 {
      cf.br ^head(%x, %x : i32, i32)
    ^head(%idle: i32, %needed: i32):
      %next = arith.addi %idle, %idle : i32
      cf.switch %k : i8, [default: ^head(%next, %x : i32, i32), 1: ^end(%idle, %needed : i32, i32), 2: ^end(%x, %x : i32, i32)]
    ^never:
      %own = arith.addi %own, %own : i32
      cf.br ^end(%own, %own : i32, i32)
    ^end(%dropped: i32, %result: i32):
      return %result : i32
    }";

#[test]
fn unreachable_blocks_and_rings_of_dead_values_go() {
    assert_snapshot!(simplified(BRANCHES));
    let mut kept = module(BRANCHES);
    assert!(!run(&Greedy::new().simplify_regions(false), &mut kept).unwrap().changed);
}

#[test]
fn what_an_unknown_branch_passes_and_the_blocks_of_a_shader_stay() {
    stays(r#"func.func @f(%x: i8) { "other.jump"(%x)[^next] : (i8) -> ()  ^next(%y: i8): return }"#);
    stays(
        r#"spirv.module Logical GLSL450 { spirv.func @f() "None" {
           spirv.mlir.loop { spirv.Branch ^head  ^head: spirv.Branch ^body  ^body: spirv.Return
                             ^again: spirv.Branch ^head  ^merge: spirv.mlir.merge }
           spirv.Return
         } }"#,
    );
}

#[test]
fn ops_that_fold_to_one_another_stay_sound() {
    let ring = r#"%a = tensor.cast %b : tensor<2xi8> to tensor<2xi8>  %b = tensor.cast %a : tensor<2xi8> to tensor<2xi8>
                  "other.use"(%a) : (tensor<2xi8>) -> ()"#;
    assert_eq!(simplified(ring).matches("tensor.cast").count(), 1);
}

#[test]
fn the_first_pattern_that_applies_wins_and_new_ops_are_rewritten_too() {
    let driver = Greedy::new()
        .on_any(|editor, op| if editor.op(op)?.is::<AddIOp>() { becomes::<ShLIOp>(editor, op) } else { Ok(false) })
        .on(AddIOp::DEFINITION, |_, _| Ok(false))
        .on(AddIOp::DEFINITION, becomes::<ShRUIOp>)
        .on(ShRUIOp::DEFINITION, becomes::<MulIOp>)
        .sweeps(1);
    let mut module = module(DOUBLING);
    run(&driver, &mut module).unwrap();
    assert!(module.to_string().contains("arith.muli %arg0, %arg0"));
}

#[test]
fn it_visits_in_either_order_and_returns_to_users_and_parents() {
    let text = "func.func @f(%x: i32) -> i32 {
        %0 = arith.addi %x, %x : i32  %1 = arith.shrui %0, %x : i32  return %1 : i32
    }";
    let visits = |top_down| {
        let seen = Arc::new(Mutex::new(Vec::new()));
        let log = seen.clone();
        let driver = Greedy::new().top_down(top_down).sweeps(1).on(AddIOp::DEFINITION, becomes::<MulIOp>);
        let driver = driver.on_any(move |editor, op| {
            log.lock().unwrap().push(editor.op(op)?.name());
            Ok(false)
        });
        run(&driver, &mut module(text)).unwrap();
        seen.lock().unwrap().join(" ")
    };
    assert_eq!(visits(true), "func.func func.func arith.muli arith.shrui func.return");
    assert_eq!(visits(false), "func.return arith.shrui func.func arith.shrui func.func arith.muli");
}

#[test]
fn a_pattern_that_gives_up_or_fails_leaves_no_trace() {
    let before = module(DOUBLING).to_string();
    let gives_up = Greedy::new().on(AddIOp::DEFINITION, |editor, op| becomes::<SubIOp>(editor, op).map(|_| false));
    let fails = Greedy::new().on(AddIOp::DEFINITION, |editor, op| {
        becomes::<SubIOp>(editor, op)?;
        editor.erase(op).map(|()| true)
    });
    let only_claims = Greedy::new().on(AddIOp::DEFINITION, |_, _| Ok(true));
    for (driver, expected) in
        [(gives_up, Ok(false)), (only_claims, Ok(false)), (fails, Err("this operation was erased"))]
    {
        let mut module = module(DOUBLING);
        let outcome = run(&driver, &mut module);
        assert_eq!(outcome.as_ref().map(|done| done.changed).map_err(|error| error.message()), expected);
        assert_eq!(module.to_string(), before);
    }
}

#[test]
fn it_ends_with_patterns_that_undo_each_other_or_grow_the_program() {
    let seesaw = Greedy::new().on(AddIOp::DEFINITION, becomes::<ShRUIOp>).on(ShRUIOp::DEFINITION, becomes::<AddIOp>);
    let doubling = Greedy::new().on_any(|editor, id| {
        let Some(body) = editor.op(id)?.regions().find_map(Region::entry_block) else { return Ok(false) };
        let ops: Vec<OpId> = body.ops().filter(|op| op.is::<AddIOp>()).map(OpRef::id).collect();
        for op in ops {
            let operand = editor.op(op)?.operand(0).id();
            let more = editor.at(InsertionPoint::Before(op)).build_value(AddIOp::build(operand, operand))?;
            editor.set_operand(op, 0, more)?;
            editor.set_operand(op, 1, more)?;
        }
        Ok(true)
    });
    for driver in [seesaw, doubling] {
        let mut module = module(DOUBLING);
        let outcome = run(&driver, &mut module).unwrap();
        assert!(outcome.changed && !outcome.converged && module.walk().count() < 30_000);
    }
}

#[test]
fn it_stays_inside_its_root() {
    let mut module = module(
        "func.func @f(%b: i1) {
           %c = arith.constant 4.0 : f32
           scf.if %b { %root = math.sqrt %c : f32  vector.print %root : f32 }
           return
         }",
    );
    let branch = find(&module, "scf.if").id();
    Greedy::new().run(&mut module.edit(), branch).unwrap();
    let constants = module.walk().filter(|op| op.is::<ConstantOp>());
    assert_eq!(constants.map(|op| op.parent_op().unwrap().name()).collect::<Vec<_>>(), ["func.func", "scf.if"]);
}

#[test]
fn canonical_patterns_come_from_an_interface() {
    let mut context = mlirs_tests::context();
    context.attach(
        AddIOp::DEFINITION,
        &Canonical(&[|op| Rewrite::to(mlirs_core::draft!(MulIOp, op.operand(0), op.operand(1)))]),
    );
    for (driver, changed) in [(Greedy::new(), false), (Greedy::canonical(), true)] {
        assert_eq!(run(&driver, &mut context.parse_str(DOUBLING).unwrap()).unwrap().changed, changed);
    }
}

#[test]
fn a_builder_can_fold_at_once() {
    let mut module = module(DOUBLING);
    let end = InsertionPoint::Before(find(&module, "func.return").id());
    let mut editor = module.edit();
    let number = editor.at(end).build_value(ConstantOp::of(Attribute::i32(-3))).unwrap();
    let size = editor.build_folded(math::AbsIOp::build(number)).unwrap();
    assert_eq!(editor.value(size).unwrap().constant(), Some(&Attribute::i32(3)));
    assert!(!editor.walk().any(|op| op.is::<math::AbsIOp>()));

    let unfolded = editor.build(math::AbsIOp::build(size)).unwrap();
    assert!(editor.fold(unfolded).unwrap() && editor.op(unfolded).is_err());
    assert!(!editor.fold(find(&editor, "arith.addi").id()).unwrap());
}

#[test]
fn an_analysis_lasts_until_an_edit() {
    static RUNS: AtomicUsize = AtomicUsize::new(0);
    struct Size(usize);
    impl Analysis for Size {
        fn of(op: OpRef<'_>) -> Self {
            RUNS.fetch_add(1, Ordering::Relaxed);
            Self(op.walk().count())
        }
    }
    let mut module = module(DOUBLING);
    let (function, add) = (find(&module, "func.func").id(), find(&module, "arith.addi").id());
    let ask = |editor: &Editor<'_>| (editor.analysis::<Size>(function).unwrap().0, RUNS.load(Ordering::Relaxed));
    let grow = |editor: &mut Editor<'_>| {
        editor.at(InsertionPoint::Before(add)).build(ConstantOp::of(Attribute::i32(0))).unwrap()
    };

    let mut editor = module.edit();
    assert_eq!([ask(&editor), ask(&editor)], [(3, 1); 2]);
    editor.preserving::<Size, _>(function, |editor| editor.set_attribute(add, "my.mark", Attribute::unit())).unwrap();
    assert_eq!(ask(&editor), (3, 1));
    let undone = editor.transaction(|editor| {
        grow(editor);
        Err::<(), _>(ask(editor))
    });
    assert_eq!((undone, ask(&editor)), (Err((4, 2)), (3, 3)));
}
