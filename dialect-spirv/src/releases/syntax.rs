//! The custom forms of other releases. None of them is printed, since MLIR 21 has today's.

use mlirs_core::definition::{Enumeration, GrammarRule};
use mlirs_core::{Diagnostic, OpAsmParser, OperationState, Result, Syntax, Type};

use super::newer::QuadSwapDirection;
use crate::ops::memory::end_of_chain;
use crate::types::Composite;
use crate::{CooperativeMatrixLayout, GroupOperation, MemoryAccess, PointerType, Scope};

mlirs_core::grammar!("releases/releases.pest");

pub(super) static NEGATE: Syntax = Rule::negate.syntax();
pub(super) static CONSTRUCT: Syntax = by_hand(Rule::construct.id(), parse_construct);
pub(super) static MATRIX_SCALAR: Syntax = tagged(Rule::matrix_scalar);
pub(super) static CONTROL_BARRIER: Syntax = tagged(Rule::control_barrier);
pub(super) static MEMORY_BARRIER: Syntax = tagged(Rule::memory_barrier);
pub(super) static GROUP_EXCHANGE: Syntax = tagged(Rule::group_exchange);
pub(super) static GROUP_ELECT: Syntax = tagged(Rule::group_elect);
pub(super) static GROUP_BALLOT: Syntax = tagged(Rule::group_ballot);
pub(super) static ATOMIC: Syntax = tagged(Rule::atomic);
pub(super) static ATOMIC_COMPARE: Syntax = tagged(Rule::atomic_compare);
pub(super) static INTEGER_DOT: Syntax = tagged(Rule::integer_dot);
pub(super) static SHUFFLE: Syntax = tagged(Rule::shuffle);
pub(super) static MATRIX_LOAD: Syntax = by_hand(Rule::matrix_load.id(), parse_matrix_access::<true>);
pub(super) static MATRIX_STORE: Syntax = by_hand(Rule::matrix_store.id(), parse_matrix_access::<false>);
pub(super) static ACCESS_CHAIN: Syntax = by_hand(Rule::access_chain.id(), parse_chain::<1>);
pub(super) static POINTER_CHAIN: Syntax = by_hand(Rule::access_chain.id(), parse_chain::<2>);
pub(super) static GROUP_CLUSTERED: Syntax = by_hand(Rule::group_clustered.id(), parse_clustered);
pub(super) static BLOCK_READ: Syntax = by_hand(Rule::block_read.id(), parse_block_read);
pub(super) static PRINTF: Syntax = tagged(Rule::printf);
pub(super) static GATHER: Syntax = tagged(Rule::gather);
pub(super) static QUAD_SWAP: Syntax = by_hand(Rule::quad_swap.id(), parse_quad_swap);

type Parse = fn(&mut dyn OpAsmParser, &mut OperationState) -> Result<()>;

const fn tagged(rule: Rule) -> Syntax {
    rule.syntax().then(confirm_release)
}

const fn by_hand(rule: GrammarRule, parse: Parse) -> Syntax {
    Syntax::new(rule, parse, |_, _| Err(Diagnostic::error("this form is only read"))).then(confirm_release)
}

fn confirm_release(parser: &mut dyn OpAsmParser, _: &mut OperationState) -> Result<()> {
    parser.confirm_release();
    Ok(())
}

/// `%a, %b : vector<2xf32>`, with an operand for each element.
fn parse_construct(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (operands, ty) = (parser.parse_operands()?, parser.parse_type()?);
    let composite = Composite::of(ty);
    let composite = composite
        .ok_or_else(|| parser.emit_error(format_args!("result type must be a composite type, but provided '{ty}'")))?;
    let found = operands.len();
    if let Some(wanted) = composite.count().filter(|&wanted| wanted != found as u64) {
        let message = format_args!("has incorrect number of operands: expected {wanted}, but provided {found}");
        return Err(Diagnostic::error(message));
    }
    state.add_result_type(ty);
    let types: Vec<Type> = (0..found).filter_map(|index| composite.element(index)).collect();
    parser.resolve_operands(&operands, &types, state)
}

/// `%p, %stride, RowMajor ["Aligned", 4] : pointer as matrix`. A store has the matrix before the stride.
fn parse_matrix_access<const IS_LOAD: bool>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let operands = parser.parse_operands()?;
    state.set("matrix_layout", parser.parse_stripped_attribute(CooperativeMatrixLayout::DEFINITION)?);
    if parser.at(Rule::string) {
        state.set("memory_operand", parser.parse_stripped_attribute(MemoryAccess::DEFINITION)?);
    }
    if parser.at(Rule::bare_attribute) {
        state.set("alignment", parser.parse_attribute_of_type(Type::i32())?);
    }
    let (pointer, matrix) = (parser.parse_type()?, parser.parse_type()?);
    if IS_LOAD {
        state.add_result_type(matrix);
        return parser.resolve_operands(&operands, &[pointer, Type::i32()], state);
    }
    parser.resolve_operands(&operands, &[pointer, matrix, Type::i32()], state)
}

/// `%p[%i, %j] : pointer, i32, i32`. The type of the result follows from the constants among the indices.
fn parse_chain<const FIRST_INDEX: usize>(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (base, indices) = (parser.parse_operand()?, parser.parse_operands()?);
    let (pointer, types) = (parser.parse_type()?, parser.parse_types()?);
    parser.resolve_operand(base, pointer, state)?;
    parser.resolve_operands(&indices, &types, state)?;
    let indices = state.operands()[FIRST_INDEX..].iter().map(|&index| parser.module().value(index));
    state.add_result_type(end_of_chain(pointer, indices.collect::<Result<Vec<_>>>()?)?.into());
    Ok(())
}

/// `"Subgroup" "ClusteredReduce" %x cluster_size(%n) : f32`
fn parse_clustered(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("execution_scope", parser.parse_stripped_attribute(Scope::DEFINITION)?);
    state.set("group_operation", parser.parse_stripped_attribute(GroupOperation::DEFINITION)?);
    let value = parser.parse_operand()?;
    let size = parser.at(Rule::operand).then(|| parser.parse_operand()).transpose()?;
    let ty = parser.parse_type()?;
    state.add_result_type(ty);
    parser.resolve_operand(value, ty, state)?;
    parser.resolve_operands_as(size.as_slice(), Type::i32(), state)
}

/// `"StorageBuffer" %p : vector<2xi32>`, where `%p` points to one element.
fn parse_block_read(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (storage_class, pointer, ty) = (parser.parse_enum()?, parser.parse_operand()?, parser.parse_type()?);
    let pointee = if ty.is_vector() { ty.element_type() } else { ty };
    state.add_result_type(ty);
    parser.resolve_operand(pointer, PointerType::new(pointee, storage_class).into(), state)
}

/// `<Subgroup> <Horizontal> %x : f32`
fn parse_quad_swap(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    state.set("execution_scope", parser.parse_stripped_attribute(Scope::DEFINITION)?);
    state.set("direction", parser.parse_stripped_attribute(QuadSwapDirection::DEFINITION)?);
    let value = parser.parse_operand()?;
    parser.parse_attributes(state)?;
    let ty = parser.parse_type()?;
    state.add_result_type(ty);
    parser.resolve_operand(value, ty, state)
}
