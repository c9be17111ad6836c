//! Affine expressions and maps together with the values that they are applied to.

use std::hash::Hash;
use std::ops::{Add, Mul, Neg, Sub};

use hashbrown::HashMap;
use mlirs_core::affine::{AffineBinaryOp, AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::ir::ValueRange;
use mlirs_core::{Module, ValueId};

use crate::ops::constant_index;

/// An affine expression of values, such as `%i * 8 + symbol(%n)`. A [`ValueId`] converts to a dimension, and an `i64`
/// to a constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AffineValueExpr {
    expr: AffineExpr,
    dims: Vec<ValueId>,
    symbols: Vec<ValueId>,
}

/// An affine map with its operands. It converts from one expression, and from a list of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AffineValueMap {
    pub(crate) map: AffineMap,
    pub(crate) operands: Vec<ValueId>,
}

impl AffineValueExpr {
    /// `value` as a dimension.
    pub fn dim(value: ValueId) -> Self {
        Self { expr: AffineExpr::dim(0), dims: vec![value], symbols: Vec::new() }
    }

    /// `value` as a symbol.
    pub fn symbol(value: ValueId) -> Self {
        Self { expr: AffineExpr::symbol(0), dims: Vec::new(), symbols: vec![value] }
    }

    /// The quotient, rounded down.
    #[must_use]
    pub fn floor_div(self, divisor: impl Into<Self>) -> Self {
        self.binary(AffineBinaryOp::FloorDiv, divisor.into())
    }

    /// The quotient, rounded up.
    #[must_use]
    pub fn ceil_div(self, divisor: impl Into<Self>) -> Self {
        self.binary(AffineBinaryOp::CeilDiv, divisor.into())
    }

    /// The remainder, from 0 up to the modulus.
    #[must_use]
    pub fn modulo(self, modulus: impl Into<Self>) -> Self {
        self.binary(AffineBinaryOp::Mod, modulus.into())
    }

    fn binary(self, op: AffineBinaryOp, right: Self) -> Self {
        let mut inputs = Inputs::default();
        let (left, right) = (self.adopted_by(&mut inputs), right.adopted_by(&mut inputs));
        Self { expr: AffineExpr::binary(op, left, right), dims: inputs.dims, symbols: inputs.symbols }
    }

    fn adopted_by(self, inputs: &mut Inputs<ValueId>) -> AffineExpr {
        inputs.adopt(&[self.expr], &self.dims, &self.symbols).swap_remove(0)
    }
}

impl AffineValueMap {
    /// `map` applied to `operands`: its dimensions, then its symbols.
    pub fn new(map: AffineMap, operands: impl IntoIterator<Item = ValueId>) -> Self {
        Self { map, operands: operands.into_iter().collect() }
    }

    /// The map.
    pub fn map(&self) -> &AffineMap {
        &self.map
    }

    /// The operands: the dimensions, then the symbols.
    pub fn operands(&self) -> &[ValueId] {
        &self.operands
    }

    pub(crate) fn of(map: &AffineMap, operands: ValueRange<'_>) -> Self {
        Self { map: map.clone(), operands: operands.ids() }
    }

    pub(crate) fn dims_and_symbols(&self) -> (&[ValueId], &[ValueId]) {
        self.operands.split_at(self.map.num_dims().min(self.operands.len()))
    }

    /// The operand that `leaf` stands for.
    pub(crate) fn operand(&self, leaf: &AffineExpr) -> Option<ValueId> {
        let (dims, symbols) = self.dims_and_symbols();
        match leaf.kind() {
            AffineExprKind::Dim(position) => dims.get(position as usize).copied(),
            AffineExprKind::Symbol(position) => symbols.get(position as usize).copied(),
            _ => None,
        }
    }

    /// The value of `result`, if it uses only operands that are constants.
    pub(crate) fn evaluate(&self, module: &Module, result: &AffineExpr) -> Option<i64> {
        evaluate(result, &self.map, &|input| constant_index(module.value(*self.operands.get(input)?).ok()?))
    }

    /// The result that `choose` prefers, if all are constant.
    pub(crate) fn constant(&self, module: &Module, choose: fn(i64, i64) -> i64) -> Option<i64> {
        let values = self.map.results().iter().map(|result| self.evaluate(module, result));
        values.reduce(|chosen, value| Some(choose(chosen?, value?)))?
    }

    /// One map with its results and then those of `other`.
    pub(crate) fn joined(&self, other: &Self) -> Self {
        let mut inputs = Inputs::default();
        let results = [self, other].map(|applied| {
            let (dims, symbols) = applied.dims_and_symbols();
            inputs.adopt(applied.map.results(), dims, symbols)
        });
        inputs.applied(results.concat())
    }

    pub(crate) fn with_results(&self, results: Vec<AffineExpr>) -> Self {
        let map = AffineMap::new(self.map.num_dims() as u32, self.map.num_symbols() as u32, results);
        Self { map, operands: self.operands.clone() }
    }
}

/// The value of `expr`, which is over the inputs of `map`, if `input` knows those that it needs.
pub(crate) fn evaluate(expr: &AffineExpr, map: &AffineMap, input: &dyn Fn(usize) -> Option<i64>) -> Option<i64> {
    match expr.kind() {
        AffineExprKind::Constant(value) => Some(value),
        AffineExprKind::Dim(position) => input(position as usize),
        AffineExprKind::Symbol(position) => input(map.num_dims() + position as usize),
        AffineExprKind::Binary(op, left, right) => {
            mlirs_core::base::with_room(|| op.apply(evaluate(left, map, input)?, evaluate(right, map, input)?))
        }
        _ => None,
    }
}

impl From<ValueId> for AffineValueExpr {
    fn from(value: ValueId) -> Self {
        Self::dim(value)
    }
}

impl From<i64> for AffineValueExpr {
    fn from(value: i64) -> Self {
        Self { expr: value.into(), dims: Vec::new(), symbols: Vec::new() }
    }
}

impl<T: Into<AffineValueExpr>> From<T> for AffineValueMap {
    fn from(result: T) -> Self {
        Self::from_iter([result])
    }
}

impl<T: Into<AffineValueExpr>, const N: usize> From<[T; N]> for AffineValueMap {
    fn from(results: [T; N]) -> Self {
        Self::from_iter(results)
    }
}

impl<T: Into<AffineValueExpr>> FromIterator<T> for AffineValueMap {
    fn from_iter<I: IntoIterator<Item = T>>(results: I) -> Self {
        let mut inputs = Inputs::default();
        let results = results.into_iter().map(|result| result.into().adopted_by(&mut inputs)).collect();
        inputs.applied(results)
    }
}

impl<T: Into<Self>> Add<T> for AffineValueExpr {
    type Output = Self;

    fn add(self, right: T) -> Self {
        self.binary(AffineBinaryOp::Add, right.into())
    }
}

impl<T: Into<Self>> Sub<T> for AffineValueExpr {
    type Output = Self;

    fn sub(self, right: T) -> Self {
        self.binary(AffineBinaryOp::Add, right.into().neg())
    }
}

impl<T: Into<Self>> Mul<T> for AffineValueExpr {
    type Output = Self;

    fn mul(self, right: T) -> Self {
        self.binary(AffineBinaryOp::Mul, right.into())
    }
}

impl Neg for AffineValueExpr {
    type Output = Self;

    fn neg(self) -> Self {
        Self { expr: -self.expr, ..self }
    }
}

/// The operands of a map that is being put together. Each is at most once a dimension and once a symbol.
pub(crate) struct Inputs<T> {
    dims: Vec<T>,
    symbols: Vec<T>,
    leaves: HashMap<(T, bool), AffineExpr>,
}

impl<T> Default for Inputs<T> {
    fn default() -> Self {
        Self { dims: Vec::new(), symbols: Vec::new(), leaves: HashMap::new() }
    }
}

impl<T: Copy + Eq + Hash> Inputs<T> {
    /// The dimension or the symbol that stands for `operand`.
    pub(crate) fn leaf(&mut self, operand: T, is_symbol: bool) -> AffineExpr {
        let leaf = self.leaves.entry((operand, is_symbol)).or_insert_with(|| {
            let list = if is_symbol { &mut self.symbols } else { &mut self.dims };
            list.push(operand);
            let position = list.len() as u32 - 1;
            if is_symbol { AffineExpr::symbol(position) } else { AffineExpr::dim(position) }
        });
        leaf.clone()
    }

    /// Takes in `dims` and `symbols`, and renumbers expressions over them.
    pub(crate) fn adopt(&mut self, exprs: &[AffineExpr], dims: &[T], symbols: &[T]) -> Vec<AffineExpr> {
        let dims: Vec<_> = dims.iter().map(|&operand| self.leaf(operand, false)).collect();
        let symbols: Vec<_> = symbols.iter().map(|&operand| self.leaf(operand, true)).collect();
        exprs.iter().map(|expr| expr.replace(&dims, &symbols)).collect()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = T> {
        self.dims.iter().chain(&self.symbols).copied()
    }

    pub(crate) fn map(&self, results: Vec<AffineExpr>) -> AffineMap {
        AffineMap::new(self.dims.len() as u32, self.symbols.len() as u32, results)
    }
}

impl Inputs<ValueId> {
    pub(crate) fn applied(&self, results: Vec<AffineExpr>) -> AffineValueMap {
        AffineValueMap::new(self.map(results), self.iter())
    }
}
