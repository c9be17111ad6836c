//! Lists such as `[4, %n]`. An attribute holds the numbers, with [`DYNAMIC`] in the place of each operand.

use mlirs_core::{
    Attribute, DYNAMIC, GrammarRule, OpAsmParser, OpAsmPrinter, OpRef, Operands, OperationState, Result, ValueRange,
};
use smallvec::SmallVec;

use super::{count_dynamic, ensure_bare};

/// How a grammar matches such a list: `list` holds any number of `operand` and `integer`.
#[derive(Clone, Copy)]
pub(crate) struct IndexListRules {
    list: GrammarRule,
    operand: GrammarRule,
    integer: GrammarRule,
}

impl IndexListRules {
    pub(crate) const fn new(list: GrammarRule, operand: GrammarRule, integer: GrammarRule) -> Self {
        Self { list, operand, integer }
    }

    /// Reads a list into the attribute `name`, and returns its operands.
    pub(crate) fn parse(
        self,
        parser: &mut dyn OpAsmParser,
        name: &str,
        state: &mut OperationState,
    ) -> Result<Operands> {
        let (mut numbers, mut operands) = (SmallVec::<[i64; 8]>::new(), Operands::default());
        parser.eat(self.list);
        loop {
            if parser.at(self.operand) {
                operands.push(parser.parse_operand()?);
                numbers.push(DYNAMIC);
            } else if parser.at(self.integer) {
                numbers.push(parser.parse_integer()?);
            } else {
                state.set(name, Attribute::i64_array(&numbers));
                return Ok(operands);
            }
        }
    }
}

/// `4, %n` between `open` and `close`.
pub(crate) fn print_index_list(
    printer: &mut dyn OpAsmPrinter,
    open: &str,
    numbers: &[i64],
    operands: ValueRange<'_>,
    close: &str,
) {
    printer.write_str(open);
    let mut operands = operands.iter();
    for (index, &number) in numbers.iter().enumerate() {
        printer.write_str(if index == 0 { "" } else { ", " });
        match (number == DYNAMIC).then(|| operands.next()).flatten() {
            Some(operand) => printer.print_operand(operand),
            None => printer.print_integer(number),
        }
    }
    printer.write_str(close);
}

/// The list of `noun`s has `length` entries, and an operand for each that is dynamic.
pub(crate) fn verify_index_list(
    op: OpRef<'_>,
    noun: &str,
    length: usize,
    numbers: &[i64],
    operands: ValueRange<'_>,
) -> Result<()> {
    ensure_bare!(op, numbers.len() == length, "expected {length} {noun} values, got {}", numbers.len());
    let dynamic = count_dynamic(numbers);
    ensure_bare!(op, operands.len() == dynamic, "expected {dynamic} dynamic {noun} values");
    Ok(())
}
