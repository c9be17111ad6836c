//! `--symbol-dce`: erases the symbols that nothing can reach.

use hashbrown::HashSet;

use crate::{
    Attribute, AttributeKind, Diagnostic, Module, NamedAttribute, OpId, OpRef, Operation, Pass, PassDefinition, Region,
    Result, SymbolRef, Traits, Type, TypeKind, Visibility, ensure,
};

pub(crate) static SYMBOL_DCE: PassDefinition =
    PassDefinition::new("symbol-dce", "Erase the symbols that nothing can refer to", |_| Ok(Box::new(SymbolDce)));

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
    /// What has been searched for references that start in a table. Aliases make a few parts stand for very many.
    searched: HashSet<(OpRef<'m>, Part<'m>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part<'m> {
    Attribute(&'m Attribute),
    Type(Type),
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
        let mut parts = Vec::new();
        let mut attributes = user.attributes().into_iter().map(|attribute| Part::Attribute(attribute.value()));
        while let Some(part) = parts.pop().or_else(|| attributes.next()) {
            if let Part::Attribute(attribute) = part
                && let Some(reference) = attribute.as_symbol_ref()
            {
                resolve(table, reference).into_iter().flatten().for_each(|symbol| self.keep(symbol, is_hidden));
                continue;
            }
            let before = parts.len();
            part.push_inner(&mut parts);
            if parts.len() > before + 1 && !self.searched.insert((table, part)) {
                parts.truncate(before);
            }
        }
    }
}

impl<'m> Part<'m> {
    fn push_inner(self, parts: &mut Vec<Self>) {
        match self {
            Self::Attribute(attribute) => match attribute.kind() {
                AttributeKind::Array(items) => parts.extend(items.iter().map(Self::Attribute)),
                AttributeKind::Dictionary(entries) => {
                    parts.extend(entries.iter().map(NamedAttribute::value).map(Self::Attribute));
                }
                _ => parts.extend(attribute.as_type().or_else(|| attribute.ty()).map(Self::Type)),
            },
            Self::Type(ty) => {
                match ty.kind() {
                    TypeKind::Tuple(members) => parts.extend(members.iter().copied().map(Self::Type)),
                    TypeKind::Function(function) => {
                        parts.extend(function.inputs().iter().chain(function.results()).copied().map(Self::Type));
                    }
                    TypeKind::Tensor(tensor) => parts.extend(tensor.encoding().map(Self::Attribute)),
                    TypeKind::MemRef(memref) => parts.extend(memref.memory_space().map(Self::Attribute)),
                    _ => {}
                }
                parts.extend(ty.is_shaped().then(|| Self::Type(ty.element_type())));
            }
        }
    }
}

/// Each symbol on the path, if all exist.
fn resolve<'m>(mut table: OpRef<'m>, reference: &SymbolRef) -> Option<Vec<OpRef<'m>>> {
    let step = |name| {
        table = table.symbol(name)?;
        Some(table)
    };
    std::iter::once(reference.root()).chain(reference.nested()).map(step).collect()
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
    op.regions().len() == 1 && op.module().context().dialect(op.definition().dialect_name()).is_none()
}
