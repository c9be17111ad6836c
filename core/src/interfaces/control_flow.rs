//! The types of the values that flow into, between and out of an op's regions. Call these rules from a
//! [`region_verifier`](crate::OpDefinition::region_verifier).

use std::fmt::Display;

use crate::base::Result;
use crate::data::Type;
use crate::definition::Traits;
use crate::ensure;
use crate::ir::{BlockRef, OpRef, Operation, Region, ValueRange};

/// A place where control moves on with some values: the start of an op, or a terminator in one of its regions.
#[derive(Clone, Copy)]
pub struct BranchPoint<'m> {
    op: OpRef<'m>,
    terminator: Option<OpRef<'m>>,
    operands: ValueRange<'m>,
}

impl<'m> BranchPoint<'m> {
    /// The start of `op`, which passes on `operands`.
    pub fn entry(op: impl Operation<'m>, operands: ValueRange<'m>) -> Self {
        Self { op: op.as_op(), terminator: None, operands }
    }

    /// A terminator in a region of `op`, which passes on `operands`.
    pub fn exit(op: impl Operation<'m>, terminator: impl Operation<'m>, operands: ValueRange<'m>) -> Self {
        Self { op: op.as_op(), terminator: Some(terminator.as_op()), operands }
    }

    /// Checks that its values can become `inputs`, which are arguments of the op's region of that index.
    #[inline]
    pub fn verify_edge_to_region(self, index: usize, inputs: ValueRange<'m>) -> Result<()> {
        self.verify_edge(&format_args!("Region #{index}"), inputs)
    }

    /// Checks that its values can become the results of the op.
    #[inline]
    pub fn verify_edge_to_results(self) -> Result<()> {
        self.verify_edge(&"parent", self.op.results())
    }

    fn verify_edge(self, successor: &dyn Display, inputs: ValueRange<'m>) -> Result<()> {
        let (passed, needed) = (self.operands.len(), inputs.len());
        let mismatch = self.operands.types().zip(inputs.types()).enumerate().find(|(_, (from, to))| from != to);
        let fault = match mismatch {
            _ if passed != needed => {
                format!("region branch point has {passed} operands, but region successor needs {needed} inputs")
            }
            Some((index, (from, to))) => {
                format!("successor operand type #{index} '{from}' should match successor input type #{index} '{to}'")
            }
            None => return Ok(()),
        };
        let source = self.terminator.map_or("parent".into(), |terminator| format!("Operation {}", terminator.name()));
        let error =
            self.op.emit_op_error(format_args!("along control flow edge from {source} to {successor}: {fault}"));
        Err(error.with_related(self.terminator.unwrap_or(self.op).emit_error("region branch point")))
    }
}

/// For an op that passes nothing into its regions: each [return-like](Traits::RETURN_LIKE) terminator in them gives
/// values of the op's result types.
pub fn verify_returned_values(op: OpRef<'_>) -> Result<()> {
    let terminators = op.regions().flat_map(Region::blocks).filter_map(BlockRef::last_op);
    terminators
        .filter(|terminator| terminator.has(Traits::RETURN_LIKE))
        .try_for_each(|terminator| BranchPoint::exit(op, terminator, terminator.operands()).verify_edge_to_results())
}

/// The values that a loop carries have the same types at the start, as `arguments` of the body, at the end of each
/// turn, and as its `results`. `yielded` and `results` are left out for a loop that has no such values.
pub fn verify_carried_values<'m>(
    op: impl Operation<'m>,
    inits: ValueRange<'m>,
    arguments: ValueRange<'m>,
    yielded: Option<ValueRange<'m>>,
    results: Option<ValueRange<'m>>,
) -> Result<()> {
    // The edge from the terminator reports a loop that yields nothing.
    let yielded = yielded.filter(|values| !values.is_empty()).unwrap_or(arguments);
    let results = results.unwrap_or(arguments);
    for (first, second, subject) in [
        (inits.len(), arguments.len(), "inits and region iter_args"),
        (arguments.len(), yielded.len(), "region iter_args and yielded values"),
        (results.len(), arguments.len(), "loop results and region iter_args"),
    ] {
        ensure!(op, first == second, "different number of {subject}: {first} != {second}");
    }
    let differ = |index: usize, (first_noun, first): (&str, Type), (noun, second): (&str, Type)| {
        op.emit_op_error(format_args!(
            "{index}-th {first_noun} and {index}-th {noun} have different type: '{first}' != '{second}'"
        ))
    };
    for (index, ((init, argument), yielded)) in inits.types().zip(arguments.types()).zip(yielded.types()).enumerate() {
        if init != argument {
            return Err(differ(index, ("init", init), ("region iter_arg", argument)));
        }
        if argument != yielded {
            return Err(differ(index, ("region iter_arg", argument), ("yielded value", yielded)));
        }
    }
    match arguments.iter().zip(results).find(|(argument, result)| argument.ty() != result.ty()) {
        // MLIR's message says 0 for every position, so a note gives the true one.
        Some((argument, result)) => Err(differ(0, ("region iter_arg", argument.ty()), ("loop result", result.ty()))
            .with_note(format_args!("the types differ at result #{}", result.position()))),
        None => Ok(()),
    }
}
