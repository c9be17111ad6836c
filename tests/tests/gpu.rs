//! Building kernels, and the ops around them, through the library.

use mlirs_core::InsertionPoint::{Before, End};
use mlirs_core::prelude::*;
use mlirs_core::{Result, ValueId};
use mlirs_dialect_gpu::{
    AsyncTokenType, CreateCsrOp, Dimension, GPUFuncOp, GPUModuleOp, ReturnOp, ShuffleMode, ShuffleOp, ThreadIdOp,
    WaitOp,
};
use mlirs_dialect_std::vector;
use mlirs_tests::context;

#[test]
fn a_kernel_is_built_with_its_buffers() -> Result<()> {
    let mut module = context().parse_str("gpu.module @kernels {}").unwrap();
    let kernels = module.walk().find_map(OpRef::cast::<GPUModuleOp>).unwrap().body().entry_block().unwrap().id();
    let (mut editor, buffer) = (module.edit(), Type::memref(&[8], Type::i32()));
    let kernel = editor.at(End(kernels)).build(GPUFuncOp::kernel("swap", &[Type::i32()], 1))?;
    let entry = editor.add_block(editor.op(kernel)?.region_at(0).id(), &[Type::i32(), buffer, buffer])?;
    let n = editor.block(entry)?.arguments().at(0).id();
    editor.at(End(entry)).build(ThreadIdOp::build().with_attribute("dimension", Dimension::Y))?;
    editor.build(ShuffleOp::build(n, n, n).with_attribute("mode", ShuffleMode::Xor))?;
    editor.build(ReturnOp::build(&[]))?;
    module.verify().unwrap();
    insta::assert_snapshot!(module.to_string());
    Ok(())
}

#[test]
fn builders_know_their_result_types_and_add_a_token_only_if_asked() -> Result<()> {
    let arguments = "%n: index, %m: memref<?xf32>, %v: vector<2xf32>, %mask: vector<2xi1>";
    let mut module = context().parse_str(&format!("func.func @f({arguments}) {{ return }}")).unwrap();
    let end = module.walk().last().unwrap();
    let [n, m, v, mask]: [ValueId; 4] = end.parent_block().unwrap().arguments().ids().try_into().unwrap();
    let (end, mut editor) = (end.id(), module.edit());
    let token =
        editor.at(Before(end)).build_value(WaitOp::build(&[]).with_result_types([Type::new(AsyncTokenType)]))?;
    let states = [
        WaitOp::build(&[token]),
        CreateCsrOp::build(&[token], n, n, n, m, m, m),
        vector::OuterProductOp::build(v, v, None),
        vector::InterleaveOp::build(v, v),
        vector::DeinterleaveOp::build(v),
        vector::ToElementsOp::build(v),
        vector::ShuffleOp::build(v, v).with_attribute("mask", Attribute::i64_array(&[3, 0, 1])),
        vector::MaskedLoadOp::build(m, &[n], mask, v),
    ];
    states.into_iter().try_for_each(|state| editor.build(state).map(drop))?;
    module.verify().unwrap();
    insta::assert_snapshot!(module.to_string());
    Ok(())
}
