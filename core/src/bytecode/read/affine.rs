//! Decoding affine maps and integer sets, which releases after MLIR 22 no longer store as text.

use super::DialectBytecodeReader;
use crate::affine::{AffineBinaryOp, AffineConstraint, AffineExpr, AffineMap, IntegerSet};
use crate::base::stack::with_room;
use crate::base::{Diagnostic, Result};
use crate::data::Attribute;

/// What the two bits below the number of dimensions say of a map.
mod form {
    pub const IDENTITY: u64 = 0;
    pub const PERMUTATION: u64 = 1;
    pub const PROJECTION: u64 = 2;
}

/// An expression starts with its code, and its operands follow.
mod code {
    pub const DIM: u64 = 0;
    pub const SYMBOL: u64 = 1;
    pub const CONSTANT: u64 = 2;
    pub const FIRST_OPERATOR: u64 = 3;
}

const OPERATORS: [AffineBinaryOp; 5] =
    [AffineBinaryOp::Add, AffineBinaryOp::Mul, AffineBinaryOp::Mod, AffineBinaryOp::FloorDiv, AffineBinaryOp::CeilDiv];

impl DialectBytecodeReader<'_, '_> {
    pub(super) fn affine_map(&mut self) -> Result<Attribute> {
        let both = self.read_varint()?;
        let dims = self.input_count(both >> 2)?;
        let dim = |reader: &mut Self| reader.position_among(dims, "dimension").map(AffineExpr::dim);
        Ok(Attribute::affine_map(match both & 3 {
            form::IDENTITY => AffineMap::identity(dims),
            form::PERMUTATION => AffineMap::new(dims, 0, (0..dims).map(|_| dim(self)).collect::<Result<_>>()?),
            form::PROJECTION => AffineMap::new(dims, 0, self.read_list(dim)?),
            _ => {
                let symbols = self.read_input_count()?;
                AffineMap::new(dims, symbols, self.read_list(|reader| reader.affine_expr(dims, symbols, 0))?)
            }
        }))
    }

    pub(super) fn integer_set(&mut self) -> Result<Attribute> {
        let (dims, symbols) = (self.read_input_count()?, self.read_input_count()?);
        let exprs = self.read_list(|reader| reader.affine_expr(dims, symbols, 0))?;
        let constrain = |expr| match self.input.byte()? {
            0 => Ok(AffineConstraint::at_least_zero(expr)),
            _ => Ok(AffineConstraint::equal_zero(expr)),
        };
        let constraints = exprs.into_iter().map(constrain).collect::<Result<_>>()?;
        Ok(Attribute::integer_set(IntegerSet::new(dims, symbols, constraints)))
    }

    fn affine_expr(&mut self, dims: u32, symbols: u32, depth: usize) -> Result<AffineExpr> {
        self.tables.options.limits.check_depth(depth)?;
        let op = match self.read_varint()? {
            code::DIM => return self.position_among(dims, "dimension").map(AffineExpr::dim),
            code::SYMBOL => return self.position_among(symbols, "symbol").map(AffineExpr::symbol),
            code::CONSTANT => return self.read_signed_varint().map(AffineExpr::constant),
            other => OPERATORS[self.input.check_index(other - code::FIRST_OPERATOR, OPERATORS.len(), "operator")?],
        };
        let mut operand = || with_room(|| self.affine_expr(dims, symbols, depth + 1));
        let (left, right) = (operand()?, operand()?);
        let is_affine = match op {
            AffineBinaryOp::Add => true,
            AffineBinaryOp::Mul => left.is_symbolic_or_constant() || right.is_symbolic_or_constant(),
            _ => right.is_symbolic_or_constant(),
        };
        if !is_affine {
            return Err(Diagnostic::error("non-affine expression: an operand has to be either a constant or symbolic"));
        }
        Ok(AffineExpr::binary(op, left, right))
    }

    fn position_among(&mut self, count: u32, what: &str) -> Result<u32> {
        self.input.index(count as usize, what).map(|position| position as u32)
    }

    fn read_input_count(&mut self) -> Result<u32> {
        self.read_varint().and_then(|count| self.input_count(count))
    }

    /// Each dimension and symbol costs its name when it is printed, though the file only counts them.
    fn input_count(&mut self, count: u64) -> Result<u32> {
        const NAME_BYTES: usize = 4;
        let count = u32::try_from(count).map_err(|_| Diagnostic::error("this has too many dimensions or symbols"))?;
        self.tables.spend((count as usize).saturating_mul(NAME_BYTES), &self.input).map(|()| count)
    }
}
