//! What the files under `cases/` cannot show of the `spirv` dialect.

use mlirs_core::{Attribute, Operation, PrintOptions, Source, Type};
use mlirs_dialect_spirv::{ArrayType, PointerType, StructType};
use mlirs_tests::{Case, context, parse, print};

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

#[test]
fn a_recursive_struct_is_one_type_however_it_is_reached() {
    let pointer = |pointee: &str| format!("!spirv.ptr<{pointee}, Uniform>");
    let named = |name: &str, member: &str| format!("!spirv.struct<{name}, (!spirv.array<2 x {}>)>", pointer(member));
    let even = named("Even", &named("Odd", "!spirv.struct<Even>"));
    let odd = named("Odd", &named("Even", "!spirv.struct<Odd>"));
    let types_in = |text: &str| -> Vec<Type> {
        let module = context().parse_str(&format!("func.func private @f({text})")).unwrap();
        let ty = module.walk().find_map(|op| op.attribute("function_type")?.as_type()).unwrap();
        ty.as_function().unwrap().inputs().to_vec()
    };
    let next = |ty: Type| {
        let array = ty.downcast::<StructType>().unwrap().members()[0].ty();
        array.downcast::<ArrayType>().unwrap().element().downcast::<PointerType>().unwrap().pointee()
    };
    let both = types_in(&format!("{even}, {odd}"));
    assert_eq!([next(both[0]), next(both[1])], [both[1], both[0]]);
    assert_eq!([both[0].to_string(), both[1].to_string()], [even.clone(), odd]);
    assert_eq!(types_in(&even), both[..1]);
    // Another file may give the name another body.
    let alone = types_in(&named("Even", "!spirv.struct<Even>"))[0];
    assert_eq!(next(alone), alone);
    assert_eq!(next(both[0]), both[1]);
}
