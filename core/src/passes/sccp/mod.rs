//! `--sccp`: replaces each value that is the same constant on every path that can be taken.

mod solver;

use hashbrown::HashMap;

use crate::base::{Diagnostic, Result};
use crate::data::{Attribute, Type};
use crate::definition::{Pass, PassDefinition, Traits};
use crate::edit::{Editor, InsertionPoint};
use crate::ir::{BlockId, BlockRef, Module, OpId, OpRef, Operation, Region, ValueId};
use solver::{Known, solve};

pub(crate) static SCCP: PassDefinition =
    PassDefinition::new("sccp", "Propagate constants through branches, regions and calls", |_| Ok(Box::new(Sccp)))
        .titled("SCCP");

struct Sccp;

impl Pass for Sccp {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let known = solve(module.op(root)?);
        let mut pending = blocks_of(module.op(root)?);
        let mut replacer = Replacer { editor: module.edit(), root, known, made: HashMap::new() };
        while let Some(block) = pending.pop() {
            for op in Vec::from_iter(replacer.editor.block(block)?.ops().map(OpRef::id)) {
                let results = replacer.editor.op(op)?.results().ids();
                let mut is_replaced = !results.is_empty();
                for result in results {
                    is_replaced &= replacer.replace(result)?;
                }
                match replacer.editor.op(op)? {
                    view if is_replaced && view.is_dead() => replacer.editor.erase(op)?,
                    view => pending.extend(blocks_of(view)),
                }
            }
            for argument in replacer.editor.block(block)?.arguments().ids() {
                replacer.replace(argument)?;
            }
        }
        Ok(())
    }
}

/// In the order in which MLIR stacks them, which decides that of the new constants.
fn blocks_of(op: OpRef<'_>) -> Vec<BlockId> {
    op.regions().flat_map(|region| Vec::from_iter(region.blocks().map(BlockRef::id)).into_iter().rev()).collect()
}

struct Replacer<'m> {
    editor: Editor<'m>,
    root: OpId,
    known: HashMap<ValueId, Known>,
    made: HashMap<(BlockId, &'static str, Attribute, Type), ValueId>,
}

impl Replacer<'_> {
    fn replace(&mut self, id: ValueId) -> Result<bool> {
        let Some(Known { constant, dialect }) = self.known.get(&id) else { return Ok(false) };
        let value = self.editor.value(id)?;
        let is_last = |owner: OpRef<'_>| {
            owner.id() == self.root
                || owner.definition().may_have(Traits::ISOLATED_FROM_ABOVE)
                || owner.has(Traits::KEEPS_CONSTANTS)
        };
        let mut around = std::iter::successors(value.parent_region(), |region| region.parent_op().parent_region());
        let Some(home) = around.find(|region| is_last(region.parent_op())).and_then(Region::entry_block) else {
            return Ok(false);
        };
        let (home, ty) = (home.id(), value.ty());
        let key = (home, *dialect, constant.clone(), ty);
        let new = match self.made.get(&key) {
            Some(&made) => made,
            None => {
                let state = self.editor.context().dialect(dialect).and_then(|it| it.materialize_constant(constant, ty));
                let Some(state) = state else { return Ok(false) };
                let state = state.with_location(Attribute::unknown_location());
                let Ok(made) = self.editor.at(InsertionPoint::Start(home)).build_value(state) else { return Ok(false) };
                self.made.insert(key, made);
                made
            }
        };
        self.editor.replace_uses(id, new).map(|()| true)
    }
}
