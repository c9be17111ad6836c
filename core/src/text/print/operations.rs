//! Ops, blocks and regions.

use std::sync::Arc;

use hashbrown::HashMap;

use super::names::{Names, Scope};
use super::plan::Plan;
use super::stencils::Stencils;
use crate::base::characters::has_dot;
use crate::base::short_bytes;
use crate::base::stack::with_room;
use crate::data::{AsmPrinter, Attribute, NamedAttribute, PrintOptions, Writer};
use crate::definition::{OpAsmPrinter, RegionStyle, Syntax, Traits};
use crate::ir::pieces::Pieces;
use crate::ir::{BlockRef, Module, OpRef, Operation, Ops, Region, RegionRef};
use crate::numeric::write_u64;
use crate::releases::{Spelling, Spellings};

pub(super) const INDENT: usize = 2;

/// Prints ops. Each thread has its own.
pub(super) struct Printer<'o> {
    pub(super) writer: Writer,
    pub(super) names: Names<'o>,
    pub(super) stencils: Stencils,
    spellings: Option<Spellings>,
    pub(super) options: PrintOptions,
    pub(super) indent: usize,
    /// The regions of the ops that are being printed, innermost op last.
    scopes: Vec<Scope>,
    /// Where the innermost op's start in `scopes`, and which of them has its words taken.
    first_scope: usize,
    claimed_scope: usize,
    default_dialect: &'static str,
    pub(super) threads: usize,
}

impl<'o> Printer<'o> {
    /// A printer for `op`, which names values as if it had printed all of `root`: `op` or an op around it.
    pub(super) fn new(op: OpRef<'_>, root: OpRef<'_>, options: &PrintOptions) -> Self {
        let mut printer = Self::with_names(Names::new(op.module, None), options);
        printer.names.uses_locations = options.names_from_locations;
        if options.generic {
            printer.names.name_all_apart(root);
            return printer;
        }
        printer.names.name_results(root, true);
        let inside = std::iter::once(op).chain(op.ancestors()).take_while(|&inner| inner != root);
        for region in inside.filter_map(Operation::parent_region).collect::<Vec<_>>().into_iter().rev() {
            printer.names.counters = printer.names.name_region(region).counters;
        }
        printer
    }

    pub(super) fn with_names(names: Names<'o>, options: &PrintOptions) -> Self {
        Self {
            writer: Writer::new(options),
            names,
            stencils: Stencils::default(),
            spellings: options.release.map(Spellings::new),
            options: options.clone(),
            indent: 0,
            scopes: Vec::new(),
            first_scope: 0,
            claimed_scope: 0,
            default_dialect: "builtin",
            threads: options.threads,
        }
    }

    /// An op with its results and its location, without indentation or a line break.
    #[inline]
    pub(super) fn operation(&mut self, op: OpRef<'_>) {
        if !op.results().is_empty() {
            self.names.write_results(&mut self.writer.out, op);
            self.write_str(" = ");
        }
        let location = self.options.debug_info.then(|| op.location());
        if let Some(location) = &location {
            self.writer.visit_location(location);
        }
        if op.regions().is_empty() {
            self.custom_or_generic(op);
        } else {
            with_room(|| self.with_named_regions(op, Self::custom_or_generic));
        }
        if let Some(location) = &location {
            self.write_str(" ");
            self.writer.location(location, true);
        }
    }

    /// A custom form may print the arguments of any region before the first region, so all are named at once.
    pub(super) fn with_named_regions(&mut self, op: OpRef<'_>, print: fn(&mut Self, OpRef<'_>)) {
        if self.options.generic || op.regions().is_empty() {
            return print(self, op);
        }
        let outer = (self.first_scope, self.claimed_scope);
        self.first_scope = self.scopes.len();
        for region in op.regions() {
            if let Some(sibling) = self.scopes[self.first_scope..].last() {
                self.names.release(sibling);
            }
            self.scopes.push(self.names.name_region(region));
        }
        self.claimed_scope = self.scopes.len() - 1;
        print(self, op);
        self.names.release(&self.scopes[self.claimed_scope]);
        self.names.forget_from(&self.scopes[self.first_scope]);
        self.scopes.truncate(self.first_scope);
        (self.first_scope, self.claimed_scope) = outer;
    }

    #[inline]
    pub(super) fn custom_or_generic(&mut self, op: OpRef<'_>) {
        let spelling = self.spelling(op);
        let syntax = spelling.as_ref().and_then(|it| it.syntax).or(op.definition().syntax.as_ref());
        if let Some(syntax) = syntax.filter(|_| !self.options.generic) {
            let (start, name) = (self.writer.mark(), name_of(op, spelling.as_deref()));
            self.write_str(without_prefix(name, self.default_dialect).unwrap_or(name));
            if self.custom(syntax, op) {
                return;
            }
            self.writer.rewind(start);
        }
        self.generic(op);
    }

    #[inline]
    fn spelling(&mut self, op: OpRef<'_>) -> Option<Arc<Spelling>> {
        self.spellings.as_mut()?.of(op).cloned()
    }

    /// Prints what follows the name, and returns whether `syntax` can express `op`.
    #[inline]
    fn custom(&mut self, syntax: &Syntax, op: OpRef<'_>) -> bool {
        if syntax.exception.is_some_and(|is_exception| is_exception(op)) {
            return false;
        }
        if let Some((_, print)) = syntax.by_hand {
            return print(self, op).is_ok();
        }
        if !op.regions().is_empty() || op.successors().len() > 0 || op.has(Traits::SYMBOL) {
            return self.by_tags(syntax, op);
        }
        if self.stencils.write(op, &self.names, &mut self.writer.out) {
            return true;
        }
        let start = self.writer.mark();
        let can_express = self.by_tags(syntax, op);
        let start = self.writer.plain_text_since(start).filter(|_| can_express);
        self.stencils.end(op, &self.writer.out, start);
        can_express
    }

    #[inline(never)]
    fn by_tags(&mut self, syntax: &Syntax, op: OpRef<'_>) -> bool {
        let spelling = self.spelling(op);
        let form = spelling.as_deref().and_then(Spelling::form).unwrap_or_else(|| op.definition().form(syntax));
        let Ok(form) = form else { return false };
        let mut plan = Plan::new(form, op);
        let can_express = plan.choose();
        if can_express {
            self.follow(&plan);
        }
        can_express
    }

    pub(super) fn generic(&mut self, op: OpRef<'_>) {
        let (definition, spelling) = (op.definition(), self.spelling(op));
        self.print_string(name_of(op, spelling.as_deref()).as_bytes());
        self.write_str("(");
        self.print_operands(op.operands());
        self.write_str(")");
        for (index, successor) in op.successors().enumerate() {
            self.write_str(if index == 0 { "[" } else { ", " });
            self.print_successor(successor);
        }
        self.write_str(if op.successors().len() > 0 { "]" } else { "" });

        let stored = spelling.map(|spelling| spelling.stored(op));
        let attributes = stored.as_ref().map_or(op.attributes().as_slice(), |it| &it.attributes).iter();
        let is_property = |each: &&NamedAttribute| match &stored {
            Some(stored) => stored.properties.contains(&each.name()),
            None => definition.is_inherent(each.name()),
        };
        let mut has_aliases = self.writer.unvisited(|writer| match op.opaque_properties() {
            Some(properties) if !definition.is_registered() => {
                writer.write_str(" <");
                writer.attribute(properties);
                writer.write_str(">");
            }
            unknown => {
                let declared = attributes.clone().filter(is_property);
                writer.entries(
                    " <{",
                    declared.chain(unknown.and_then(Attribute::as_dictionary).unwrap_or_default()),
                    "}>",
                );
            }
        });
        for (index, region) in op.regions().enumerate() {
            self.write_str(if index == 0 { " (" } else { ", " });
            self.region(region, RegionStyle::WHOLE.label_empty_block());
        }
        self.write_str(if op.regions().is_empty() { "" } else { ")" });
        let discardable = attributes.clone().filter(|each| !is_property(each));
        has_aliases |= self.writer.unvisited(|writer| writer.entries(" {", discardable, "}"));
        self.write_str(" : ");
        self.print_functional_type(op.operands(), op.results());
        // MLIR numbers the aliases in an op's attributes last, in the order of the attributes' names.
        if has_aliases {
            attributes.for_each(|attribute| self.writer.visit_all_in(attribute.value()));
        }
    }

    pub(super) fn region(&mut self, region: RegionRef<'_>, style: RegionStyle) {
        if self.options.skip_regions {
            return self.write_str("{...}");
        }
        self.write_str("{\n");
        if let Some(entry) = region.entry_block() {
            let outer = (self.names.counters, self.default_dialect);
            self.enter(region);
            let mut predecessors = predecessors_in(region);
            let has_label = (style.labels_empty_block && entry.first_op().is_none())
                || (!style.hides_arguments && !entry.arguments().is_empty());
            for block in region.blocks() {
                if has_label || block != entry {
                    self.label(block, predecessors.as_mut().and_then(|all| all.remove(&block)).unwrap_or_default());
                }
                let mut ops = block.ops();
                if block == entry && style.hides_terminator && block.last_op().is_some_and(is_implied) {
                    ops.next_back();
                }
                self.indent += INDENT;
                match Pieces::of(&ops, self.threads) {
                    Some(pieces) => self.in_parallel(block.module, pieces),
                    None => self.lines(ops),
                }
                self.indent -= INDENT;
            }
            (self.names.counters, self.default_dialect) = outer;
        }
        self.start_line(0);
        self.write_str("}");
    }

    #[inline]
    pub(super) fn start_line(&mut self, extra_levels: usize) {
        self.writer.indentation(self.indent + extra_levels * INDENT);
    }

    fn enter(&mut self, region: RegionRef<'_>) {
        self.default_dialect = region.parent_op().definition().default_dialect;
        let index = self.first_scope + region.position();
        let Some(scope) = self.scopes.get(index).filter(|scope| scope.region == region.index) else { return };
        if index != self.claimed_scope {
            self.names.release(&self.scopes[self.claimed_scope]);
            self.names.reclaim(scope);
            self.claimed_scope = index;
        }
        self.names.counters = scope.counters;
    }

    fn lines(&mut self, ops: Ops<'_>) {
        for op in ops {
            self.start_line(0);
            self.operation(op);
            self.writer.out.push(b'\n');
        }
    }

    fn in_parallel(&mut self, module: &Module, pieces: Pieces<'_>) {
        let (names, options, indent, default_dialect) = (&self.names, &self.options, self.indent, self.default_dialect);
        let blank = || Printer::with_names(Names::new(module, Some(names)), options);
        let start = || Printer { indent, default_dialect, threads: 1, ..blank() };
        let print = |worker: &mut Printer<'_>, ops| {
            worker.lines(ops);
            let next = worker.writer.sibling();
            std::mem::replace(&mut worker.writer, next)
        };
        pieces.map(start, print).for_each(|piece| self.writer.append(piece));
    }

    fn label(&mut self, block: BlockRef<'_>, predecessors: Vec<BlockRef<'_>>) {
        self.start_line(0);
        self.print_successor(block);
        for (index, argument) in block.arguments().iter().enumerate() {
            self.write_str(if index == 0 { "(" } else { ", " });
            self.print_argument(argument, &[]);
        }
        self.write_str(if block.arguments().is_empty() { ":" } else { "):" });
        match predecessors.len() {
            0 if block.is_entry() => {}
            0 => self.write_str("  // no predecessors"),
            1 => self.write_str("  // pred: "),
            count => {
                self.write_str("  // ");
                write_u64(&mut self.writer.out, count as u64);
                self.write_str(" preds: ");
            }
        }
        for (index, predecessor) in predecessors.into_iter().enumerate() {
            self.write_str(if index == 0 { "" } else { ", " });
            self.print_successor(predecessor);
        }
        self.write_str("\n");
    }
}

#[inline]
fn name_of<'n>(op: OpRef<'_>, spelling: Option<&'n Spelling>) -> &'n str {
    spelling.and_then(|it| it.name.as_deref()).unwrap_or(op.definition().name())
}

/// What an op can be called where `dialect` is the default, if not its full `name`.
#[inline]
fn without_prefix<'n>(name: &'n str, dialect: &str) -> Option<&'n str> {
    let has_prefix = name.as_bytes().get(dialect.len()) == Some(&b'.')
        && short_bytes::equal(&name.as_bytes()[..dialect.len()], dialect.as_bytes());
    has_prefix.then(|| &name[dialect.len() + 1..]).filter(|short| !has_dot(short.as_bytes()))
}

/// Whether `op` is a terminator that says nothing, so that a reader can put it back.
fn is_implied(op: OpRef<'_>) -> bool {
    let is_named =
        op.parent_op().and_then(|owner| owner.definition().implicit_terminator).is_none_or(|name| name == op.name());
    let is_bare =
        op.operands().is_empty() && op.attributes().into_iter().all(|each| op.definition().is_inherent(each.name()));
    op.has(Traits::TERMINATOR) && is_named && is_bare
}

/// Who branches to each block, in order; `None` if nothing branches.
#[inline]
fn predecessors_in(region: RegionRef<'_>) -> Option<HashMap<BlockRef<'_>, Vec<BlockRef<'_>>>> {
    let mut all = None;
    for from in region.blocks() {
        for to in from.successors() {
            all.get_or_insert_with(HashMap::<_, Vec<_>>::new).entry(to).or_default().push(from);
        }
    }
    all
}
