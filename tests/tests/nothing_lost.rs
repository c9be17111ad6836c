//! Printing keeps all that an op holds: in its custom form, in generic form, and in text that no dialect reads.

use mlirs_core::{Attribute, Limits, Module, OpId, OpRef, Operation, ParseOptions, PrintOptions, Source};
use mlirs_tests::{Case, context, parse, print};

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

#[test]
fn the_aliases_that_unregistered_text_copies_are_limited_in_sum() {
    let mut limits = Limits::default();
    limits.expanded_size = 0;
    let options = ParseOptions::default().allow_unregistered_dialects(true).limits(limits);
    let read = |uses: usize| {
        let ops = (0..uses).map(|number| format!("\"a.b\"() {{c = #d.e<{number}, #long>}} : () -> ()\n"));
        let text = format!("#long = \"{}\"\n{}", "x".repeat(10_000), ops.collect::<String>());
        context().parse(&Source::new("copies", text.as_bytes()), &options).map(drop)
    };
    read(10).unwrap();
    assert!(read(30).unwrap_err().to_string().contains("past the expanded size limit"));
}
