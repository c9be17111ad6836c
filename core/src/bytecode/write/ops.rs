//! Ops, regions and blocks.

use cranelift_entity::EntityRef;

use super::{Buffer, OpKinds, Tables};
use crate::base::Result;
use crate::base::stack::with_room;
use crate::bytecode::format::{part, section, version};
use crate::definition::Traits;
use crate::ir::index::ValueIndex;
use crate::ir::storage::Origin;
use crate::ir::{BlockRef, Module, OpRef, Operation, Region, RegionRef, Value};

struct OpWriter<'w, 'm> {
    module: &'m Module,
    tables: &'w mut Tables,
    kinds: &'w mut OpKinds<'m>,
    out: Buffer<'static>,
    /// By value: one more than its position in `values`, or 0 while its region is not open.
    value_numbers: Vec<u32>,
    /// By block: its position in its region.
    block_numbers: Vec<u32>,
    /// The values of the regions that are open.
    values: Vec<ValueIndex>,
    /// Where in `values` the numbers start: at the innermost isolated op.
    first_visible: u32,
}

/// The section of the ops: a block that holds the root.
pub(super) fn write_top_level<'m>(
    module: &'m Module,
    tables: &mut Tables,
    kinds: &mut OpKinds<'m>,
) -> Result<Buffer<'static>> {
    let (value_numbers, block_numbers) = (vec![0; module.storage.values.len()], vec![0; module.storage.blocks.len()]);
    let (out, values) = (Buffer::default(), Vec::new());
    let mut writer = OpWriter { module, tables, kinds, out, value_numbers, block_numbers, values, first_visible: 0 };
    writer.out.flagged(1, false);
    writer.op(module.root())?;
    Ok(writer.out)
}

impl<'m> OpWriter<'_, 'm> {
    fn op(&mut self, op: OpRef<'m>) -> Result<()> {
        let (data, head) = (op.data(), self.kinds.head(op, self.tables)?);
        let parts = [
            (part::ATTRIBUTES, head.dictionary.is_some()),
            (part::PROPERTIES, head.properties.is_some()),
            (part::RESULTS, data.results.len > 0),
            (part::OPERANDS, data.operands.len > 0),
            (part::SUCCESSORS, data.successors.len > 0),
            (part::REGIONS, data.regions.len > 0),
        ];
        self.out.count(head.kind);
        self.out.byte(parts.into_iter().map(|(part, has)| part * u8::from(has)).sum());
        self.location(data.origin);
        head.dictionary.into_iter().chain(head.properties).for_each(|index| self.out.varint(index));
        self.list(op.results().types(), |writer, ty| Ok(writer.tables.ty(ty)))?;
        self.list(op.operands().iter(), |writer, value| writer.value_number(op, value))?;
        self.list(op.successors(), |writer, block| writer.block_number(op, block))?;
        if data.regions.len > 0 { with_room(|| self.regions(op)) } else { Ok(()) }
    }

    /// Writes nothing if there are no items.
    #[inline]
    fn list<T>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
        number: impl Fn(&mut Self, T) -> Result<u64>,
    ) -> Result<()> {
        if items.len() > 0 {
            self.out.count(items.len());
        }
        for item in items {
            let number = number(self, item)?;
            self.out.varint(number);
        }
        Ok(())
    }

    fn location(&mut self, origin: Origin) {
        let index = match self.module.point(origin) {
            Some(point) => self.tables.point(point),
            None => self.tables.attribute(&self.module.location(origin)),
        };
        self.out.varint(index);
    }

    #[inline]
    fn value_number(&self, user: OpRef<'m>, value: Value<'m>) -> Result<u64> {
        match self.value_numbers[value.index.index()] {
            number if number > self.first_visible => Ok((number - 1 - self.first_visible).into()),
            _ => Err(user.emit_op_error("uses a value that is not defined in a region around it")),
        }
    }

    fn block_number(&self, user: OpRef<'m>, block: BlockRef<'m>) -> Result<u64> {
        if block.parent_region() != user.parent_region() {
            return Err(user.emit_op_error("branches to a block of another region"));
        }
        Ok(self.block_numbers[block.index.index()].into())
    }

    #[inline(never)]
    fn regions(&mut self, op: OpRef<'m>) -> Result<()> {
        let is_isolated = op.has(Traits::ISOLATED_FROM_ABOVE) || op == self.module.root();
        self.out.flagged(op.regions().len() as u64, is_isolated);
        if !is_isolated {
            return op.regions().try_for_each(|region| self.region(region));
        }
        let outer_first = std::mem::replace(&mut self.first_visible, self.values.len() as u32);
        let start = (self.tables.version >= version::NESTED_SECTIONS).then(|| self.out.open_section(section::OPS));
        op.regions().try_for_each(|region| self.region(region))?;
        start.into_iter().for_each(|start| self.out.close_section(start));
        self.first_visible = outer_first;
        Ok(())
    }

    fn region(&mut self, region: RegionRef<'m>) -> Result<()> {
        self.out.count(region.blocks().count());
        if region.is_empty() {
            return Ok(());
        }
        let outer_values = self.values.len();
        for (number, block) in (0..).zip(region.blocks()) {
            self.block_numbers[block.index.index()] = number;
            for value in block.arguments().iter().chain(block.ops().flat_map(Operation::results)) {
                self.value_numbers[value.index.index()] = self.values.len() as u32 + 1;
                self.values.push(value.index);
            }
        }
        self.out.count(self.values.len() - outer_values);
        region.blocks().try_for_each(|block| self.block(block))?;
        self.values.drain(outer_values..).for_each(|value| self.value_numbers[value.index()] = 0);
        Ok(())
    }

    fn block(&mut self, block: BlockRef<'m>) -> Result<()> {
        const NO_USE_ORDERS: u8 = 0;
        let arguments = block.arguments();
        self.out.flagged(block.ops().count() as u64, !arguments.is_empty());
        if !arguments.is_empty() {
            self.out.count(arguments.len());
            let marks_location = self.tables.version >= version::OPTIONAL_ARGUMENT_LOCATIONS;
            for argument in arguments {
                self.out.flagged_if(marks_location, self.tables.ty(argument.ty()), true);
                self.location(argument.origin());
            }
            if self.tables.version >= version::USE_ORDERS {
                self.out.byte(NO_USE_ORDERS);
            }
        }
        block.ops().try_for_each(|op| self.op(op))
    }
}
