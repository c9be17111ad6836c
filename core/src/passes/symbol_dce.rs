//! `--symbol-dce`: erases the symbols that nothing can reach.

use hashbrown::{HashMap, HashSet};

use crate::base::{Diagnostic, Result};
use crate::definition::{Pass, PassDefinition, Traits};
use crate::ensure;
use crate::ir::references::References;
use crate::ir::{Module, OpId, OpRef, Operation, Region, Visibility};

pub(crate) static SYMBOL_DCE: PassDefinition =
    PassDefinition::new("symbol-dce", "Erase the symbols that nothing can refer to", |_| Ok(Box::new(SymbolDce)))
        .titled("SymbolDCE");

struct SymbolDce;

impl Pass for SymbolDce {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let dead = dead_symbols(module.op(root)?)?;
        let mut editor = module.edit();
        dead.into_iter().try_for_each(|symbol| editor.erase(symbol))
    }
}

fn dead_symbols(root: OpRef<'_>) -> Result<Vec<OpId>> {
    let is_table = root.has(Traits::SYMBOL_TABLE);
    ensure!(root, is_table, " was scheduled to run under SymbolDCE, but does not define a symbol table");
    let mut liveness = Liveness::default();
    liveness.enter_table(root, root.parent_op().is_none());
    liveness.follow_references(root, root, root.parent_op().is_none());
    while let Some((op, is_hidden)) = liveness.pending.pop() {
        liveness.visit(op, is_hidden)?;
    }

    let (mut dead, mut walk) = (Vec::new(), root.walk());
    while let Some(op) = walk.next() {
        if op != root && is_symbol(op) && table_of(op).is_some() && !liveness.live.contains(&op) {
            dead.push(op.id());
            walk.skip_regions();
        }
    }
    Ok(dead)
}

#[derive(Default)]
struct Liveness<'m> {
    live: HashSet<OpRef<'m>>,
    /// Ops that stay, each with whether the table around it is hidden from all that is outside the root.
    pending: Vec<(OpRef<'m>, bool)>,
    references: HashMap<OpRef<'m>, References>,
}

impl<'m> Liveness<'m> {
    fn enter_table(&mut self, table: OpRef<'m>, is_in_hidden: bool) {
        let is_hidden = is_in_hidden || !is_symbol(table) || table.visibility() == Visibility::Private;
        for op in children(table) {
            match op.visibility() {
                _ if !is_symbol(op) => self.keep(op, is_hidden),
                Visibility::Public => self.keep(op, is_hidden),
                Visibility::Nested if !is_hidden => self.keep(op, is_hidden),
                _ => {}
            }
        }
    }

    fn keep(&mut self, op: OpRef<'m>, is_hidden: bool) {
        if self.live.insert(op) {
            self.pending.push((op, is_hidden));
        }
    }

    /// Keeps what `op` refers to, and what must stay in the tables that it is or holds.
    fn visit(&mut self, op: OpRef<'m>, is_hidden: bool) -> Result<()> {
        let Some(table) = table_of(op) else { return Ok(()) };
        let mut walk = op.walk();
        while let Some(user) = walk.next() {
            if may_be_unknown_table(user) {
                return Err(op.emit_error(
                    "operation contains potentially unknown symbol table, meaning that we can't reliable compute \
                     symbol uses",
                ));
            }
            self.follow_references(table, user, is_hidden);
            if user.has(Traits::SYMBOL_TABLE) {
                self.enter_table(user, is_hidden);
                walk.skip_regions();
            }
        }
        Ok(())
    }

    fn follow_references(&mut self, table: OpRef<'m>, user: OpRef<'m>, is_hidden: bool) {
        for path in self.references.entry(table).or_default().new_in(user) {
            // Nothing says where a dialect looks for a name that the nearest table lacks.
            let own = Some(user).filter(|user| user.has(Traits::SYMBOL_TABLE));
            let mut tables = std::iter::once(table).chain(own).chain(table.ancestors());
            let Some(mut holder) = tables.find(|table| table.symbol(&path[0]).is_some()) else { continue };
            let is_hidden = is_hidden && holder == table;
            for name in &path {
                let Some(symbol) = holder.symbol(name) else { break };
                self.keep(symbol, is_hidden);
                holder = symbol;
            }
        }
    }
}

fn children(op: OpRef<'_>) -> impl Iterator<Item = OpRef<'_>> {
    op.regions().flat_map(Region::ops)
}

fn table_of(op: OpRef<'_>) -> Option<OpRef<'_>> {
    op.parent_op().filter(|parent| parent.has(Traits::SYMBOL_TABLE))
}

fn is_symbol(op: OpRef<'_>) -> bool {
    op.has(Traits::SYMBOL) && op.symbol_name().is_some()
}

fn may_be_unknown_table(op: OpRef<'_>) -> bool {
    op.regions().len() == 1 && op.module().context().dialect_of(op.name().as_bytes()).is_none()
}
