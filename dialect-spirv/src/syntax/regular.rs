//! The forms that only list an op's parts.

use mlirs_core::{OpAsmPrinter, OpRef, Operation, Result, Syntax, Type};

use super::form::Piece::{AllOperands, Case, Cases, Dictionary, Literal, Operands, Other, ResultType, Text, Types};
use super::form::{END, Piece, exactly, forms, parse_listed, print_pieces, read_parts};
use super::{Rule, fall_back_unless, print_quoted};
use crate::types::expect;
use crate::{ImageOperands, PointerType, SampledImageType};

const FIRST_TYPE: Piece = Types(" : ", 0, 1);
const ALL_TYPES: Piece = Types(" : ", 0, END);
const TO_RESULT: Piece = ResultType(" -> ");
const ONLY_RESULT: Piece = ResultType(" : ");
const LEADING_CASES: Piece = Cases(" ");

// Arithmetic, logic, bits and casts.
forms! {
    BARE = bare, listed, [Dictionary];
    LISTED = listed, listed, [AllOperands, Dictionary, ALL_TYPES];
    LISTED_TO_RESULT = listed_to_result, listed, [AllOperands, Dictionary, ALL_TYPES, TO_RESULT];
    CONDITION = condition, | | [Type::i1()], [AllOperands, Dictionary];
    UNDEFINED = undefined, listed, [Dictionary, ONLY_RESULT];
    /// The result has the type of the first operand.
    TWO_TYPES = two_types, |first, second| [first, second] -> first, [AllOperands, Dictionary, ALL_TYPES];
    SELECT = two_types, |condition, ty| [condition, ty, ty] -> ty, [AllOperands, Dictionary, Types(" : ", 0, 2)];
    BIT_FIELD_EXTRACT = bit_field, |base, offset, count| [base, offset, count] -> base,
        [AllOperands, Dictionary, ALL_TYPES];
    BIT_FIELD_INSERT = bit_field, |base, offset, count| [base, base, offset, count] -> base,
        [AllOperands, Dictionary, Types(" : ", 1, END)];
    DOT = dot, |vector| [vector, vector], [AllOperands, Dictionary, FIRST_TYPE, TO_RESULT];
    INTEGER_DOT = integer_dot, |vector, sum| [vector, vector] -> sum,
        [AllOperands, Case(0), Dictionary, FIRST_TYPE, TO_RESULT];
    ACCUMULATING_DOT = integer_dot, |vector, sum| [vector, vector, sum] -> sum,
        [AllOperands, Case(0), Dictionary, FIRST_TYPE, TO_RESULT];
    VECTOR_SCALING = vector_scaling, listed, [AllOperands, Dictionary, Types(" : (", 0, END), ResultType(") -> ")];
    CAST = cast, listed, [AllOperands, Dictionary, FIRST_TYPE, ResultType(" to ")];
    POINTER_TO_INTEGER = pointer_to_int, listed, [AllOperands, Dictionary, FIRST_TYPE, ResultType(" to ")];
    INTEGER_TO_POINTER = int_to_pointer, listed, [AllOperands, Dictionary, FIRST_TYPE, ResultType(" to ")];
}

// Extended instruction sets.
forms! {
    FREXP = frexp, listed, [Dictionary, AllOperands, FIRST_TYPE, TO_RESULT];
    PACK = pack, listed, [Dictionary, AllOperands, FIRST_TYPE, TO_RESULT];
    UNPACK = unpack, listed, [Dictionary, AllOperands, FIRST_TYPE, TO_RESULT];
    LDEXP = ldexp, listed, [Dictionary, Other(print_typed_operands), TO_RESULT];
    MIX = mix, listed, [Dictionary, Other(print_typed_operands), TO_RESULT];
    PRINTF = printf, listed, [Operands(" ", 0, 1), Operands(" ", 1, END), Dictionary, ALL_TYPES, TO_RESULT];
}

// Composites and matrices.
forms! {
    CONSTRUCT = construct, listed,
        [Other(has_operands::<1>), AllOperands, Dictionary, Types(" : (", 0, END), ResultType(") -> ")];
    EXTRACT_DYNAMIC = extract_dynamic, |vector, index| [vector, index] -> vector.element_type(),
        [Operands(" ", 0, 1), Operands("[", 1, 2), Text("]"), Dictionary, ALL_TYPES];
    SHUFFLE = shuffle, listed, [Dictionary, Literal(" ", 0), AllOperands, ALL_TYPES, TO_RESULT];
    MATRIX_VECTOR = matrix_vector, listed, [AllOperands, Dictionary, ALL_TYPES, TO_RESULT];
    VECTOR_MATRIX = vector_matrix, listed, [AllOperands, Dictionary, ALL_TYPES, TO_RESULT];
    MATRIX_LENGTH = matrix_length, | | [] -> Type::i32(), [Dictionary, Literal(" : ", 0)];
    MATRIX_LOAD = matrix_load, listed, [AllOperands, Case(0), Case(1), Other(print_alignment), ALL_TYPES, TO_RESULT];
    MATRIX_STORE = matrix_store, listed, [AllOperands, Case(0), Case(1), Other(print_alignment), ALL_TYPES];
    MATRIX_MUL_ADD = matrix_mul_add, |a, b, c| [a, b, c] -> c,
        [AllOperands, Case(0), Dictionary, Types(" : ", 0, 2), TO_RESULT];
}

// Memory, atomics and barriers.
forms! {
    ACCESS_CHAIN = access_chain, listed,
        [Other(has_operands::<2>), Operands(" ", 0, 1), Operands("[", 1, END), Text("]"), Dictionary, ALL_TYPES, TO_RESULT];
    POINTER_CHAIN = pointer_chain, listed,
        [Operands(" ", 0, 1), Operands("[", 1, 2), Operands(" ", 2, END), Text("]"), Dictionary, ALL_TYPES, TO_RESULT];
    ATOMIC_STEP = atomic, |pointer| [pointer] -> pointee(pointer)?, [LEADING_CASES, AllOperands, Dictionary, FIRST_TYPE];
    ATOMIC_UPDATE = atomic, |pointer| [pointer, pointee(pointer)?] -> pointee(pointer)?,
        [LEADING_CASES, AllOperands, Dictionary, FIRST_TYPE];
    ATOMIC_COMPARE = atomic_compare, |pointer| [pointer, pointee(pointer)?, pointee(pointer)?] -> pointee(pointer)?,
        [LEADING_CASES, AllOperands, Dictionary, FIRST_TYPE];
    CONTROL_BARRIER = control_barrier, listed, [Cases(", "), Dictionary];
    MEMORY_BARRIER = memory_barrier, listed, [Cases(", "), Dictionary];
    SPLIT_BARRIER = split_barrier, listed, [LEADING_CASES, Dictionary];
}

// Groups.
forms! {
    GROUP_REDUCTION = group_reduction, |ty| [ty] -> ty, [LEADING_CASES, AllOperands, Dictionary, FIRST_TYPE];
    GROUP_CLUSTERED = group_clustered, listed, [
        LEADING_CASES, Operands(" ", 0, 1), Operands(" cluster_size(", 1, END), Other(close_if_operands::<2>),
        Dictionary, ALL_TYPES, TO_RESULT,
    ];
    GROUP_ROTATE = group_rotate, listed, [
        LEADING_CASES, Operands(" ", 0, 2), Operands(", cluster_size(", 2, END), Other(close_if_operands::<3>),
        Dictionary, ALL_TYPES, TO_RESULT,
    ];
    GROUP_BROADCAST = group_broadcast, |ty, id| [ty, id] -> ty, [LEADING_CASES, AllOperands, Dictionary, ALL_TYPES];
    GROUP_SHUFFLE = group_shuffle, |ty, id| [ty, id] -> ty, [LEADING_CASES, AllOperands, Dictionary, ALL_TYPES];
    GROUP_QUAD_SWAP = group_quad_swap, |ty, direction| [ty, direction] -> ty,
        [LEADING_CASES, Operands(" ", 0, 1), Operands(" ", 1, 2), Dictionary, ALL_TYPES];
    GROUP_ELECT = group_elect, listed, [LEADING_CASES, Dictionary, ONLY_RESULT];
    GROUP_VOTE = group_vote, | | [Type::i1()], [LEADING_CASES, AllOperands, Dictionary, ONLY_RESULT];
    GROUP_ALL_EQUAL = group_all_equal, listed, [LEADING_CASES, AllOperands, Dictionary, FIRST_TYPE, ResultType(", ")];
    GROUP_BALLOT = group_ballot, | | [Type::i1()], [LEADING_CASES, AllOperands, Dictionary, ONLY_RESULT];
    SUBGROUP_BALLOT = subgroup_ballot, | | [Type::i1()], [AllOperands, Dictionary, ONLY_RESULT];
    BALLOT_FIND = ballot_find, listed, [LEADING_CASES, AllOperands, Dictionary, FIRST_TYPE, ResultType(", ")];
    BALLOT_COUNT = ballot_count, listed, [LEADING_CASES, AllOperands, Dictionary, FIRST_TYPE, TO_RESULT];
}

// Images.
forms! {
    IMAGE_OF_SAMPLED = same_type, |sampled| [sampled] -> expect::<SampledImageType>(sampled)?.image(),
        [AllOperands, Dictionary, FIRST_TYPE];
    IMAGE_READ = image_read, listed,
        [Operands(" ", 0, 2), Other(print_image_operands), Operands(", ", 2, END), Dictionary, ALL_TYPES, TO_RESULT];
    IMAGE_WRITE = image_write, listed,
        [Operands(" ", 0, 3), Other(print_image_operands), Operands(", ", 3, END), Dictionary, ALL_TYPES];
    IMAGE_COMPARE = image_compare, listed,
        [Operands(" ", 0, 3), Other(print_image_operands), Operands(", ", 3, END), Dictionary, ALL_TYPES, TO_RESULT];
}

// Terminators, symbols and constants.
forms! {
    MERGE = merge, listed, [Dictionary, AllOperands, ALL_TYPES];
    YIELD = yield_value, listed, [Dictionary, AllOperands, ALL_TYPES];
    SYMBOL_USE = symbol_use, listed, [Literal(" ", 0), Dictionary, ONLY_RESULT];
    REPLICATE = replicate, listed, [Literal(" [", 0), ResultType("] : "), Dictionary];
    GRAPH_CONSTANT = undefined, listed, [Other(print_all_attributes), ONLY_RESULT];
}

#[inline]
fn pointee(pointer: Type) -> Result<Type> {
    Ok(expect::<PointerType>(pointer)?.pointee())
}

fn has_operands<const LEAST: usize>(_: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    fall_back_unless(op.operands().len() >= LEAST)
}

fn close_if_operands<const COUNT: usize>(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.write_str(if op.operands().len() >= COUNT { ")" } else { "" });
    Ok(())
}

fn print_all_attributes(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    printer.print_attributes(op, &[]);
    Ok(())
}

fn print_typed_operands(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    for (index, operand) in op.operands().iter().enumerate() {
        printer.write_str(if index == 0 { " " } else { ", " });
        printer.print_operand(operand);
        printer.write_str(" : ");
        printer.print_type(operand.ty());
    }
    Ok(())
}

/// Prints the dictionary too, because an alignment that follows no memory operand can only be read from there.
fn print_alignment(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let elided: &[&str] = match op.attribute("memory_operand").and(op.attribute("alignment")) {
        Some(alignment) => {
            printer.write_str(", ");
            printer.print_attribute_without_type(alignment);
            &["matrix_layout", "memory_operand", "alignment"]
        }
        None => &["matrix_layout", "memory_operand"],
    };
    printer.print_attributes(op, elided);
    Ok(())
}

fn print_image_operands(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    // MLIR prints this space even if nothing follows it.
    printer.write_str(" ");
    if let Some(options) = op.attributes().read::<ImageOperands>("image_operands") {
        printer.write_str("[");
        print_quoted(printer, options);
        printer.write_str("]");
    }
    Ok(())
}
