//! Integer sets.

use super::AffineExpr;

/// The points, over dimensions and symbols, that meet a list of affine constraints.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    num_dims: u32,
    num_symbols: u32,
    constraints: Vec<AffineConstraint>,
}

/// `expr == 0` or `expr >= 0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    expr: AffineExpr,
    is_equality: bool,
}

impl IntegerSet {
    /// A set whose constraints may use this many dimensions and symbols.
    pub fn new(num_dims: u32, num_symbols: u32, constraints: Vec<AffineConstraint>) -> IntegerSet {
        IntegerSet { num_dims, num_symbols, constraints }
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

    /// The constraints, all of which hold for a point of the set.
    pub fn constraints(&self) -> &[AffineConstraint] {
        &self.constraints
    }
}

impl AffineConstraint {
    /// `expr == 0`
    pub fn equal_zero(expr: AffineExpr) -> AffineConstraint {
        AffineConstraint { expr, is_equality: true }
    }

    /// `expr >= 0`
    pub fn at_least_zero(expr: AffineExpr) -> AffineConstraint {
        AffineConstraint { expr, is_equality: false }
    }

    /// The expression that is compared with zero.
    pub fn expr(&self) -> &AffineExpr {
        &self.expr
    }

    /// Whether the comparison is `==` rather than `>=`.
    pub fn is_equality(&self) -> bool {
        self.is_equality
    }
}
