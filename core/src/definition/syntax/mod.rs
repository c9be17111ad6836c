//! What a dialect's custom syntax is written against: the grammar macro, and the parser and printer traits.

mod forms;
pub(crate) mod grammar;
pub(crate) mod literals;
pub(crate) mod parser;
mod printer;

pub use grammar::GrammarRule;
pub use parser::{Argument, AsmParser, OpAsmParser, Operands, Types, UnresolvedOperand};
pub use printer::{OpAsmPrinter, Printable, RegionStyle};
