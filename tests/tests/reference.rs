//! The pages under `docs/ops/`, which are made from the op declarations.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use mlirs_core::Dialect;
use mlirs_core::definition::{Arity, Group, OpDefinition, Presence};
use mlirs_tests::context;

const UPDATE: &str = "INSTA_UPDATE=always cargo test -p mlirs-tests --test reference";

#[test]
fn the_op_reference_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/ops");
    let mut dialects: Vec<_> = context().dialects().collect();
    dialects.sort_by_key(|dialect| dialect.name());
    let pages = dialects.iter().map(|dialect| (dialect.name(), page(dialect)));
    for (name, text) in pages.chain([("README", index(&dialects))]) {
        let path = folder.join(format!("{name}.md"));
        if env::var_os("INSTA_UPDATE").is_some_and(|mode| mode == "always") {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).is_ok_and(|old| old == text), "{name}.md is out of date; run {UPDATE}");
    }
}

#[test]
fn every_op_is_described() {
    let ops: Vec<_> = context().dialects().flat_map(Dialect::op_definitions).collect();
    assert_eq!(ops.iter().find(|op| op.description().is_empty()), None);
}

fn index(dialects: &[&Dialect]) -> String {
    let mut text = format!(
        "# Op reference

These pages are made from the op declarations by `{UPDATE}`.
Ops that have the same form and parts share a section. In a form, square brackets mark what is optional, and a quoted
`'['` stands for itself.

| Dialect | Ops |
|---|---|
"
    );
    for dialect in dialects {
        writeln!(text, "| [{0}]({0}.md) | {1} |", dialect.name(), dialect.op_definitions().count()).unwrap();
    }
    text
}

fn page(dialect: &Dialect) -> String {
    let mut sections: Vec<(Vec<&OpDefinition>, String)> = Vec::new();
    for op in dialect.op_definitions() {
        let parts = form_and_parts(op);
        match sections.last_mut().filter(|(_, shared)| *shared == parts) {
            Some((ops, _)) => ops.push(op),
            None => sections.push((vec![op], parts)),
        }
    }
    let mut text = format!("# The `{}` ops\n\n[How to read this page](README.md)\n", dialect.name());
    for (ops, parts) in sections {
        writeln!(text, "\n## {}{}\n", ops[0].name(), if ops.len() > 1 { " and its family" } else { "" }).unwrap();
        for op in &ops {
            let label = if ops.len() > 1 { format!("- `{}`: ", op.name()) } else { String::new() };
            writeln!(text, "{label}{}", without_links(op.description())).unwrap();
        }
        text += &parts;
    }
    text
}

fn form_and_parts(op: &OpDefinition) -> String {
    let form = op.custom_form().map_or("generic only".to_owned(), |form| format!("`{}`", format!("OP {form}").trim()));
    let mut rows = String::new();
    let mut row = |kind: &str, name: &str, what: &str| {
        writeln!(rows, "| `{name}` | {kind} | {} |", what.replace('|', "\\|").replace('<', "\\<")).unwrap();
    };
    for (noun, groups) in [("operand", op.operands()), ("result", op.results())] {
        groups.iter().for_each(|group| row(&kind(noun, group), group.name(), group.constraint().description()));
    }
    for attribute in op.attributes() {
        let kind = match (attribute.presence(), op.default_value(attribute.name())) {
            (_, Some(default)) => format!("attribute, by default `{}`", default.to_string().replace('|', "\\|")),
            (Presence::Required, _) => "attribute".to_owned(),
            _ => "optional attribute".to_owned(),
        };
        row(&kind, attribute.name(), attribute.description());
    }
    op.regions().iter().for_each(|group| row(&kind("region", group), group.name(), ""));
    op.successors().iter().for_each(|group| row(&kind("successor", group), group.name(), ""));
    let header = if rows.is_empty() { "" } else { "\n| Part | Kind | Must be |\n|---|---|---|\n" };
    format!("\nForm: {form}\n{header}{rows}")
}

fn kind<C>(noun: &str, group: &Group<C>) -> String {
    match group.arity() {
        Arity::One => noun.to_owned(),
        Arity::Optional => format!("optional {noun}"),
        _ => format!("{noun}s"),
    }
}

/// A doc comment's links to Rust items lead nowhere in these pages.
fn without_links(description: &str) -> String {
    description.replace("[`", "`").replace("`]", "`")
}
