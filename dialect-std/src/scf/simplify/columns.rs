//! Rules for the values that pass into, around and out of an op's regions, which are the same for every such op.

use hashbrown::{HashMap, HashSet};
use mlirs_core::rewrite::{Rewrite, when};
use mlirs_core::{BlockRef, OpRef, Operation, Region, Value};

use super::{exit_of, rebuilt, replace_all};
use crate::scf::{ForOp, WhileOp, YieldOp};

/// Arguments and results that all get the same operands, and so come and go together.
struct Column<'m> {
    inputs: Vec<Value<'m>>,
    /// Each is an op and a position among its operands.
    sources: Vec<(OpRef<'m>, usize)>,
}

impl<'m> Column<'m> {
    fn values(&self) -> impl Iterator<Item = Value<'m>> {
        self.sources.iter().map(|&(op, position)| op.operand(position))
    }
}

fn columns(op: OpRef<'_>) -> Option<Vec<Column<'_>>> {
    let results = op.results().iter().enumerate();
    if let Some(counted) = op.cast::<ForOp>() {
        let exit = exit_of(counted.body())?;
        let column = |(at, result)| Column {
            inputs: vec![counted.iter_args().at(at), result],
            sources: vec![(op, 3 + at), (exit, at)],
        };
        return Some(results.map(column).collect());
    }
    if let Some(repeated) = op.cast::<WhileOp>() {
        let (test, exit) = (exit_of(repeated.before())?, exit_of(repeated.after())?);
        let carried = repeated.before().arguments().iter().enumerate();
        let carried =
            carried.map(|(at, argument)| Column { inputs: vec![argument], sources: vec![(op, at), (exit, at)] });
        let passed = |(at, result)| Column {
            inputs: vec![repeated.after().arguments().at(at), result],
            sources: vec![(test, 1 + at)],
        };
        return Some(carried.chain(results.map(passed)).collect());
    }
    when(!op.results().is_empty())?;
    let exits = op.regions().flat_map(Region::blocks).filter_map(BlockRef::last_op).filter(|exit| exit.is::<YieldOp>());
    let exits: Vec<_> = exits.collect();
    Some(
        results
            .map(|(at, result)| Column {
                inputs: vec![result],
                sources: exits.iter().map(|&exit| (exit, at)).collect(),
            })
            .collect(),
    )
}

/// For each column, the one value that can reach it, if there is just one.
fn only_sources<'m>(columns: &[Column<'m>]) -> Vec<Option<Value<'m>>> {
    let inputs =
        columns.iter().enumerate().flat_map(|(at, column)| column.inputs.iter().map(move |&input| (input, at)));
    let (column_of, mut fed, mut pending) =
        (HashMap::<_, _>::from_iter(inputs), vec![Vec::new(); columns.len()], Vec::new());
    for (at, column) in columns.iter().enumerate() {
        for value in column.values() {
            match column_of.get(&value) {
                Some(&source) => fed[source].push(at),
                None => pending.push((at, value)),
            }
        }
    }
    // Two values are as bad as more, so each column passes on at most two.
    let mut found = vec![Vec::new(); columns.len()];
    while let Some((at, value)) = pending.pop() {
        if found[at].len() < 2 && !found[at].contains(&value) {
            found[at].push(value);
            pending.extend(fed[at].iter().map(|&next| (next, value)));
        }
    }
    found.into_iter().map(|values| values.first().copied().filter(|_| values.len() == 1)).collect()
}

/// An input that can only ever be one value from outside is that value.
pub(super) fn forward_only_source(op: OpRef<'_>) -> Option<Rewrite> {
    let (columns, mut old, mut new) = (columns(op)?, Vec::new(), Vec::new());
    let is_outer = |value: &Value<'_>| value.parent_region().is_some_and(|home| home.parent_op() != op);
    for (column, source) in columns.iter().zip(only_sources(&columns)) {
        if let Some(source) = source.filter(is_outer) {
            old.extend(column.inputs.iter().filter(|input| input.is_used()).map(|input| input.id()));
            new.resize(old.len(), source.id());
        }
    }
    when(!old.is_empty())?;
    Rewrite::by(move |editor, _| replace_all(editor, &old, &new))
}

pub(super) fn merge_equal(op: OpRef<'_>) -> Option<Rewrite> {
    let (columns, mut first_with, mut old, mut new) = (columns(op)?, HashMap::new(), Vec::new(), Vec::new());
    for column in &columns {
        let first = *first_with.entry((column.inputs.len(), Vec::from_iter(column.values()))).or_insert(column);
        for (own, first) in column.inputs.iter().zip(&first.inputs).filter(|(own, first)| own != first && own.is_used())
        {
            when(own.ty() == first.ty())?;
            old.push(own.id());
            new.push(first.id());
        }
    }
    when(!old.is_empty())?;
    Rewrite::by(move |editor, _| replace_all(editor, &old, &new))
}

pub(super) fn drop_unused(op: OpRef<'_>) -> Option<Rewrite> {
    let mut unused = columns(op)?;
    unused.retain(|column| !column.inputs.iter().any(|input| input.is_used()));
    when(!unused.is_empty())?;
    let inputs: HashSet<_> = unused.iter().flat_map(|column| column.inputs.iter().copied()).collect();
    let sources: HashSet<_> = unused.iter().flat_map(|column| column.sources.iter().copied()).collect();
    let kept = |user: OpRef<'_>, from: usize| {
        let operands = user.operands().iter().enumerate().skip(from);
        Vec::from_iter(operands.filter(|&(at, _)| !sources.contains(&(user, at))).map(|(_, value)| value.id()))
    };
    let exits = unused.iter().flat_map(|column| &column.sources).map(|it| it.0).filter(|&user| user != op);
    let mut seen = HashSet::new();
    let exits: Vec<_> = exits.filter(|&exit| seen.insert(exit)).map(|exit| (exit.id(), kept(exit, 0))).collect();
    let arguments: Vec<_> = inputs.iter().filter(|input| input.is_argument()).map(|input| input.id()).collect();
    let results = op.results().iter().filter(|result| !inputs.contains(result));
    let mut new = rebuilt(op).with_types(results.clone().map(Value::ty));
    if op.is::<ForOp>() {
        new = new.group(3, kept(op, 3));
    } else if op.is::<WhileOp>() {
        new = new.group(0, kept(op, 0));
    }
    let results: Vec<_> = results.map(Value::id).collect();
    Rewrite::by(move |editor, op| {
        exits.iter().try_for_each(|(exit, operands)| editor.set_operands(*exit, operands))?;
        editor.erase_arguments(&arguments)?;
        let new = editor.make_all(new)?;
        replace_all(editor, &results, &new)?;
        editor.erase(op)
    })
}
