//! The locations of ops that have none written after them.

use mlirs_core::prelude::*;
use mlirs_tests::context;

#[test]
fn an_op_takes_the_location_of_the_one_that_it_wraps() {
    let text = r#"func.func @f() { %one = spirv.Constant 1 : i32
        %a = spirv.SpecConstantOperation wraps "spirv.Not"(%one) : (i32) -> i32
        %b = spirv.SpecConstantOperation wraps "spirv.Not"(%one) : (i32) -> i32 loc(#inner) loc("outer")
        return }
        #inner = loc("inner")"#;
    let module = context().parse_str(text).unwrap();
    let locations = module.walk().skip(3).take(6).map(|op| format!("{} {}", op.name(), op.location()));
    insta::assert_snapshot!(locations.collect::<Vec<_>>().join("\n"), @r#"
    spirv.SpecConstantOperation loc("<string>":2:48)
    spirv.Not loc("<string>":2:48)
    spirv.mlir.yield loc("<string>":2:48)
    spirv.SpecConstantOperation loc("outer")
    spirv.Not loc("inner")
    spirv.mlir.yield loc("inner")
    "#);
}
