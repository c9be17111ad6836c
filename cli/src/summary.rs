//! `--summary`: what the dialects have to say about a module, for people or as JSON.

use std::io::{self, Write};

use mlirs_core::Module;
use mlirs_core::overview::{Fact, Record};
use serde_json::Value;

pub(crate) fn write(module: &Module, format: &str, sink: &mut dyn Write) -> io::Result<()> {
    let summary = module.summary();
    let text = if format == "json" { format!("{}\n", to_json(&summary)) } else { summary.to_string() };
    sink.write_all(text.as_bytes())
}

pub(crate) fn to_json(record: &Record) -> Value {
    record.iter().map(|(name, fact)| (name, fact_to_json(fact))).collect()
}

fn fact_to_json(fact: &Fact) -> Value {
    match fact {
        Fact::Flag(is_so) => (*is_so).into(),
        Fact::Number(number) | Fact::Bytes(number) => (*number).into(),
        Fact::Text(text) => text.as_str().into(),
        Fact::List(items) => items.iter().map(fact_to_json).collect(),
        Fact::Record(record) => to_json(record),
        _ => Value::Null,
    }
}
