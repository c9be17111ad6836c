//! What the files under `cases/` cannot show of the `spirv` dialect.

use mlirs_core::Source;
use mlirs_tests::parse;

#[test]
fn a_recursive_struct_does_not_grow_each_time_it_is_read() {
    let branch = "!spirv.struct<B, (!spirv.ptr<!spirv.struct<A>, Uniform>, !spirv.ptr<!spirv.struct<B>, Uniform>)>";
    let declare = |index| format!("func.func private @f{index}(!spirv.struct<A, (!spirv.ptr<{branch}, Uniform>)>)\n");
    let text: String = (0..2000).map(declare).collect();
    assert_eq!(parse(&Source::new("repeated", text.as_bytes())).map(drop).map_err(|errors| errors.to_string()), Ok(()));
}
