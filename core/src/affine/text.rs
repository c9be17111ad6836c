//! Printing affine expressions, maps and sets.

use std::fmt;

use super::{AffineBinaryOp as Op, AffineExpr, AffineExprKind, AffineMap, IntegerSet};
use crate::numeric::{display, write_i64, write_u64};

/// Appends the name of the dimension or (when the flag is set) the symbol at a position.
type Namer<'a> = dyn FnMut(&mut Vec<u8>, bool, u32) + 'a;

impl AffineExpr {
    /// Appends the expression as text. `name` appends an input, given whether it is a symbol and its position.
    pub fn write(&self, out: &mut Vec<u8>, name: &mut dyn FnMut(&mut Vec<u8>, bool, u32)) {
        match self.kind() {
            AffineExprKind::Dim(position) => name(out, false, position),
            AffineExprKind::Symbol(position) => name(out, true, position),
            // A literal has no sign, so this value has no literal.
            AffineExprKind::Constant(i64::MIN) => out.extend_from_slice(b"(-9223372036854775807 - 1)"),
            AffineExprKind::Constant(value) => write_i64(out, value),
            AffineExprKind::Binary(op, left, right) => self.descend(|| match op {
                Op::Add => {
                    left.write(out, name);
                    right.write_addend(out, name);
                }
                Op::Mul if right.as_constant() == Some(-1) => {
                    out.push(b'-');
                    left.write_operand(out, name);
                }
                _ => {
                    left.write_operand(out, name);
                    out.push(b' ');
                    crate::base::short_bytes::append(out, op.spelling().as_bytes());
                    out.push(b' ');
                    right.write_operand(out, name);
                }
            }),
        }
    }

    fn write_operand(&self, out: &mut Vec<u8>, name: &mut Namer<'_>) {
        if matches!(self.kind(), AffineExprKind::Binary(..)) {
            out.push(b'(');
            self.write(out, name);
            out.push(b')');
        } else {
            self.write(out, name);
        }
    }

    fn write_addend(&self, out: &mut Vec<u8>, name: &mut Namer<'_>) {
        const NEGATABLE: i64 = i64::MIN + 1;
        match (self.as_constant(), self.with_constant(Op::Mul)) {
            (Some(value @ NEGATABLE..0), _) => {
                out.extend_from_slice(b" - ");
                write_i64(out, -value);
            }
            (_, Some((term, -1))) => {
                out.extend_from_slice(b" - ");
                if term.as_binary(Op::Add).is_some() { term.write_operand(out, name) } else { term.write(out, name) }
            }
            (_, Some((term, factor @ NEGATABLE..0))) => {
                out.extend_from_slice(b" - ");
                term.write_operand(out, name);
                out.extend_from_slice(b" * ");
                write_i64(out, -factor);
            }
            _ => {
                out.extend_from_slice(b" + ");
                self.write(out, name);
            }
        }
    }
}

impl AffineMap {
    /// Appends `(d0)[s0] -> (d0 + s0)`.
    pub fn write(&self, out: &mut Vec<u8>) {
        write_inputs(out, self.num_dims(), self.num_symbols());
        out.extend_from_slice(b" -> ");
        write_list(out, *b"()", self.results(), |out, result| result.write(out, &mut write_input));
    }
}

impl IntegerSet {
    /// Appends `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn write(&self, out: &mut Vec<u8>) {
        write_inputs(out, self.num_dims(), self.num_symbols());
        out.extend_from_slice(b" : ");
        write_list(out, *b"()", self.constraints(), |out, constraint| {
            constraint.expr().write(out, &mut write_input);
            out.extend_from_slice(if constraint.is_equality() { b" == 0" } else { b" >= 0" });
        });
    }
}

fn write_input(out: &mut Vec<u8>, is_symbol: bool, position: u32) {
    out.push(if is_symbol { b's' } else { b'd' });
    write_u64(out, position.into());
}

fn write_inputs(out: &mut Vec<u8>, dims: usize, symbols: usize) {
    write_list(out, *b"()", 0..dims as u32, |out, position| write_input(out, false, position));
    if symbols > 0 {
        write_list(out, *b"[]", 0..symbols as u32, |out, position| write_input(out, true, position));
    }
}

fn write_list<I: IntoIterator>(out: &mut Vec<u8>, brackets: [u8; 2], items: I, write: impl Fn(&mut Vec<u8>, I::Item)) {
    out.push(brackets[0]);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.extend_from_slice(b", ");
        }
        write(out, item);
    }
    out.push(brackets[1]);
}

macro_rules! format_as_text {
    ($($subject:ty => $write:expr),*) => {$(
        impl fmt::Display for $subject {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                display(formatter, |out| $write(self, out))
            }
        }

        impl fmt::Debug for $subject {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }
    )*};
}
format_as_text! {
    AffineExpr => |expr: &AffineExpr, out| expr.write(out, &mut write_input),
    AffineMap => AffineMap::write,
    IntegerSet => IntegerSet::write
}
