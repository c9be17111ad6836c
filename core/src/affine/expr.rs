//! The tree of an affine expression.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::stack::with_room;

/// An expression over dimensions, symbols and constants, as found in affine maps and integer sets.
///
/// The operators simplify as MLIR's do, but leave unfolded whatever would overflow.
///
/// ```
/// use mlirs_core::affine::AffineExpr;
///
/// let index = AffineExpr::dim(0) * 8 + AffineExpr::symbol(0) + 16;
/// assert_eq!(index.floor_div(4).to_string(), "d0 * 2 + s0 floordiv 4 + 4");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AffineExpr(Repr);

/// The root of an [`AffineExpr`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AffineExprKind<'a> {
    /// The dimension at this position.
    Dim(u32),
    /// The symbol at this position.
    Symbol(u32),
    /// A number.
    Constant(i64),
    /// An operator with its left and right operands.
    Binary(AffineBinaryOp, &'a AffineExpr, &'a AffineExpr),
}

/// An operator in an [`AffineExpr`]. A difference is a sum with a product by -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AffineBinaryOp {
    /// `+`
    Add,
    /// `*`
    Mul,
    /// `mod`, whose result is never negative.
    Mod,
    /// `floordiv`
    FloorDiv,
    /// `ceildiv`
    CeilDiv,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Dim(u32),
    Symbol(u32),
    Constant(i64),
    Binary(Arc<Node>),
}

/// Holds what simplification asks of a subtree, so that no question walks one.
struct Node {
    op: AffineBinaryOp,
    left: AffineExpr,
    right: AffineExpr,
    symbolic: bool,
    size: u32,
    divisor: u64,
    fingerprint: u64,
}

/// Recursion over a tree of up to this many nodes need not check the stack.
const SMALL_TREE: u32 = 48;

impl AffineExpr {
    /// The dimension at this position: `d0`, `d1`, ...
    pub const fn dim(position: u32) -> AffineExpr {
        AffineExpr(Repr::Dim(position))
    }

    /// The symbol at this position: `s0`, `s1`, ...
    pub const fn symbol(position: u32) -> AffineExpr {
        AffineExpr(Repr::Symbol(position))
    }

    /// A number.
    pub const fn constant(value: i64) -> AffineExpr {
        AffineExpr(Repr::Constant(value))
    }

    /// What the root of the expression is.
    #[inline]
    pub fn kind(&self) -> AffineExprKind<'_> {
        match &self.0 {
            Repr::Dim(position) => AffineExprKind::Dim(*position),
            Repr::Symbol(position) => AffineExprKind::Symbol(*position),
            Repr::Constant(value) => AffineExprKind::Constant(*value),
            Repr::Binary(node) => AffineExprKind::Binary(node.op, &node.left, &node.right),
        }
    }

    /// The number, if the expression is just one.
    #[inline]
    pub fn as_constant(&self) -> Option<i64> {
        if let Repr::Constant(value) = self.0 { Some(value) } else { None }
    }

    /// The two operands, if the root is this operator.
    #[inline]
    pub fn as_binary(&self, op: AffineBinaryOp) -> Option<(&AffineExpr, &AffineExpr)> {
        match &self.0 {
            Repr::Binary(node) if node.op == op => Some((&node.left, &node.right)),
            _ => None,
        }
    }

    /// Whether the expression uses no dimension.
    pub fn is_symbolic_or_constant(&self) -> bool {
        match &self.0 {
            Repr::Dim(_) => false,
            Repr::Binary(node) => node.symbolic,
            _ => true,
        }
    }

    /// A number that divides every value of the expression: the largest that its form shows. It is 0 for 0.
    pub fn largest_known_divisor(&self) -> u64 {
        match &self.0 {
            Repr::Constant(value) => value.unsigned_abs(),
            Repr::Binary(node) => node.divisor,
            _ => 1,
        }
    }

    /// The number of operators and leaves, counting a shared part at each use. It stops at `u32::MAX`.
    pub fn size(&self) -> u32 {
        if let Repr::Binary(node) = &self.0 { node.size } else { 1 }
    }

    /// Visits every part of the expression, operands before their operator.
    pub fn walk(&self, visit: &mut impl FnMut(&AffineExpr)) {
        if let Repr::Binary(node) = &self.0 {
            self.descend(|| {
                node.left.walk(visit);
                node.right.walk(visit);
            });
        }
        visit(self);
    }

    /// Puts `dims[i]` for each `di` and `symbols[i]` for each `si`. Those past the end of their list stay.
    pub fn replace(&self, dims: &[AffineExpr], symbols: &[AffineExpr]) -> AffineExpr {
        self.replace_with(&mut |part| match part.0 {
            Repr::Dim(position) => dims.get(position as usize).cloned(),
            Repr::Symbol(position) => symbols.get(position as usize).cloned(),
            _ => None,
        })
    }

    /// Replaces the outermost parts for which `replacement` has one, and simplifies what changed around them.
    pub fn replace_with(&self, replacement: &mut impl FnMut(&AffineExpr) -> Option<AffineExpr>) -> AffineExpr {
        replacement(self).unwrap_or_else(|| {
            let Repr::Binary(node) = &self.0 else { return self.clone() };
            let (left, right) =
                self.descend(|| (node.left.replace_with(replacement), node.right.replace_with(replacement)));
            if left.is_same(&node.left) && right.is_same(&node.right) {
                self.clone()
            } else {
                AffineExpr::binary(node.op, left, right)
            }
        })
    }

    /// The value at a point. `None` for a missing input, an overflow, a division by 0 or a modulus below 1.
    pub fn evaluate(&self, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match &self.0 {
            Repr::Dim(position) => dims.get(*position as usize).copied(),
            Repr::Symbol(position) => symbols.get(*position as usize).copied(),
            Repr::Constant(value) => Some(*value),
            Repr::Binary(node) => {
                self.descend(|| node.op.apply(node.left.evaluate(dims, symbols)?, node.right.evaluate(dims, symbols)?))
            }
        }
    }

    /// Runs one level of a recursion into this expression.
    #[inline]
    pub(super) fn descend<T>(&self, level: impl FnOnce() -> T) -> T {
        if self.size() > SMALL_TREE { with_room(level) } else { level() }
    }

    /// Makes a node as it is given.
    pub(super) fn unsimplified(op: AffineBinaryOp, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        let (left_divisor, right_divisor) = (left.largest_known_divisor(), right.largest_known_divisor());
        let divisor = match op {
            AffineBinaryOp::Add | AffineBinaryOp::Mod => gcd(left_divisor, right_divisor),
            AffineBinaryOp::Mul => left_divisor.checked_mul(right_divisor).unwrap_or(left_divisor),
            AffineBinaryOp::FloorDiv | AffineBinaryOp::CeilDiv => match right.as_constant() {
                Some(by) if by != 0 && left_divisor.is_multiple_of(right_divisor) => left_divisor / right_divisor,
                _ => 1,
            },
        };
        AffineExpr(Repr::Binary(Arc::new(Node {
            op,
            symbolic: left.is_symbolic_or_constant() && right.is_symbolic_or_constant(),
            size: left.size().saturating_add(right.size()).saturating_add(1),
            divisor,
            fingerprint: mix(mix(op as u64, left.fingerprint()), right.fingerprint()),
            left,
            right,
        })))
    }

    /// Equality in constant time, which may miss equal trees that were built apart.
    fn is_same(&self, other: &AffineExpr) -> bool {
        match (&self.0, &other.0) {
            (Repr::Binary(left), Repr::Binary(right)) => Arc::ptr_eq(left, right),
            (left, right) => left == right,
        }
    }

    fn fingerprint(&self) -> u64 {
        match &self.0 {
            Repr::Dim(position) => mix(5, u64::from(*position)),
            Repr::Symbol(position) => mix(6, u64::from(*position)),
            Repr::Constant(value) => mix(7, *value as u64),
            Repr::Binary(node) => node.fingerprint,
        }
    }
}

impl AffineBinaryOp {
    /// The operator as it is written.
    pub const fn spelling(self) -> &'static str {
        match self {
            AffineBinaryOp::Add => "+",
            AffineBinaryOp::Mul => "*",
            AffineBinaryOp::Mod => "mod",
            AffineBinaryOp::FloorDiv => "floordiv",
            AffineBinaryOp::CeilDiv => "ceildiv",
        }
    }

    /// The operator's value. `None` for an overflow, a division by 0 or a modulus below 1.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        let inexact_with_sign = |sign| i64::from((left % right).signum() * right.signum() == sign);
        match self {
            AffineBinaryOp::Add => left.checked_add(right),
            AffineBinaryOp::Mul => left.checked_mul(right),
            AffineBinaryOp::Mod => (right > 0).then(|| left.rem_euclid(right)),
            AffineBinaryOp::FloorDiv => Some(left.checked_div(right)? - inexact_with_sign(-1)),
            AffineBinaryOp::CeilDiv => Some(left.checked_div(right)? + inexact_with_sign(1)),
        }
    }
}

impl From<i64> for AffineExpr {
    fn from(value: i64) -> AffineExpr {
        AffineExpr::constant(value)
    }
}

impl From<&AffineExpr> for AffineExpr {
    fn from(expr: &AffineExpr) -> AffineExpr {
        expr.clone()
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Node) -> bool {
        let operands_equal = || self.right == other.right && self.left == other.left;
        self.fingerprint == other.fingerprint
            && self.op == other.op
            && if self.size > SMALL_TREE { with_room(operands_equal) } else { operands_equal() }
    }
}

impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        if self.size <= SMALL_TREE {
            return;
        }
        let mut orphans = Vec::new();
        self.release_operands(&mut orphans);
        while let Some(mut node) = orphans.pop() {
            node.release_operands(&mut orphans);
        }
    }
}

impl Node {
    fn release_operands(&mut self, orphans: &mut Vec<Node>) {
        for operand in [&mut self.left, &mut self.right] {
            if let Repr::Binary(node) = std::mem::replace(&mut operand.0, Repr::Constant(0)) {
                orphans.extend(Arc::into_inner(node));
            }
        }
    }
}

fn mix(state: u64, value: u64) -> u64 {
    let product = u128::from(state.rotate_left(23) ^ value ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

pub(super) fn gcd(mut left: u64, mut right: u64) -> u64 {
    if left == 1 || right == 1 {
        return 1;
    }
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}
