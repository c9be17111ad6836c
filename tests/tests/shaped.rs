//! What the ops on memrefs, tensors and vectors fold to, infer and promise.

use mlirs_core::InsertionPoint::Before;
use mlirs_core::prelude::*;
use mlirs_core::rewrite::{Folded, Folding};
use mlirs_core::{OperationState, ValueId};
use mlirs_dialect_std::{memref, tensor, vector};
use mlirs_tests::context;

fn function(arguments: &str, body: &str) -> Module {
    let constants = "%c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %c2 = arith.constant 2 : index";
    context().parse_str(&format!("func.func @f({arguments}) {{\n{constants}\n{body}\nreturn\n}}")).unwrap()
}

fn return_of(module: &Module) -> OpRef<'_> {
    module.walk().last().unwrap()
}

#[test]
fn sizes_and_ranks_fold_where_they_are_known() {
    let arguments = "%t: tensor<4x?xf32>, %m: memref<*xf32>, %a: index, %b: index";
    let fold = |body: &str| {
        let module = function(arguments, body);
        let Folding::Results(results) = return_of(&module).previous_op().unwrap().fold()? else { panic!("{body}") };
        match results.as_slice() {
            [Folded::Constant(constant)] => Some(constant.to_string()),
            [Folded::Value(value)] => Some(format!("argument {}", module.value(*value).unwrap().position())),
            other => panic!("{other:?}"),
        }
    };
    for (body, folded) in [
        ("tensor.dim %t, %c0 : tensor<4x?xf32>", Some("4 : index")),
        ("tensor.dim %t, %c1 : tensor<4x?xf32>", None),
        ("tensor.dim %t, %c2 : tensor<4x?xf32>", None),
        ("tensor.rank %t : tensor<4x?xf32>", Some("2 : index")),
        ("memref.rank %m : memref<*xf32>", None),
        ("tensor.cast %t : tensor<4x?xf32> to tensor<4x?xf32>", Some("argument 0")),
        ("tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>", None),
        ("%0 = memref.alloc(%a, %b) : memref<?x3x?xi8>  memref.dim %0, %c2 : memref<?x3x?xi8>", Some("argument 3")),
        (
            "%0 = tensor.extract_slice %t[0, 0] [2, %a] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
             tensor.dim %0, %c1 : tensor<2x?xf32>",
            Some("argument 2"),
        ),
    ] {
        assert_eq!(fold(body).as_deref(), folded, "{body}");
    }
}

#[test]
fn an_op_is_pure_only_if_it_cannot_fail_or_run_forever() {
    for (body, is_pure) in [
        ("tensor.dim %t, %c0 : tensor<?xf32>", true),
        ("tensor.dim %t, %c1 : tensor<?xf32>", false),
        ("scf.for %i = %c0 to %c2 step %c1 {}", true),
        ("scf.for %i = %c0 to %c2 step %c2 {}", false),
        ("scf.for %i = %c0 to %c2 step %c1 { vector.print }", false),
    ] {
        let module = function("%t: tensor<?xf32>", body);
        let last = module.walk().find(|op| op.name() == "func.return").and_then(Operation::previous_op);
        assert_eq!(last.unwrap().is_pure(), is_pure, "{body}");
    }
}

#[test]
fn builders_infer_the_types_of_views_and_parts() {
    let mut module = function("%m: memref<4x6xf32, 1>, %t: tensor<4x6xf32>, %v: vector<2x[4]xi8>", "");
    let (end, arguments) = (return_of(&module).id(), return_of(&module).parent_block().unwrap().arguments().ids());
    let [m, t, v]: [ValueId; 3] = arguments.try_into().unwrap();
    let sliced = |state: OperationState, sizes: &[i64]| {
        state
            .with_attribute("static_offsets", Attribute::i64_array(&[1, 2]))
            .with_attribute("static_sizes", Attribute::i64_array(sizes))
            .with_attribute("static_strides", Attribute::i64_array(&[1, 2]))
    };
    let grouped = |state: OperationState, axes: [i64; 2]| {
        state.with_attribute("reassociation", Attribute::array(vec![Attribute::array(axes.map(Attribute::i64).into())]))
    };
    let mut built_type = |state: OperationState| {
        let value = module.edit().at(Before(end)).build_value(state).ok()?;
        Some(module.value(value).unwrap().ty().to_string())
    };
    for (state, ty) in [
        (
            sliced(memref::SubViewOp::build(m, &[], &[], &[]), &[3, 2]),
            Some("memref<3x2xf32, strided<[6, 2], offset: 8>, 1>"),
        ),
        (sliced(memref::SubViewOp::build(m, &[], &[], &[]), &[3]), None),
        (sliced(tensor::ExtractSliceOp::build(t, &[], &[], &[]), &[3, 2]), Some("tensor<3x2xf32>")),
        (sliced(tensor::ExtractSliceOp::build(t, &[], &[], &[]), &[-3, 2]), None),
        (grouped(memref::CollapseShapeOp::build(m), [0, 1]), Some("memref<24xf32, 1>")),
        (grouped(tensor::CollapseShapeOp::build(t), [0, 1]), Some("tensor<24xf32>")),
        (grouped(tensor::CollapseShapeOp::build(t), [0, 2]), None),
        (
            vector::ExtractOp::build(v, &[]).with_attribute("static_position", Attribute::i64_array(&[1])),
            Some("vector<[4]xi8>"),
        ),
    ] {
        assert_eq!(built_type(state).as_deref(), ty);
    }
}
