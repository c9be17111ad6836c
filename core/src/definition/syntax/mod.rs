//! Custom syntax: the grammar macro, the forms that follow from a rule's tags, and the parser and printer traits that
//! irregular forms are written against.

mod binding;
pub(crate) mod form;
pub(crate) mod grammar;
pub(crate) mod matching;
pub(crate) mod parser;
mod printer;
pub(crate) mod spelling;

pub use grammar::GrammarRule;
pub use parser::{Argument, Arguments, AsmParser, OpAsmParser, Operands, Types, UnresolvedOperand};
pub use printer::{OpAsmPrinter, Printable, RegionStyle};

use crate::base::Result;
use crate::ir::{OpRef, OperationState};

type Parse = fn(&mut dyn OpAsmParser, &mut OperationState) -> Result<()>;
type Print = fn(&mut dyn OpAsmPrinter, OpRef<'_>) -> Result<()>;

/// The custom form of a family of ops: what follows the name. Most are `Rule::name.syntax()`, which reads and prints
/// by the [tags of the rule](crate::grammar).
#[derive(Clone, Copy)]
pub struct Syntax {
    pub(crate) rule: GrammarRule,
    pub(crate) by_hand: Option<(Parse, Print)>,
    pub(crate) completion: Option<Parse>,
    pub(crate) exception: Option<fn(OpRef<'_>) -> bool>,
}

impl Syntax {
    /// An irregular form. `parse` reads what `rule` matched, and `print` prints that. An op that `print` fails on is
    /// printed in generic form.
    pub const fn new(rule: GrammarRule, parse: Parse, print: Print) -> Self {
        Self { by_hand: Some((parse, print)), ..Self::tagged(rule) }
    }

    /// Runs `complete` once all of the op has been read, to check or add what the rule cannot say.
    pub const fn then(self, complete: Parse) -> Self {
        Self { completion: Some(complete), ..self }
    }

    /// Prints an op in generic form if `is_exception` says so. An op that the rule has no place for needs no such test.
    pub const fn unless(self, is_exception: fn(OpRef<'_>) -> bool) -> Self {
        Self { exception: Some(is_exception), ..self }
    }

    #[doc(hidden)]
    pub const fn tagged(rule: GrammarRule) -> Self {
        Self { rule, by_hand: None, completion: None, exception: None }
    }
}
