//! Instructions that have no op of their own.
//!
//! Their `words` are what follows the result. `unit` stands for the next operand, an `array<i32>` for literal words, a
//! string for an `OpString`, and a type, a symbol or a constant for its id. These ops have no custom form, so MLIR reads
//! them as unknown ones.

use mlirs_core::constraints::{ArrayAttr, StringAttr, TypeAttr};
use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, OpRef, Operation, Result, Traits, ensure, ops};

use crate::Opcode;
use crate::constraints::VALUE;
use crate::grammar::{Feature, Grammar, is_plain_instruction, opcode_called};
use crate::rules::{in_function, in_module};

ops! {
    pub(in crate::ops) static OPS;

    {
        /// Any instruction inside a function. An `OpExtInst` has its `set`, and its words start with its number.
        InstructionOp "spirv.mlir.instruction";
    } {
        operands { operands[*]: VALUE }
        results { result[?]: VALUE }
        attributes { opcode: StringAttr, set[?]: StringAttr, words: ArrayAttr }
        .checks(&[in_function, verify_instruction])
    }

    {
        /// An `OpSpecConstantOp` that a type or a symbol refers to, or that no function uses.
        GlobalSpecConstantOperationOp "spirv.GlobalSpecConstantOperation";
    } {
        attributes { ty "type": TypeAttr, sym_name: StringAttr, opcode: StringAttr, words: ArrayAttr }
        .traits(&[Traits::SYMBOL]).preconditions(&[in_module]).checks(&[verify_global_operation])
    }
}

fn verify_instruction(op: OpRef<'_>) -> Result<()> {
    let instruction = op.try_cast::<InstructionOp>()?;
    let opcode = opcode_of(op, instruction.opcode())?;
    ensure!(op, is_plain_instruction(opcode), "cannot be an Op{opcode:?}, which is a part of the module's structure");
    let is_extended = opcode == spirv::Op::ExtInst;
    ensure!(op, instruction.set().is_some() == is_extended, "must have a 'set' if it is an OpExtInst, and only then");
    let mut grammar = Grammar::default();
    ensure!(op, op.results().is_empty() || grammar.head_of(opcode).0, "cannot have a result as an Op{opcode:?}");
    let set = is_extended.then(|| Attribute::string(""));
    verify_words(op, opcode, set.iter().chain(instruction.words()), &mut grammar)
}

fn verify_global_operation(op: OpRef<'_>) -> Result<()> {
    let operation = op.try_cast::<GlobalSpecConstantOperationOp>()?;
    let opcode = opcode_of(op, operation.opcode())?;
    let is_allowed = Opcode::from_value(opcode as u32).is_some_and(Opcode::can_be_spec_constant);
    ensure!(op, is_allowed, "cannot be an Op{opcode:?}, which makes no specialization constant");
    verify_words(op, opcode, operation.words().iter(), &mut Grammar::default())
}

fn opcode_of(op: OpRef<'_>, name: &[u8]) -> Result<spirv::Op> {
    opcode_called(name)
        .ok_or_else(|| op.emit_op_error(format_args!("names no instruction by \"{}\"", name.escape_ascii())))
}

/// The grammar of the instruction must have an id where the words stand for one, and only there.
fn verify_words<'a>(
    op: OpRef<'_>,
    opcode: spirv::Op,
    words: impl Iterator<Item = &'a Attribute>,
    grammar: &mut Grammar,
) -> Result<()> {
    let (mut numbers, mut ids, mut operands) = (Vec::new(), Vec::new(), 0);
    for word in words {
        operands += usize::from(word.is_unit());
        match word.as_i32_array() {
            Some(literals) => numbers.extend(literals.iter().map(|literal| literal.cast_unsigned())),
            None => {
                ids.push(numbers.len());
                numbers.push(0);
            }
        }
    }
    let found = op.operands().len();
    ensure!(op, found == operands, "has {found} operand(s), but its words have a place for {operands}");
    let wanted = grammar
        .positions_of_ids(Feature::Instruction(opcode), &numbers)
        .map_err(|mismatch| op.emit_op_error(mismatch))?;
    // The sets of extended instructions have grammars of their own.
    let fits = wanted == ids || opcode == spirv::Op::ExtInst;
    ensure!(op, fits, "has a literal where an Op{opcode:?} has an id, or the reverse");
    Ok(())
}
