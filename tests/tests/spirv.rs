//! What the files under `cases/` cannot show of the `spirv` dialect.

use mlirs_core::{Attribute, Operation, PrintOptions, Source};
use mlirs_tests::{Case, parse, print};

#[test]
fn a_recursive_struct_does_not_grow_each_time_it_is_read() {
    let branch = "!spirv.struct<B, (!spirv.ptr<!spirv.struct<A>, Uniform>, !spirv.ptr<!spirv.struct<B>, Uniform>)>";
    let declare = |index| format!("func.func private @f{index}(!spirv.struct<A, (!spirv.ptr<{branch}, Uniform>)>)\n");
    let text: String = (0..2000).map(declare).collect();
    assert_eq!(parse(&Source::new("repeated", text.as_bytes())).map(drop).map_err(|errors| errors.to_string()), Ok(()));
}

#[test]
fn every_op_is_printed_with_an_attribute_that_it_does_not_declare() {
    for case in Case::all_in("ops/spirv") {
        let mut module = parse(&case.source()).unwrap();
        let ops: Vec<_> = module.walk().map(|op| op.id()).collect();
        let mut editor = module.edit();
        ops.into_iter().for_each(|op| editor.set_attribute(op, "note.kept", Attribute::unit()).unwrap());
        module.verify().unwrap();
        let again = parse(&Source::new("again", print(&module, &PrintOptions::default()).as_bytes())).unwrap();
        let lost: Vec<_> = again.walk().filter(|op| op.attribute("note.kept").is_none()).map(Operation::name).collect();
        assert_eq!(lost, [""; 0], "{}", case.name);
    }
}
