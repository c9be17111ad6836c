//! The turns in which an op runs, and the elements that an access touches in each.

use mlirs_core::{OpRef, Operation, Region, Value};

use super::linear::{Constraint, Linear};
use super::model::{Model, Side, regions_around};
use super::system::System;
use super::{Interval, MemoryAccess};

/// The values of the induction variables around an op for which it runs. Its answers are `None` past a bound on work.
#[derive(Clone, Debug)]
pub struct IterationDomain<'m> {
    counters: Vec<Value<'m>>,
    symbols: Vec<Value<'m>>,
    /// The counters, then the symbols.
    inputs: Vec<Linear>,
    system: System,
    is_exact: bool,
}

/// Which elements of its memref an access touches at each point of its domain.
#[derive(Clone, Debug)]
pub struct AccessRelation<'m> {
    domain: IterationDomain<'m>,
    element: Vec<Linear>,
}

impl<'m> IterationDomain<'m> {
    /// The domain of `op`, from the loops and the `affine.if` ops around it in its function.
    pub fn of(op: impl Operation<'m>) -> Self {
        Self::new(op.as_op(), Model::around(op.as_op()))
    }

    /// The induction variables, outermost first.
    pub fn counters(&self) -> &[Value<'m>] {
        &self.counters
    }

    /// The other values that it depends on.
    pub fn symbols(&self) -> &[Value<'m>] {
        &self.symbols
    }

    /// If not, it may hold points at which the op does not run, as under an `scf.if`.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether the op never runs, whatever the symbols are.
    pub fn is_empty(&self) -> Option<bool> {
        self.system.is_empty()
    }

    /// Whether it holds a point whose first counters and first symbols have these values.
    pub fn contains(&self, counters: &[i64], symbols: &[i64]) -> Option<bool> {
        self.system.has_point_with(&self.point(counters, symbols))
    }

    /// The values that each counter takes. `None` if the domain is empty.
    pub fn bounds(&self) -> Option<Vec<Interval>> {
        self.ranges(&self.inputs[..self.counters.len()])
    }

    fn new(op: OpRef<'m>, mut model: Model<'m>) -> Self {
        let loops = regions_around(op).filter_map(|region| region.parent_op().as_loop());
        let mut counters: Vec<_> = loops.flat_map(|it| it.counters.into_iter().rev()).map(|it| it.variable).collect();
        counters.reverse();
        let mut inputs: Vec<_> = counters.iter().map(|&counter| model.value(Side::Source, counter)).collect();
        let symbols = std::mem::take(&mut model.symbols);
        inputs.extend(symbols.iter().map(|&symbol| model.value(Side::Source, symbol)));
        Self { counters, symbols, inputs, system: model.system, is_exact: model.is_exact }
    }

    fn point(&self, counters: &[i64], symbols: &[i64]) -> Vec<Constraint> {
        let (own_counters, own_symbols) = self.inputs.split_at(self.counters.len());
        let pairs = own_counters.iter().zip(counters).chain(own_symbols.iter().zip(symbols));
        pairs.map(|(input, &value)| input.equals(value)).collect()
    }

    fn ranges(&self, sums: &[Linear]) -> Option<Vec<Interval>> {
        match self.is_empty() {
            Some(true) => None,
            Some(false) => Some(sums.iter().map(|sum| self.system.range_of(sum)).collect()),
            None => Some(vec![Interval::ALL; sums.len()]),
        }
    }
}

impl<'m> AccessRelation<'m> {
    /// `None` if the elements of `access` are not known.
    pub fn of(access: MemoryAccess<'m>) -> Option<Self> {
        let mut model = Model::around(access.op);
        let element = access.element(&mut model, Side::Source)?;
        Some(Self { domain: IterationDomain::new(access.op, model), element })
    }

    /// Where the access runs. Its symbols include those of the subscripts.
    pub fn domain(&self) -> &IterationDomain<'m> {
        &self.domain
    }

    /// Whether it touches `element` at a point whose first counters and first symbols have these values.
    pub fn touches(&self, counters: &[i64], symbols: &[i64], element: &[i64]) -> Option<bool> {
        let mut point = self.domain.point(counters, symbols);
        point.extend(self.element.iter().zip(element).map(|(subscript, &value)| subscript.equals(value)));
        self.domain.system.has_point_with(&point)
    }

    /// The values that each subscript takes. `None` if the access never runs.
    pub fn bounds(&self) -> Option<Vec<Interval>> {
        self.domain.ranges(&self.element)
    }
}
