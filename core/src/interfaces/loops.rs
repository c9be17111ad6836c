//! Ops that run their regions repeatedly.

use crate::base::Result;
use crate::data::Type;
use crate::definition::signature::is_well_formed;
use crate::ensure;
use crate::ir::{OpRef, Operation, Value, ValueRange};

/// Describes an op that runs its regions repeatedly.
pub struct LoopLike(pub for<'m> fn(OpRef<'m>) -> Option<Loop<'m>>);

impl LoopLike {
    /// For a loop of which nothing more is known.
    pub const OPAQUE: Self = Self(|op| Some(Loop::new(op)));
}

/// One loop.
#[derive(Clone)]
#[non_exhaustive]
pub struct Loop<'m> {
    /// The op, all of whose regions belong to the loop.
    pub op: OpRef<'m>,
    /// Its induction variables, outermost first; none if it does not count.
    pub counters: Vec<Counter<'m>>,
    /// What the carried values start as.
    pub inits: ValueRange<'m>,
    /// The carried values within a turn.
    pub iter_args: ValueRange<'m>,
    /// The carried values at the end of a turn; none if no operands give them.
    pub yielded: ValueRange<'m>,
}

/// An induction variable, which goes from `lower` up to, but not including, `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter<'m> {
    /// The argument that holds it.
    pub variable: Value<'m>,
    /// Its first value.
    pub lower: Bound<'m>,
    /// Where it stops.
    pub upper: Bound<'m>,
    /// What each turn adds.
    pub step: Bound<'m>,
}

/// A limit or the step of a [`Counter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bound<'m> {
    /// This number.
    Constant(i64),
    /// This value, read as signed.
    Value(Value<'m>),
    /// Something else, such as the least result of an affine map.
    Other,
}

impl<'m> Loop<'m> {
    /// A loop that neither counts nor carries values.
    pub fn new(op: impl Operation<'m>) -> Self {
        let none = op.operands().slice(..0);
        Self { op: op.as_op(), counters: Vec::new(), inits: none, iter_args: none, yielded: none }
    }

    /// Adds induction variables.
    #[must_use]
    pub fn counting(mut self, counters: impl IntoIterator<Item = Counter<'m>>) -> Self {
        self.counters.extend(counters);
        self
    }

    /// Sets the values that go from turn to turn.
    #[must_use]
    pub fn carrying(self, inits: ValueRange<'m>, iter_args: ValueRange<'m>, yielded: ValueRange<'m>) -> Self {
        Self { inits, iter_args, yielded, ..self }
    }

    /// How often the body runs, if it counts between constants.
    pub fn trip_count(&self) -> Option<u64> {
        let (first, rest) = self.counters.split_first()?;
        rest.iter().try_fold(first.trip_count()?, |product, counter| product.checked_mul(counter.trip_count()?))
    }

    /// Whether `value` is the same in every turn because it is not defined in the loop.
    pub fn is_defined_outside(&self, value: Value<'m>) -> bool {
        let home = value.parent_block().and_then(|block| block.parent_op());
        !std::iter::successors(home, |op| op.parent_op()).any(|op| op == self.op)
    }
}

impl Counter<'_> {
    /// How many values it takes, if its bounds and its step are constants.
    pub fn trip_count(self) -> Option<u64> {
        let (lower, upper, step) = (self.lower.constant()?, self.upper.constant()?, self.step.constant()?);
        (step > 0).then(|| upper.max(lower).abs_diff(lower).div_ceil(step.unsigned_abs()))
    }
}

impl Bound<'_> {
    /// The number that it is, or that a constant op gives.
    pub fn constant(self) -> Option<i64> {
        match self {
            Self::Constant(number) => Some(number),
            Self::Value(value) => value.constant()?.as_i64(),
            Self::Other => None,
        }
    }
}

impl<'m> OpRef<'m> {
    /// The loop that it is, if it is [`LoopLike`].
    pub fn as_loop(self) -> Option<Loop<'m>> {
        self.interface::<LoopLike>().filter(|_| is_well_formed(self))?.0(self)
    }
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
