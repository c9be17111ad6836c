//! The named ops that compute each element of the output by itself.

use mlirs_core::{Attribute, OpRef, Operation, Result, ensure, ensure_bare};

use super::structured_ops;
use crate::ElementwiseKind::{self, *};
use crate::attributes::MapsAttr;
use crate::body::Payload;
use crate::structured::{Loops, Structure};
use crate::{Rule, TypeFn, syntax};

structured_ops! {
    pub(crate) static POINTWISE_OPS;

    {
        /// e to the power of each element.
        ExpOp "linalg.exp" each(Exp);
        /// The natural logarithm of each element.
        LogOp "linalg.log" each(Log);
        /// The magnitude of each element.
        AbsOp "linalg.abs" each(Abs);
        /// Each element rounded up.
        CeilOp "linalg.ceil" each(Ceil);
        /// Each element rounded down.
        FloorOp "linalg.floor" each(Floor);
        /// Each element rounded to the nearest whole number, ties away from zero.
        RoundOp "linalg.round" each(Round);
        /// Each element with the opposite sign.
        NegFOp "linalg.negf" each(NegF);
        /// One over each element.
        ReciprocalOp "linalg.reciprocal" each(Reciprocal);
        /// The square root of each element.
        SqrtOp "linalg.sqrt" each(Sqrt);
        /// One over the square root of each element.
        RsqrtOp "linalg.rsqrt" each(Rsqrt);
        /// The square of each element.
        SquareOp "linalg.square" each(Square);
        /// The hyperbolic tangent of each element.
        TanhOp "linalg.tanh" each(Tanh);
        /// The error function of each element.
        ErfOp "linalg.erf" each(Erf);
        /// The sums of the elements.
        AddOp "linalg.add" each(Add);
        /// The differences of the elements.
        SubOp "linalg.sub" each(Sub);
        /// The products of the elements.
        MulOp "linalg.mul" each(Mul);
        /// The quotients of the elements. Integers are signed.
        DivOp "linalg.div" each(Div);
        /// The quotients of unsigned integers.
        DivUnsignedOp "linalg.div_unsigned" each(DivUnsigned);
        /// The greater of each two elements. Integers are signed.
        MaxOp "linalg.max" each(MaxSigned);
        /// The lesser of each two elements. Integers are signed.
        MinOp "linalg.min" each(MinSigned);
        /// Each element of the first input to the power of that of the second.
        PowFOp "linalg.powf" each(PowF);
        /// The element of the second input where the first is true, and else that of the third.
        SelectOp "linalg.select" each(Select);
        /// Fills a matrix with pseudo-random numbers. The inputs are the least, the greatest and a seed.
        FillRng2DOp "linalg.fill_rng_2d" Structure::named("mn: , , , mn", Payload::Random);
    } {}

    {
        /// The input, in the element type of the output.
        CopyOp "linalg.copy" Structure(Loops::Pointwise, Payload::Converted);
    } {
        attributes { cast[? = TypeFn::CastSigned]: TypeFn }
    }

    {
        /// Gives each element of the output one value.
        FillOp "linalg.fill" Structure(Loops::Pointwise, Payload::Input);
    } {
        .checks(&[verify_fill])
    }

    {
        /// The function `kind` of the elements that `indexing_maps` pick, which may transpose and broadcast them.
        ElementwiseOp "linalg.elementwise" Structure(Loops::Pointwise, Payload::Kind);
    } {
        attributes { kind: ElementwiseKind, indexing_maps[? = Attribute::array(Vec::new())]: MapsAttr }
        .syntax(syntax::named(Rule::elementwise))
    }
}

const fn each(function: ElementwiseKind) -> Structure {
    Structure(Loops::Pointwise, Payload::Function(function))
}

fn verify_fill(op: OpRef<'_>) -> Result<()> {
    let fill = op.try_cast::<FillOp>()?;
    ensure_bare!(op, fill.inputs().len() == 1 && fill.outputs().len() == 1, "expected op with 1 input and 1 output");
    let (value, element) = (op.operand(0).ty(), op.operand(1).ty().element_type());
    ensure_bare!(op, !value.is_tensor() && !value.is_memref(), "expected op with scalar input");
    ensure!(op, value == element, "expected fill value type ('{value}') to match output element type ('{element}')");
    Ok(())
}
