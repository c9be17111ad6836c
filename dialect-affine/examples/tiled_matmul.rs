//! Builds `C += A * B` as a tiled affine loop nest, verifies it, and prints it.
//!
//! Run it with `cargo run -p mlirs-dialect-affine --example tiled_matmul`.

use mlirs_dialect_affine::mlirs_core::{
    Attribute, Context, Editor, InsertionPoint, Module, Operation, Result, Type, ValueId,
};
use mlirs_dialect_affine::mlirs_dialect_std::{arith, func};
use mlirs_dialect_affine::{AffineEditor, AffineValueExpr, DIALECT};

const ROWS: i64 = 100;
const COLUMNS: i64 = 80;
const DEPTH: i64 = 48;
const TILE: i64 = 32;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut module = Module::new(&Context::new().with(&DIALECT));
    let editor = &mut module.edit();

    let matrices = [[ROWS, DEPTH], [DEPTH, COLUMNS], [ROWS, COLUMNS]].map(|shape| Type::memref(&shape, Type::f32()));
    let function = editor.build(
        func::FuncOp::build()
            .with_attribute("sym_name", Attribute::string("matmul"))
            .with_attribute("function_type", Type::function(&matrices, &[])),
    )?;
    let body = editor.add_block(editor.op(function)?.region_at(0).id(), &matrices)?;
    let arguments = editor.block(body)?.arguments().ids();
    let (a, b, c) = (arguments[0], arguments[1], arguments[2]);

    editor.at(InsertionPoint::End(body)).affine_for(0, ROWS, TILE, |editor, top| {
        editor.affine_for(0, COLUMNS, TILE, |editor, left| {
            within_tile(editor, top, ROWS, |editor, i| {
                within_tile(editor, left, COLUMNS, |editor, j| add_product(editor, [a, b, c], i, j))
            })
        })
    })?;
    editor.build(func::ReturnOp::build(&[]))?;

    module.verify()?;
    print!("{module}");
    Ok(())
}

/// Loops from `start` to the end of its tile, or to `size` if that comes first.
fn within_tile<'m>(
    editor: &mut Editor<'m>,
    start: ValueId,
    size: i64,
    body: impl FnOnce(&mut Editor<'m>, ValueId) -> Result<()>,
) -> Result<()> {
    editor.affine_for(start, [AffineValueExpr::dim(start) + TILE, size.into()], 1, body)
}

/// Adds row `i` of `a` times column `j` of `b` to `c[i, j]`.
fn add_product(editor: &mut Editor<'_>, [a, b, c]: [ValueId; 3], i: ValueId, j: ValueId) -> Result<()> {
    let before = editor.affine_load(c, [i, j])?;
    let after = editor.affine_for_carrying(0, DEPTH, 1, &[before], |editor, k, sums| {
        let (left, right) = (editor.affine_load(a, [i, k])?, editor.affine_load(b, [k, j])?);
        let product = editor.build_value(arith::MulFOp::build(left, right))?;
        Ok(vec![editor.build_value(arith::AddFOp::build(sums[0], product))?])
    })?;
    editor.affine_store(after[0], c, [i, j])
}
