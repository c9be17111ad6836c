//! What the ops compute, with indices of 64 bits.

use mlirs_core::definition::Enumeration;
use mlirs_core::numeric::Width;
use mlirs_core::{Context, Operation};
use mlirs_interpreter::{fault, semantics};

use crate::arith::CmpIPredicate;
use crate::arith::run::compare_integers;
use crate::arith::run::integers::{divide, integers, shift_left, shift_right, total};
use crate::index::*;

pub(crate) fn attach(context: &mut Context) {
    semantics! { context;
        ConstantOp BoolConstantOp => |op, code| code.constant(op.attribute("value").ok_or_else(|| fault!("has no value"))?);
        SizeOfOp => |_, code| code.constant_number(64.into());
        AddOp => |op, code| total(op, code, 0, Width::add);
        SubOp => |op, code| total(op, code, 0, Width::sub);
        MulOp => |op, code| total(op, code, 0, Width::mul);
        AndOp => |op, code| total(op, code, 0, Width::and);
        OrOp => |op, code| total(op, code, 0, Width::or);
        XOrOp => |op, code| total(op, code, 0, Width::xor);
        MaxSOp => |op, code| total(op, code, 0, Width::max_signed);
        MaxUOp => |op, code| total(op, code, 0, Width::max_unsigned);
        MinSOp => |op, code| total(op, code, 0, Width::min_signed);
        MinUOp => |op, code| total(op, code, 0, Width::min_unsigned);

        DivSOp => |op, code| divide(op, code, Width::div_signed);
        DivUOp => |op, code| divide(op, code, Width::div_unsigned);
        CeilDivSOp => |op, code| divide(op, code, Width::ceil_div_signed);
        CeilDivUOp => |op, code| divide(op, code, Width::ceil_div_unsigned);
        FloorDivSOp => |op, code| divide(op, code, Width::floor_div_signed);
        RemSOp => |op, code| divide(op, code, Width::rem_signed);
        RemUOp => |op, code| divide(op, code, Width::rem_unsigned);

        ShlOp => shift_left;
        ShrSOp => |op, code| shift_right(op, code, Width::shr_signed);
        ShrUOp => |op, code| shift_right(op, code, Width::shr_unsigned);

        CastSOp => |op, code| integers(op, code, (0, ""), |width, [x]| Some(width.signed(&x)));
        CastUOp => |op, code| integers(op, code, (0, ""), |width, [x]| Some(width.unsigned(&x)));
        CmpOp => |op, code| {
            // Both dialects number their predicates alike.
            let predicate = CmpIPredicate::from_value(op.try_cast::<CmpOp>()?.pred().value());
            compare_integers(op, code, predicate.ok_or_else(|| fault!("has no predicate"))?)
        };
    }
}
