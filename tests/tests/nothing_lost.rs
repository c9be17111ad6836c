//! A custom form shows all that its op holds, or the op is printed in generic form.

use mlirs_core::{Attribute, Module, OpId, OpRef, Operation, PrintOptions, Source};
use mlirs_tests::{Case, parse, print};

const TAG: &str = "test.tag";

fn tagged(module: &Module) -> Vec<(&'static str, Option<i64>)> {
    module.walk().map(|op| (op.name(), op.attribute(TAG).and_then(Attribute::as_i64))).collect()
}

#[test]
fn an_attribute_on_any_op_survives_printing() {
    let mut losses = Vec::new();
    for case in Case::all_in("ops") {
        let mut module = parse(&case.source()).unwrap();
        let ops: Vec<OpId> = module.walk().map(OpRef::id).collect();
        let mut editor = module.edit();
        for (number, op) in (0..).zip(ops) {
            editor.set_attribute(op, TAG, Attribute::i64(number)).unwrap();
        }
        module.verify().unwrap_or_else(|errors| panic!("{}: {errors}", case.name));
        let text = print(&module, &PrintOptions::default());
        match parse(&Source::new(&case.name, text.as_bytes())) {
            Ok(again) => {
                let pairs = tagged(&module).into_iter().zip(tagged(&again));
                losses.extend(pairs.filter(|(before, after)| before != after).map(|((name, _), _)| name.to_owned()));
            }
            Err(errors) => losses.push(errors.to_string()),
        }
    }
    losses.sort();
    losses.dedup();
    assert_eq!(losses, [""; 0]);
}
