//! The syntax of affine expressions, maps and sets.

use hashbrown::HashMap;

use super::Reader;
use crate::affine::{AffineBinaryOp, AffineConstraint, AffineExpr, AffineMap, IntegerSet};
use crate::base::characters::quote;
use crate::base::{Diagnostic, Result};
use crate::data::Attribute;
use crate::text::read::lexer::Lexer;

/// Reads the SSA value at the cursor and gives its place in a map, given whether it is a symbol.
type OperandReader<'f, 'a> = &'f mut dyn FnMut(&mut Lexer<'a>, bool) -> Result<AffineExpr>;

/// What the leaves of an expression can be, beside numbers.
enum Inputs<'f, 'a> {
    Named(HashMap<&'a [u8], AffineExpr>),
    Operands(OperandReader<'f, 'a>),
}

impl<'a> Reader<'a> {
    /// Reads an expression such as `%i * 2 + symbol(%n)`.
    pub(crate) fn parse_affine_expr_of_operands(&mut self, operand: OperandReader<'_, 'a>) -> Result<AffineExpr> {
        self.parse_sum(&mut Inputs::Operands(operand))
    }

    /// Reads what follows `affine_map`.
    pub(super) fn parse_affine_map(&mut self) -> Result<Attribute> {
        self.lexer.expect(b'<', "to start an affine map")?;
        let map = self.parse_bare_affine_map()?;
        self.lexer.expect(b'>', "to end an affine map")?;
        Ok(map.into())
    }

    /// Reads `(dims)[symbols] -> (results)`.
    pub(crate) fn parse_bare_affine_map(&mut self) -> Result<AffineMap> {
        let (mut inputs, num_dims, num_symbols) = self.parse_inputs()?;
        if !self.lexer.eat_str("->") {
            return Err(self.lexer.expected("'->' after the inputs of an affine map"));
        }
        self.lexer.expect(b'(', "before the results of an affine map")?;
        let mut results = Vec::new();
        self.list(b')', "the results of an affine map", |reader| {
            reader.parse_sum(&mut inputs).map(|result| results.push(result))
        })?;
        Ok(AffineMap::new(num_dims, num_symbols, results))
    }

    /// Reads what follows `affine_set`.
    pub(super) fn parse_integer_set(&mut self) -> Result<Attribute> {
        self.lexer.expect(b'<', "to start an integer set")?;
        let (mut inputs, num_dims, num_symbols) = self.parse_inputs()?;
        self.lexer.expect(b':', "after the inputs of an integer set")?;
        self.lexer.expect(b'(', "before the constraints of an integer set")?;
        let mut constraints = Vec::new();
        self.list(b')', "the constraints of an integer set", |reader| {
            reader.parse_constraint(&mut inputs).map(|constraint| constraints.push(constraint))
        })?;
        self.lexer.expect(b'>', "to end an integer set")?;
        if constraints.is_empty() {
            constraints.push(AffineConstraint::equal_zero(AffineExpr::constant(0)));
        }
        Ok(IntegerSet::new(num_dims, num_symbols, constraints).into())
    }

    /// Reads `(dims)[symbols]`, and counts both.
    fn parse_inputs(&mut self) -> Result<(Inputs<'a, 'a>, u32, u32)> {
        self.lexer.expect(b'(', "before the dimensions")?;
        let mut names = HashMap::new();
        let mut declare = |reader: &mut Self, close: u8, leaf: fn(u32) -> AffineExpr| {
            let mut count = 0;
            reader.list(close, "a list of names", |reader| {
                let start = reader.lexer.offset();
                let name = reader.lexer.word().ok_or_else(|| reader.lexer.expected("a name such as 'd0'"))?;
                if names.insert(name, leaf(count)).is_some() {
                    return Err(Diagnostic::at(start, format_args!("redefinition of identifier {}", quote(name))));
                }
                count += 1;
                Ok(())
            })?;
            Ok::<u32, Diagnostic>(count)
        };
        let num_dims = declare(self, b')', AffineExpr::dim)?;
        let num_symbols = if self.lexer.eat(b'[') { declare(self, b']', AffineExpr::symbol)? } else { 0 };
        Ok((Inputs::Named(names), num_dims, num_symbols))
    }

    fn parse_constraint(&mut self, inputs: &mut Inputs<'_, 'a>) -> Result<AffineConstraint> {
        let left = self.parse_sum(inputs)?;
        let relation = self.lexer.peek();
        if !(matches!(relation, b'<' | b'>' | b'=') && self.lexer.eat(relation) && self.lexer.eat(b'=')) {
            return Err(self.lexer.error("expected '>=', '<=' or '==' in an affine constraint"));
        }
        let right = self.parse_sum(inputs)?;
        Ok(match relation {
            b'>' => AffineConstraint::at_least_zero(left - right),
            b'<' => AffineConstraint::at_least_zero(right - left),
            _ => AffineConstraint::equal_zero(left - right),
        })
    }

    fn parse_sum(&mut self, inputs: &mut Inputs<'_, 'a>) -> Result<AffineExpr> {
        let mut sum = self.parse_product(inputs)?;
        loop {
            sum = if self.lexer.eat(b'+') {
                sum + self.parse_product(inputs)?
            } else if self.eat_minus() {
                sum - self.parse_product(inputs)?
            } else {
                return Ok(sum);
            };
        }
    }

    fn parse_product(&mut self, inputs: &mut Inputs<'_, 'a>) -> Result<AffineExpr> {
        let mut product = self.parse_factor(inputs)?;
        loop {
            let at = self.lexer.offset();
            let op = match self.lexer.peek() {
                b'*' if self.lexer.eat(b'*') => AffineBinaryOp::Mul,
                b'f' if self.lexer.eat_word("floordiv") => AffineBinaryOp::FloorDiv,
                b'c' if self.lexer.eat_word("ceildiv") => AffineBinaryOp::CeilDiv,
                b'm' if self.lexer.eat_word("mod") => AffineBinaryOp::Mod,
                _ => return Ok(product),
            };
            let right = self.parse_factor(inputs)?;
            let is_product = op == AffineBinaryOp::Mul;
            if !(right.is_symbolic_or_constant() || is_product && product.is_symbolic_or_constant()) {
                let operand = match is_product {
                    true => "at least one of the multiply operands".into(),
                    false => format!("right operand of {}", op.spelling()),
                };
                let message = format_args!("non-affine expression: {operand} has to be either a constant or symbolic");
                return Err(Diagnostic::at(at, message));
            }
            product = AffineExpr::binary(op, product, right);
        }
    }

    fn parse_factor(&mut self, inputs: &mut Inputs<'_, 'a>) -> Result<AffineExpr> {
        let start = self.lexer.offset();
        match (self.lexer.peek(), &mut *inputs) {
            (b'%', Inputs::Operands(operand)) => return operand(&mut self.lexer, false),
            (b'0'..=b'9', _) => {
                let value = i64::try_from(self.lexer.unsigned("an affine constant")?);
                return value
                    .map(AffineExpr::constant)
                    .map_err(|_| Diagnostic::at(start, "constant too large for index"));
            }
            (b'(', _) => {
                self.lexer.position += 1;
                let inner = self.nested(|reader| reader.parse_sum(inputs))?;
                self.lexer.expect(b')', "in an affine expression")?;
                return Ok(inner);
            }
            _ => {}
        }
        if self.eat_minus() {
            return Ok(-self.nested(|reader| reader.parse_factor(inputs))?);
        }
        match (self.lexer.word(), inputs) {
            (Some(b"symbol"), Inputs::Operands(operand)) => {
                self.lexer.expect(b'(', "after 'symbol'")?;
                if self.lexer.peek() != b'%' {
                    return Err(self.lexer.expected("a value such as '%n'"));
                }
                let symbol = operand(&mut self.lexer, true)?;
                self.lexer.expect(b')', "after a symbol")?;
                Ok(symbol)
            }
            (Some(name), Inputs::Named(names)) if names.contains_key(name) => Ok(names[name].clone()),
            (Some(name), _) => Err(Diagnostic::at(start, format_args!("use of undeclared identifier {}", quote(name)))),
            (None, _) => Err(Diagnostic::at(start, self.lexer.expected("an affine expression").message())),
        }
    }

    /// Takes a `-` that is not the start of `->`.
    fn eat_minus(&mut self) -> bool {
        self.lexer.peek() == b'-' && self.lexer.byte_at(self.lexer.position + 1) != b'>' && self.lexer.eat(b'-')
    }
}
