//! What is shown for the op or the name under the pointer.

use std::collections::HashMap;

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};
use mlirs_core::definition::OpDefinition;
use mlirs_core::interfaces::function;
use mlirs_core::{DYNAMIC, OpRef, Operation, Region, Traits, Type, Value, ValueId, ValueShapeRange};

use crate::findings::shortened;
use crate::names::{Meaning, Name};
use crate::reading::{Reading, is_unreadable};
use crate::text::Text;
use crate::tokens::{line_end, token_at, tokens};

const LONGEST_LINE: usize = 500;
const MOST_LINES: usize = 40;

pub(crate) fn at(reading: &Reading, text: &Text, offset: usize) -> Option<Hover> {
    let token = token_at(text.as_str(), offset)?;
    let op = reading.part_at(offset)?.op_at(token.start);
    let value = if op.name_range() == Some(token.range()) && !is_unreadable(op) {
        of_op(op)
    } else if let Some(name) = Name::at(reading, text.as_str(), offset) {
        of_name(&name)
    } else {
        // An op with a syntax error is known only by its spelling, and that is when its form is needed most.
        of_definition(op.module().context().op(token.text.trim_matches('"'))?)
    };
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(text.range(&token.range())) })
}

fn of_definition(definition: &OpDefinition) -> String {
    let form = format!("{} {}", definition.name(), definition.custom_form().unwrap_or_default());
    format!("{}\n\n{}", code([form.trim_end().to_owned()]), description(definition.description()))
}

fn of_op(op: OpRef<'_>) -> String {
    let mut paragraphs = vec![of_definition(op.definition())];
    if !op.operands().is_empty() || !op.results().is_empty() {
        let operands = op.operands().iter().map(|operand| format!("operand: {}", operand.ty()));
        let inferred = inferred_types(op);
        let results = op.results().iter().map(|result| format!("result: {}", typed(result, &inferred)));
        paragraphs.push(code(operands.chain(results)));
    }
    paragraphs.join("\n\n")
}

fn of_name(name: &Name<'_>) -> String {
    match &name.meaning {
        Meaning::Values(values) => of_values(name, values),
        Meaning::Symbol(symbol) => {
            let ty = function::ty(*symbol).map(|ty| Type::function(ty.inputs(), ty.results()));
            let ty = ty.or_else(|| symbol.attribute("type")?.as_type()).map(|ty| format!(" : {ty}"));
            code([format!("{} {}{}", symbol.name(), name.token.text, ty.unwrap_or_default())])
        }
        Meaning::Block(_) | Meaning::Alias => {
            let line = &name.text[name.definition.start..line_end(name.text, name.definition.start)];
            code([line.to_owned()])
        }
    }
}

fn of_values(name: &Name<'_>, values: &[Value<'_>]) -> String {
    let inferred = values[0].defining_op().map(inferred_types).unwrap_or_default();
    let after = tokens(name.text, name.token.range().end..name.text.len()).next();
    let chosen = after.and_then(|token| token.text.strip_prefix('#')?.parse::<usize>().ok());
    let shown = values.iter().enumerate().filter(|&(number, _)| chosen.is_none_or(|chosen| chosen == number));
    let mut lines = Vec::from_iter(shown.map(|(number, &value)| {
        let suffix = if values.len() > 1 { format!("#{number}") } else { String::new() };
        format!("{}{suffix}: {}", name.token.text, typed(value, &inferred))
    }));
    lines.push(match (values[0].defining_op(), values[0].parent_region()) {
        (Some(op), _) => format!("// a result of {}", op.name()),
        (None, Some(region)) => {
            format!("// argument {} of a block in {}", values[0].position(), region.parent_op().name())
        }
        (None, None) => String::new(),
    });
    code(lines)
}

fn typed(value: Value<'_>, inferred: &HashMap<ValueId, Type>) -> String {
    match inferred.get(&value.id()) {
        Some(better) => format!("{}, inferred as {better}", value.ty()),
        None => value.ty().to_string(),
    }
}

/// The types that say more than those written, for the results in the function of `last` up to its own.
fn inferred_types(last: OpRef<'_>) -> HashMap<ValueId, Type> {
    let mut inferred = HashMap::new();
    let is_open = |op: OpRef<'_>| op.results().types().any(|ty| ty.is_tensor() && !ty.has_static_shape());
    if !is_open(last) {
        return inferred;
    }
    let function = last.ancestors().find(|op| op.has(Traits::ISOLATED_FROM_ABOVE)).unwrap_or(last);
    for op in function.walk().take_while(|&op| op != last).chain([last]).filter(|&op| is_open(op)) {
        let known = |value: Value<'_>| inferred.get(&value.id()).copied().unwrap_or(value.ty());
        let types: Vec<Type> = op.operands().iter().map(known).collect();
        let (context, operands) = (op.module().context(), ValueShapeRange::from(op.operands()).with_types(&types));
        let shapes =
            op.definition().infer_return_type_components(context, None, operands, op.attributes(), op.regions());
        for (result, components) in op.results().iter().zip(shapes.unwrap_or_default()) {
            inferred
                .extend(components.shape().and_then(|shape| refined(result.ty(), shape)).map(|ty| (result.id(), ty)));
        }
    }
    inferred
}

/// `ty` with the sizes that it leaves open, if `shape` has any.
fn refined(ty: Type, shape: &[i64]) -> Option<Type> {
    let written = ty.as_tensor()?.shape().unwrap_or(shape);
    let merge = |(&written, &found): (&i64, &i64)| if written == DYNAMIC { found } else { written };
    let merged: Vec<i64> = written.iter().zip(shape).map(merge).collect();
    (written.len() == shape.len() && ty.shape() != Some(&merged)).then(|| ty.with_shape(Some(&merged)))
}

/// A doc comment's links to Rust items lead nowhere in an editor.
pub(crate) fn description(text: &str) -> String {
    text.replace("[`", "`").replace("`]", "`")
}

/// A block of code. No text from the file can end it, since its fence is longer than any in that text.
fn code(lines: impl IntoIterator<Item = String>) -> String {
    let mut lines = lines.into_iter();
    let mut shown: Vec<String> = lines.by_ref().take(MOST_LINES).map(|line| shortened(&line, LONGEST_LINE)).collect();
    shown.extend(lines.next().map(|_| "...".to_owned()));
    let text = shown.join("\n");
    let longest_run = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}mlir\n{text}\n{fence}")
}
