//! Rewrites each `spirv.FMul` whose only user is a `spirv.FAdd` into one `spirv.GL.Fma`, and makes a binary of that.
//!
//! Run it with `cargo run -p mlirs-dialect-spirv --example fuse_multiply_add`.

use mlirs_dialect_spirv::mlirs_core::OpId;
use mlirs_dialect_spirv::mlirs_core::prelude::*;
use mlirs_dialect_spirv::{CooperativeMatrixType, DIALECT, FAddOp, FMulOp, GLFmaOp, ModuleOp, binary};

const SHADER: &str = r#"
spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader, Linkage], []> {
  spirv.func @polynomial(%x: f32, %a: f32, %b: f32, %c: f32) -> f32 "None" {
    %0 = spirv.FMul %a, %x : f32
    %1 = spirv.FAdd %0, %b : f32
    %2 = spirv.FMul %1, %x : f32
    %3 = spirv.FAdd %c, %2 : f32
    spirv.ReturnValue %3 : f32
  }
  spirv.func @precise(%x: f32, %a: f32, %b: f32) -> f32 "None" {
    %0 = spirv.FMul %a, %x {no_contraction} : f32
    %1 = spirv.FAdd %0, %b {no_contraction} : f32
    spirv.ReturnValue %1 : f32
  }
}"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut module = Context::new().with(&DIALECT).parse_str(SHADER)?;
    // A view borrows the module, so what is to be edited is remembered by id.
    let sums: Vec<OpId> = module.walk().filter(|op| op.is::<FAddOp>()).map(|op| op.id()).collect();
    let mut editor = module.edit();
    for sum in sums {
        let Some((product, addend)) = fusable(editor.op(sum)?.try_cast()?) else { continue };
        let fma = GLFmaOp::build(product.operand1().id(), product.operand2().id(), addend.id());
        let product = product.as_op().id();
        let fused = editor.at(InsertionPoint::Before(sum)).locate_like(sum)?.build_value(fma)?;
        editor.replace_op(sum, &[fused])?;
        editor.erase(product)?;
    }
    module.verify()?;
    println!("{}", module.root());

    let shader = module.walk().find_map(|op| op.cast::<ModuleOp>()).ok_or("there is no spirv.module")?;
    println!("// The binary has {} words.", binary::serialize(shader)?.len());
    Ok(())
}

/// The product in `sum`, and what is added to it.
fn fusable<'m>(sum: FAddOp<'m>) -> Option<(FMulOp<'m>, Value<'m>)> {
    // Fusing rounds once instead of twice, which GLSL's `precise` forbids.
    let may_fuse = |op: OpRef<'_>| op.attribute("no_contraction").is_none();
    if !may_fuse(sum.as_op()) || sum.result().ty().is::<CooperativeMatrixType>() {
        return None;
    }
    [(sum.operand1(), sum.operand2()), (sum.operand2(), sum.operand1())].into_iter().find_map(|(term, addend)| {
        let product = term.defining_op().filter(|&op| may_fuse(op) && term.uses().count() == 1)?;
        Some((product.cast()?, addend))
    })
}
