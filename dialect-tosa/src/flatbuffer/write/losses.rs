//! What a file goes without, though it has no bearing on what the model computes.

use std::collections::BTreeSet;
use std::fmt::Display;

use hashbrown::HashSet;
use mlirs_core::base::{Name, Severity};
use mlirs_core::data::NamedAttribute;
use mlirs_core::{Attribute, Diagnostic, OpId, OpRef, Operation, Region};
use mlirs_dialect_std::func::FuncOp;

use super::entry::other_functions;
use super::interface::ENTRY_FUNCTION;
use crate::VariableOp;
use crate::attributes::joined;
use crate::flatbuffer::names::{FILE_VERSION, GRAPH_NAMES, INPUT_NAMES, TENSOR_NAME};
use crate::flatbuffer::schema::MAIN;

const KEPT: [&str; 5] = [TENSOR_NAME, GRAPH_NAMES, INPUT_NAMES, FILE_VERSION, ENTRY_FUNCTION];

#[derive(Default)]
pub(super) struct Losses {
    attributes: BTreeSet<Name>,
    used_variables: HashSet<OpId>,
}

impl Losses {
    pub(super) fn note_attributes(&mut self, op: OpRef<'_>) {
        let names = op.attributes().into_iter().map(NamedAttribute::name);
        self.attributes.extend(names.filter(|&name| !op.definition().is_inherent(name)));
    }

    pub(super) fn note_function(&mut self, function: FuncOp<'_>) {
        self.note_attributes(function.as_op());
        let dictionaries = [function.arg_attrs(), function.res_attrs()].into_iter().flatten().flatten();
        self.attributes.extend(dictionaries.filter_map(Attribute::as_dictionary).flatten().map(NamedAttribute::name));
    }

    pub(super) fn note_variable(&mut self, variable: VariableOp<'_>) {
        self.note_attributes(variable.as_op());
        self.used_variables.insert(variable.as_op().id());
    }

    /// A remark for each kind of loss, once all of `entry` has been written.
    pub(super) fn remarks(mut self, entry: FuncOp<'_>) -> Vec<Diagnostic> {
        let mut remarks = Vec::new();
        if entry.sym_name() != MAIN {
            remarks.push(format!("@{} is written as 'main', where a model starts", entry.sym_name().escape_ascii()));
        }
        let beside = entry.parent_region().into_iter().flat_map(Region::ops).filter(|op| !op.is::<FuncOp>());
        let unused = beside.filter(|op| !self.used_variables.contains(&op.id()));
        let unused = other_functions(entry).into_iter().map(Operation::as_op).chain(unused);
        let unused = listed(unused.map(|op| match op.symbol_name() {
            Some(name) => format!("@{}", name.escape_ascii()),
            None => format!("'{}'", op.name()),
        }));
        remarks.extend(unused.map(|unused| format!("the file leaves out what the model does not use: {unused}")));

        entry.ancestors().for_each(|module| self.note_attributes(module));
        let lost = listed(self.attributes.iter().filter(|&name| KEPT.iter().all(|kept| name != kept)));
        remarks.extend(lost.map(|lost| format!("a .tosa file has no place for these attributes: {lost}")));
        remarks.into_iter().map(|remark| entry.emit_error(remark).with_severity(Severity::Remark)).collect()
    }
}

/// The first few, if there are any.
fn listed(items: impl Iterator<Item: Display>) -> Option<String> {
    const MOST_LISTED: usize = 20;
    let items: Vec<_> = items.collect();
    let first = joined(items.iter().take(MOST_LISTED));
    match items.len() {
        0 => None,
        1..=MOST_LISTED => Some(first),
        count => Some(format!("{first} and {} more", count - MOST_LISTED)),
    }
}
