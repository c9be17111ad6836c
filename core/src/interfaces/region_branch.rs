//! How control and values flow into, between and out of an op's regions.

use std::fmt::Display;

use crate::base::Result;
use crate::definition::signature::is_well_formed;
use crate::definition::{Constants, Traits};
use crate::ir::{BlockRef, OpRef, Operation, Region, RegionRef, ValueRange};

/// Lists the ways that control may take through an op's regions. It may leave out those that the constants rule out.
pub struct RegionBranch(pub for<'m> fn(OpRef<'m>, Constants<'m>) -> Option<Vec<Edge<'m>>>);

impl RegionBranch {
    /// For an op that runs one of its regions once, and passes nothing into it.
    pub const ONCE: Self = Self(|op, _| Some(Edge::through(op, op.operands().slice(..0), op.regions())));

    /// For a [`LoopLike`](super::LoopLike) op with one block, whose terminator passes the carried values on.
    pub const LOOP: Self = Self(|op, _| Edge::of_loop(op));
}

/// One way from a [`BranchPoint`], along which its operands become `inputs`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Edge<'m> {
    /// The terminator that it starts at; `None` for the start of the op.
    pub from: Option<OpRef<'m>>,
    /// The region that it enters; `None` if it leaves the op.
    pub to: Option<RegionRef<'m>>,
    /// The values that it passes.
    pub operands: ValueRange<'m>,
    /// The arguments or results that they become.
    pub inputs: ValueRange<'m>,
}

impl<'m> Edge<'m> {
    /// The edges of an op that runs one of `regions`, with `operands` as its arguments, and takes its results from a
    /// terminator without successors. An empty region is skipped.
    pub fn through(op: OpRef<'m>, operands: ValueRange<'m>, regions: impl Iterator<Item = RegionRef<'m>>) -> Vec<Self> {
        let (entry, mut edges) = (BranchPoint::entry(op, operands), Vec::new());
        for region in regions {
            edges.push(if region.is_empty() {
                entry.to_results()
            } else {
                entry.to_region(region, region.arguments())
            });
            let exits = region.blocks().filter_map(BlockRef::terminator).filter(|last| last.successors().len() == 0);
            edges.extend(exits.map(|last| BranchPoint::exit(op, last, last.operands()).to_results()));
        }
        edges
    }

    fn of_loop(op: OpRef<'m>) -> Option<Vec<Self>> {
        let (shape, body) = (op.as_loop()?, op.regions().next()?);
        let (entry, trips) = (BranchPoint::entry(op, shape.inits), shape.trip_count());
        let exit = BranchPoint::exit(op, body.single_block()?.terminator()?, shape.yielded);
        let edges = [
            (trips != Some(0), entry.to_region(body, shape.iter_args)),
            (trips.is_none_or(|trips| trips == 0), entry.to_results()),
            (trips.is_none_or(|trips| trips > 1), exit.to_region(body, shape.iter_args)),
            (trips != Some(0), exit.to_results()),
        ];
        Some(edges.into_iter().filter_map(|(is_possible, edge)| is_possible.then_some(edge)).collect())
    }
}

impl<'m> OpRef<'m> {
    /// The ways that control may take through its regions, if it is a [`RegionBranch`]. An argument that is the input
    /// of no edge, such as an induction variable, is the op's own doing.
    pub fn region_edges(self, constants: Constants<'m>) -> Option<Vec<Edge<'m>>> {
        self.interface::<RegionBranch>().filter(|_| is_well_formed(self))?.0(self, constants)
    }
}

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

    /// The edge on which its values become `inputs`, which are arguments of `region`.
    pub fn to_region(self, region: RegionRef<'m>, inputs: ValueRange<'m>) -> Edge<'m> {
        Edge { from: self.terminator, to: Some(region), operands: self.operands, inputs }
    }

    /// The edge on which its values become the results of the op.
    pub fn to_results(self) -> Edge<'m> {
        Edge { from: self.terminator, to: None, operands: self.operands, inputs: self.op.results() }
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
