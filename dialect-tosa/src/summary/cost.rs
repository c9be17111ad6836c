//! The arithmetic and the memory that one run of a function takes, if its ops run in the order written.

use hashbrown::HashMap;
use mlirs_core::base::with_room;
use mlirs_core::{BlockRef, DYNAMIC, OpRef, Operation, Region, RegionRef, Type, Value};
use mlirs_dialect_std::func::{CallIndirectOp, CallOp, FuncOp};

use super::stored_type;
use crate::passes::callee;
use crate::sizes::{element_count, product};
use crate::{
    BlockScaledType, Conv2DBlockScaledOp, Conv2DOp, Conv3DOp, DepthwiseConv2DOp, IfOp, MatMulOp, MatMulTOp,
    MatmulTBlockScaledOp, MxInt8Type, TransposeConv2DOp,
};

/// `None` stands for what the file leaves open.
#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    pub(super) multiply_accumulates: Option<u64>,
    /// The most bytes of tensors, other than constants, that are needed at one time.
    pub(super) peak: Option<u64>,
}

/// Remembers what a call of each function costs.
#[derive(Default)]
pub(super) struct Costs<'m>(HashMap<OpRef<'m>, Cost>);

impl<'m> Costs<'m> {
    pub(super) fn of_function(&mut self, function: FuncOp<'m>) -> Cost {
        self.of_region(function.body(), true)
    }

    /// The arguments of a callee or an inner region are tensors that the op around it already holds.
    fn of_region(&mut self, region: RegionRef<'m>, owns_arguments: bool) -> Cost {
        let block = region.single_block();
        block.map(|block| with_room(|| self.of_block(block, owns_arguments))).unwrap_or_default()
    }

    fn of_block(&mut self, block: BlockRef<'m>, owns_arguments: bool) -> Cost {
        let uses = |op: OpRef<'m>| op.walk().flat_map(Operation::operands).map(move |value| (value, op));
        let mut last_users: HashMap<Value<'m>, OpRef<'m>> = block.ops().flat_map(uses).collect();
        let is_own = |value: Value<'m>| value.parent_block() == Some(block) && (owns_arguments || !value.is_argument());
        let mut live = total(block.arguments().iter().filter(|&argument| is_own(argument)));
        let mut cost = Cost { multiply_accumulates: Some(0), peak: live };
        let is_unused = |value: &Value<'m>| is_own(*value) && !last_users.contains_key(value);
        live = subtract(live, total(block.arguments().iter().filter(is_unused)));
        for op in block.ops() {
            let (inner, results) = (self.of_op(op), total(op.results().iter()));
            cost.multiply_accumulates = add(cost.multiply_accumulates, inner.multiply_accumulates);
            cost.peak = larger(cost.peak, add(live, larger(results, inner.peak)));

            let unused = total(op.results().iter().filter(|result| !last_users.contains_key(result)));
            let is_last_use =
                |value: &Value<'m>| last_users.get(value) == Some(&op) && last_users.remove(value).is_some();
            let ended = total(uses(op).map(|(value, _)| value).filter(|&value| is_own(value)).filter(is_last_use));
            live = subtract(add(live, results), add(unused, ended));
        }
        cost
    }

    /// Apart from its operands and results.
    fn of_op(&mut self, op: OpRef<'m>) -> Cost {
        if op.is::<CallIndirectOp>() {
            return Cost::default();
        }
        if let Some(call) = op.cast::<CallOp>() {
            return callee(call).map(|function| self.of_call(function)).unwrap_or_default();
        }
        let mut cost = Cost { multiply_accumulates: multiply_accumulates(op), peak: Some(0) };
        for region in op.regions().filter(|region| !region.is_empty()) {
            let inner = self.of_region(region, false);
            // A branch counts as its dearer side. Nobody knows how often another region runs.
            let work = inner.multiply_accumulates.filter(|&count| op.is::<IfOp>() || count == 0);
            cost = Cost {
                multiply_accumulates: larger(cost.multiply_accumulates, work),
                peak: larger(cost.peak, inner.peak),
            };
        }
        cost
    }

    fn of_call(&mut self, function: FuncOp<'m>) -> Cost {
        if let Some(&known) = self.0.get(&function.as_op()) {
            return known;
        }
        // What a recursive call finds.
        self.0.insert(function.as_op(), Cost::default());
        let cost = self.of_region(function.body(), false);
        self.0.insert(function.as_op(), cost);
        cost
    }
}

/// Those of convolutions and matrix products, with padding counted like data.
fn multiply_accumulates(op: OpRef<'_>) -> Option<u64> {
    let shape = |operand: usize| op.operand(operand).ty().shape();
    let output = || op.result_at(0).ty();
    let (tensor, window) = if op.is::<Conv2DOp>() || op.is::<Conv3DOp>() {
        (output(), shape(1)?.get(1..)?)
    } else if op.is::<Conv2DBlockScaledOp>() {
        (output(), shape(2)?.get(1..)?)
    } else if op.is::<DepthwiseConv2DOp>() {
        (output(), shape(1)?.get(..2)?)
    } else if op.is::<TransposeConv2DOp>() {
        (op.operand(0).ty(), shape(1)?.get(..3)?)
    } else if op.is::<MatMulOp>() || op.is::<MatMulTOp>() || op.is::<MatmulTBlockScaledOp>() {
        (output(), std::slice::from_ref(shape(0)?.last()?))
    } else {
        return Some(0);
    };
    let for_each_element = (!window.contains(&DYNAMIC)).then(|| product(window.iter().copied()))?;
    element_count(tensor)?.checked_mul(for_each_element)?.try_into().ok()
}

/// A boolean takes a byte, and other narrow elements are packed.
pub(super) fn bytes_of(tensor: Type) -> Option<u64> {
    let (element, count) = (tensor.element_type(), u64::try_from(element_count(tensor)?).ok()?);
    let bits = match stored_type(element) {
        stored if stored.is::<MxInt8Type>() || stored.bit_width() == Some(1) => 8,
        stored if stored.is_index() => 64,
        stored => stored.bit_width()?,
    };
    let scales = element.downcast::<BlockScaledType>().map_or(0, |scaled| count.div_ceil(scaled.block_size() as u64));
    u64::try_from((u128::from(count) * u128::from(bits)).div_ceil(8) + u128::from(scales)).ok()
}

fn total<'m>(values: impl Iterator<Item = Value<'m>>) -> Option<u64> {
    let computed = values.filter(|value| value.ty().is_tensor() && value.constant().is_none());
    computed.map(|value| bytes_of(value.ty())).fold(Some(0), add)
}

fn add(first: Option<u64>, second: Option<u64>) -> Option<u64> {
    first?.checked_add(second?)
}

fn subtract(first: Option<u64>, second: Option<u64>) -> Option<u64> {
    first?.checked_sub(second?)
}

fn larger(first: Option<u64>, second: Option<u64>) -> Option<u64> {
    Some(first?.max(second?))
}
