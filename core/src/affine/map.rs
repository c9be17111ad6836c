//! Affine maps.

use super::{AffineExpr, AffineExprKind};

/// A function from dimensions and symbols to a list of affine expressions.
///
/// ```
/// use mlirs_core::affine::{AffineExpr, AffineMap};
///
/// let map = AffineMap::new(1, 1, vec![AffineExpr::dim(0) + AffineExpr::symbol(0)]);
/// assert_eq!(map.to_string(), "(d0)[s0] -> (d0 + s0)");
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct AffineMap {
    num_dims: u32,
    num_symbols: u32,
    results: Vec<AffineExpr>,
}

impl AffineMap {
    /// A map whose results may use this many dimensions and symbols.
    pub fn new(num_dims: u32, num_symbols: u32, results: Vec<AffineExpr>) -> AffineMap {
        AffineMap { num_dims, num_symbols, results }
    }

    /// `(d0, d1, ...) -> (d0, d1, ...)`
    pub fn identity(num_dims: u32) -> AffineMap {
        AffineMap::new(num_dims, 0, (0..num_dims).map(AffineExpr::dim).collect())
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> AffineMap {
        AffineMap::new(0, 0, vec![AffineExpr::constant(value)])
    }

    /// The number of dimensions.
    pub fn num_dims(&self) -> usize {
        self.num_dims as usize
    }

    /// The number of symbols.
    pub fn num_symbols(&self) -> usize {
        self.num_symbols as usize
    }

    /// The number of dimensions and symbols together.
    pub fn num_inputs(&self) -> usize {
        self.num_dims() + self.num_symbols()
    }

    /// The number of results.
    pub fn num_results(&self) -> usize {
        self.results.len()
    }

    /// The result expressions.
    pub fn results(&self) -> &[AffineExpr] {
        &self.results
    }

    /// Whether the results are the dimensions, in order. Symbols do not matter.
    pub fn is_identity(&self) -> bool {
        self.num_dims() == self.num_results()
            && self.results.iter().zip(0..).all(|(result, position)| *result == AffineExpr::dim(position))
    }

    /// Whether the results are the dimensions, in any order, and there are no symbols.
    pub fn is_permutation(&self) -> bool {
        self.num_dims() == self.num_results() && self.is_projected_permutation()
    }

    /// Whether the results are distinct dimensions, and there are no symbols.
    pub fn is_projected_permutation(&self) -> bool {
        let mut unused = vec![true; self.num_dims()];
        self.num_symbols == 0
            && self.results.iter().all(|result| match result.kind() {
                AffineExprKind::Dim(position) => unused.get_mut(position as usize).is_some_and(std::mem::take),
                _ => false,
            })
    }

    /// The value, if the only result is a constant.
    pub fn as_constant(&self) -> Option<i64> {
        if let [result] = self.results() { result.as_constant() } else { None }
    }

    /// The results at a point, or `None` where [`AffineExpr::evaluate`] has none.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<Vec<i64>> {
        self.results.iter().map(|result| result.evaluate(dims, symbols)).collect()
    }

    /// The map with each result [simplified](AffineExpr::simplified).
    pub fn simplified(&self) -> AffineMap {
        AffineMap::new(self.num_dims, self.num_symbols, self.results.iter().map(AffineExpr::simplified).collect())
    }

    /// This map applied to the results of `inner`. Its symbols are this map's, followed by those of `inner`.
    /// `None` unless `inner` has a result for each dimension.
    pub fn compose(&self, inner: &AffineMap) -> Option<AffineMap> {
        let num_symbols = self.num_symbols.checked_add(inner.num_symbols)?;
        let moved: Vec<_> = (self.num_symbols..num_symbols).map(AffineExpr::symbol).collect();
        let dims: Vec<_> = inner.results.iter().map(|result| result.replace(&[], &moved)).collect();
        let results = self.results.iter().map(|result| result.replace(&dims, &[])).collect();
        (dims.len() == self.num_dims()).then(|| AffineMap::new(inner.num_dims, num_symbols, results))
    }
}
