//! Ops, regions and blocks, read straight into the module's storage.
//!
//! A region announces how many blocks and values it has, so their slots are made at once, and a use that comes before
//! its definition needs no patching.

use std::mem;

use cranelift_entity::packed_option::PackedOption;

use super::attributes::expect_location;
use super::{Input, OpKinds, Tables};
use crate::base::Result;
use crate::base::stack::with_room;
use crate::bytecode::format::{part, section, version};
use crate::data::Type;
use crate::ir::Module;
use crate::ir::index::{BlockIndex, List, LocationIndex, OpIndex, RegionIndex, Span, ValueIndex};
use crate::ir::storage::{OpData, Origin, RegionData, ValueData};

struct OpReader<'r, 'a> {
    input: Input<'a>,
    tables: &'r mut Tables<'a>,
    kinds: OpKinds<'a>,
    module: &'r mut Module,
    /// By the index of an attribute.
    points: Vec<PackedOption<LocationIndex>>,
    /// The values of the regions that are open, in the order that numbers them.
    values: Vec<ValueIndex>,
    /// Where in `values` the numbers start: at the innermost isolated op.
    first_visible: usize,
    /// How many more blocks and values the file has room for.
    room: u64,
    depth: usize,
}

/// The region that is being read.
struct Scope {
    blocks: Span<BlockIndex>,
    /// The slots of the values that are still to be defined. The top level announces none.
    undefined: Option<Span<ValueIndex>>,
}

/// Returns the block, in no region, of the ops at the top of the file.
pub(super) fn read_top_level<'a>(
    input: Input<'a>,
    tables: &mut Tables<'a>,
    kinds: OpKinds<'a>,
    module: &mut Module,
) -> Result<BlockIndex> {
    let room = input.rest().len() as u64;
    if room >= Origin::FIRST_POINT as u64 || tables.has_attribute(Origin::FIRST_POINT as u64 - 2) {
        return Err(input.error("the operations are past the size limit of 2 GiB"));
    }
    // A usual op takes a dozen bytes.
    module.storage.expect_ops(input.rest().len() / 8);
    let body = module.storage.create_block();
    let points = tables.read_points(module);
    let mut reader =
        OpReader { input, tables, kinds, module, points, values: Vec::new(), first_visible: 0, room, depth: 0 };
    reader.block(body, &mut Scope { blocks: Span::default(), undefined: None })?;
    if reader.module.storage.blocks[body].arguments.len > 0 {
        return Err(input.error("the top level cannot have arguments"));
    }
    reader.input.finish("the operations").map(|()| body)
}

impl OpReader<'_, '_> {
    fn block(&mut self, block: BlockIndex, scope: &mut Scope) -> Result<()> {
        let (ops, has_arguments) = self.input.flagged()?;
        if has_arguments {
            self.arguments(block, scope)?;
        }
        (0..ops).try_for_each(|_| self.op(block, scope))
    }

    fn arguments(&mut self, block: BlockIndex, scope: &mut Scope) -> Result<()> {
        let values = self.define(scope)?;
        for (argument, value) in (0..).zip(values.indices()) {
            let (ty, has_location) =
                self.input.flagged_if(self.tables.version >= version::OPTIONAL_ARGUMENT_LOCATIONS)?;
            let ty = self.tables.type_at(ty, &self.input)?;
            let origin = if has_location == Some(false) { Origin::default() } else { self.origin()? };
            self.module.storage.values[value] = ValueData::argument(ty, block, argument);
            self.module.storage.argument_origins.push(origin);
        }
        self.module.storage.blocks[block].arguments = Span::push(&mut self.module.storage.arguments, values.indices());
        if self.tables.version >= version::USE_ORDERS && self.input.byte()? != 0 {
            self.skip_use_orders(values.len)?;
        }
        Ok(())
    }

    #[inline]
    fn op(&mut self, block: BlockIndex, scope: &mut Scope) -> Result<()> {
        let op = self.module.storage.ops.next_key();
        let (kind, parts) = (self.input.index(self.kinds.all.len(), "operation name")?, self.input.byte()?);
        let has = |part: u8| parts & part != 0;
        if has(part::UNKNOWN) {
            return Err(self.input.error("this operation has a part of an unknown kind"));
        }
        let origin = self.origin()?;
        let (attributes, properties) =
            self.kinds.read_attributes((kind, parts), &mut self.input, self.tables, &mut self.module.storage)?;
        let results = if has(part::RESULTS) { self.results(op, scope)? } else { Span::default() };
        let operands = if has(part::OPERANDS) { self.operands()? } else { Span::default() };
        let successors = if has(part::SUCCESSORS) { self.successors(scope)? } else { Span::default() };
        if has(part::USE_ORDERS) {
            self.skip_use_orders(results.len)?;
        }
        self.module.storage.ops.push(OpData {
            operands,
            results,
            attributes,
            successors,
            properties: properties.into(),
            ..OpData::new(self.kinds.all[kind].definition, origin)
        });
        self.module.storage.link_op(block, op, None);
        if has(part::REGIONS) { with_room(|| self.regions(op)) } else { Ok(()) }
    }

    #[inline]
    fn origin(&mut self) -> Result<Origin> {
        let (start, index) = (self.input.position, self.input.varint()?);
        if let Some(point) = usize::try_from(index).ok().and_then(|index| self.points.get(index)?.expand()) {
            return Ok(Origin::located(point));
        }
        let location = self.tables.attribute_at(index, &self.input)?;
        let location = expect_location(location).map_err(|error| error.or_at(start))?;
        Ok(Origin::located(self.module.storage.locations.push(location)))
    }

    #[inline]
    fn results(&mut self, op: OpIndex, scope: &mut Scope) -> Result<Span<ValueIndex>> {
        let results = self.define(scope)?;
        for value in results.indices() {
            self.module.storage.values[value] = ValueData::result(self.tables.ty(&mut self.input)?, op);
        }
        Ok(results)
    }

    #[inline]
    fn operands(&mut self) -> Result<Span> {
        let (visible, pool) = (&self.values[self.first_visible..], &mut self.module.storage.operands);
        let operands = Span::of(pool.len()..pool.len() + self.input.count()?);
        for _ in 0..operands.len {
            pool.push(visible[self.input.index(visible.len(), "value")?]);
        }
        Ok(operands)
    }

    fn successors(&mut self, scope: &Scope) -> Result<Span> {
        let pool = &mut self.module.storage.successors;
        let successors = Span::of(pool.len()..pool.len() + self.input.count()?);
        for _ in 0..successors.len {
            pool.push(scope.blocks.at(self.input.index(scope.blocks.len as usize, "block")?));
        }
        Ok(successors)
    }

    /// The uses of a value have no order here.
    fn skip_use_orders(&mut self, values: u32) -> Result<()> {
        for _ in 0..if values > 1 { self.input.count()? } else { 1 } {
            if values > 1 {
                self.input.index(values as usize, "value")?;
            }
            (0..self.input.flagged()?.0).try_for_each(|_| self.input.varint().map(drop))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn regions(&mut self, op: OpIndex) -> Result<()> {
        self.tables.options.limits.check_depth(self.depth).map_err(|error| error.or_at(self.input.position))?;
        let (count, is_isolated) = self.input.flagged()?;
        let empty = (0..self.claim(count)?).map(|_| RegionData { blocks: List::default(), op });
        let regions = Span::add(&mut self.module.storage.regions, empty);
        self.module.storage.ops[op].regions = regions;

        let (outer_first, mut outer_input) = (self.first_visible, None);
        if is_isolated {
            self.first_visible = self.values.len();
        }
        if is_isolated && self.tables.version >= version::NESTED_SECTIONS {
            let inner = self.input.nested_section(section::OPS)?;
            outer_input = Some(mem::replace(&mut self.input, inner));
        }
        self.depth += 1;
        regions.indices().try_for_each(|region| self.region(region))?;
        (self.depth, self.first_visible) = (self.depth - 1, outer_first);
        outer_input.map_or(Ok(()), |outer| mem::replace(&mut self.input, outer).finish("the regions of an operation"))
    }

    fn region(&mut self, region: RegionIndex) -> Result<()> {
        let blocks = self.input.varint()?;
        if blocks == 0 {
            return Ok(());
        }
        let values = self.input.varint()?;
        let blocks = Span { start: self.module.storage.blocks.next_key(), len: self.claim(blocks)? };
        for _ in 0..blocks.len {
            let block = self.module.storage.create_block();
            self.module.storage.link_block_into_region(region, block, None);
        }
        let (values, outer_values) = (self.add_values(values)?, self.values.len());
        self.values.extend(values.indices());
        let mut scope = Scope { blocks, undefined: Some(values) };
        blocks.indices().try_for_each(|block| self.block(block, &mut scope))?;
        self.values.truncate(outer_values);
        if scope.undefined.is_some_and(|undefined| undefined.len > 0) {
            return Err(self.input.error("this region has fewer values than it announced"));
        }
        Ok(())
    }

    /// Reads how many values are defined next, and returns their slots.
    #[inline]
    fn define(&mut self, scope: &mut Scope) -> Result<Span<ValueIndex>> {
        let count = self.input.varint()?;
        let Some(undefined) = &mut scope.undefined else { return self.add_values(count) };
        if count > u64::from(undefined.len) {
            return Err(self.input.error("this region has more values than it announced"));
        }
        let values = Span { start: undefined.start, len: count as u32 };
        *undefined = undefined.skip(values.len);
        Ok(values)
    }

    fn add_values(&mut self, count: u64) -> Result<Span<ValueIndex>> {
        let values = Span { start: self.module.storage.values.next_key(), len: self.claim(count)? };
        self.module.storage.values.extend(std::iter::repeat_n(ValueData::undefined(Type::none()), values.len as usize));
        Ok(values)
    }

    /// Checks a number of regions, blocks or values, each of which takes at least a byte of its own.
    fn claim(&mut self, count: u64) -> Result<u32> {
        let error =
            || self.input.error(format_args!("the file is too short for {count} more regions, blocks or values"));
        self.room = self.room.checked_sub(count).ok_or_else(error)?;
        Ok(count as u32)
    }
}
