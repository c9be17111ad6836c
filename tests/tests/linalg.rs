//! The view of structured ops, and their builders.

use mlirs_core::affine::AffineMap;
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::prelude::*;
use mlirs_core::{Editor, OpId, PrintOptions, Result, Source, ValueId};
use mlirs_dialect_linalg::IteratorType::{Parallel, Reduction};
use mlirs_dialect_linalg::{
    Conv1DOp, ElementwiseKind, ElementwiseOp, GenericOp, LinalgEditor, MatmulOp, ReduceOp, StructuredOp, TransposeOp,
};
use mlirs_dialect_std::arith::AddFOp;
use mlirs_tests::{Case, parse, print};

const FUNCTION: &str =
    "func.func @f(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %c: tensor<2x2xf32>, %v: tensor<2xf32>) {
  return
}";

fn read(text: &str) -> Module {
    parse(&Source::new("file", text.as_bytes())).unwrap()
}

/// `FUNCTION` after `build`, which gets its arguments.
fn built(build: impl FnOnce(&mut Editor<'_>, &[ValueId]) -> Result<OpId>) -> (Module, Result<OpId>) {
    let mut module = read(FUNCTION);
    let body = module.root().symbol("f").unwrap().region_at(0);
    let (arguments, end) = (body.arguments().ids(), body.ops().next().unwrap().id());
    let outcome = build(module.edit().at(InsertionPoint::Before(end)), &arguments);
    module.verify().unwrap();
    (module, outcome)
}

#[test]
fn every_structured_op_has_its_loops_maps_and_body() {
    let mut report = String::new();
    for case in Case::all_in("ops/linalg") {
        for op in parse(&case.source()).unwrap().walk().filter_map(StructuredOp::of) {
            let loops: String =
                op.iterator_types().iter().map(|&each| if each == Parallel { "p" } else { "r" }).collect();
            let subscripts = |map: &AffineMap| map.to_string().split_once("-> ").unwrap().1.to_owned();
            let maps: Vec<_> = op.indexing_maps().iter().map(subscripts).collect();
            let body: Vec<_> = op.body().ops().map(Operation::name).collect();
            assert_eq!(op.loop_bounds().unwrap().len(), loops.len());
            assert_eq!(op.inputs().len() + op.outputs().len(), maps.len());
            report += &format!("{} {loops} {} {}\n", op.name(), maps.join(" "), body.join(" "));
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn a_loop_is_bounded_by_the_first_dimension_that_it_alone_indexes() {
    let module = read(
        "func.func @f(%in: memref<?xf32>, %filter: memref<?xf32>, %out: memref<?xf32>) {
          linalg.conv_1d ins(%in, %filter : memref<?xf32>, memref<?xf32>) outs(%out : memref<?xf32>)
          linalg.copy ins(%in : memref<?xf32>) outs(%out : memref<?xf32>)
          return
        }",
    );
    let ops: Vec<_> = module.walk().filter_map(StructuredOp::of).collect();
    assert_eq!(ops[0].loop_bounds().unwrap(), [(ops[0].operand(2), 0), (ops[0].operand(1), 0)]);
    let effects = |op: StructuredOp<'_>| {
        let all = op.as_op().memory_effects().unwrap();
        Vec::from_iter(all.iter().map(|effect| (effect.kind, effect.value.unwrap().position())))
    };
    assert_eq!(effects(ops[0]), [(Read, 0), (Read, 1), (Read, 2), (Write, 2)]);
    assert_eq!(effects(ops[1]), [(Read, 0), (Write, 2)]);
}

#[test]
fn builders_add_results_and_bodies() {
    let add = |editor: &mut Editor<'_>, elements: &[ValueId]| {
        Ok(vec![editor.build_value(AddFOp::build(elements[1], elements[0]))?])
    };
    let (module, outcome) = built(|editor, arguments| {
        let &[a, b, c, v] = arguments else { panic!() };
        editor.build_named(MatmulOp::build(&[a, b], &[c]))?;
        editor.build_named(TransposeOp::build(a, b).with_attribute("permutation", Attribute::i64_array(&[1, 0])))?;
        editor.build_named(ElementwiseOp::build(&[v], &[v]).with_attribute("kind", ElementwiseKind::Tanh))?;
        let rows = ReduceOp::build(&[a], &[v]).with_attribute("dimensions", Attribute::i64_array(&[1]));
        let rows = editor.build_with_body(rows, add)?;
        let maps = StructuredOp::of(editor.op(rows)?).unwrap().indexing_maps();
        editor.build_with_body(GenericOp::of(&[a], &[v], maps, &[Parallel, Reduction]), add)
    });
    outcome.unwrap();
    insta::assert_snapshot!(print(&module, &PrintOptions::default()));
}

#[test]
fn a_builder_that_fails_leaves_nothing() {
    let refusal = |build: fn(&[ValueId]) -> mlirs_core::OperationState| {
        let (module, outcome) = built(|editor, arguments| editor.build_named(build(arguments)));
        assert_eq!(module.to_string(), read(FUNCTION).to_string());
        outcome.unwrap_err().message().to_owned()
    };
    assert!(refusal(|all| MatmulOp::build(&[all[0], all[0]], &[all[2]])).contains("to be 3, but found 2"));
    assert_eq!(refusal(|all| Conv1DOp::build(&[all[3]], &[all[3]])), "'linalg.conv_1d' takes 3 operands, but has 2");
    assert_eq!(refusal(|all| GenericOp::build(&[], &[all[3]])), "'linalg.generic' implies no body");
}
