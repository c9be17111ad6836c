//! How other releases of MLIR differ.

use mlirs_core::definition::{Enumeration, OpDefinition};
use mlirs_core::releases::{History, Upgrade, between, only, until};
use mlirs_core::{Attribute, Diagnostic, InsertionPoint, Op, Operation, Region, Result, Syntax};
use mlirs_dialect_std::tensor::EmptyOp;

use crate::attributes::{MEMOIZED_MAPS, array_of_maps};
use crate::body::Body;
use crate::editor::build_steps;
use crate::structured::element_of;
use crate::syntax::{self, iterators_from_strings};
use crate::{BatchMatmulOp, GenericOp, MatmulOp, Rule, StructuredOp, TypeFn, WinogradSizes, YieldOp};

const WINOGRAD: &str = "winograd_filter_transform winograd_input_transform winograd_output_transform";

pub(super) static HISTORY: History = History(&[&[
    only(15).lacks_ops("batch_reduce_matmul broadcast conv_1d_ncw_fcw conv_3d_ndhwc_dhwcf_q map reduce transpose"),
    only(15).lacks_ops("pooling_ncw_max pooling_ncw_sum pooling_nwc_max pooling_nwc_max_unsigned"),
    only(15).lacks_ops("pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum"),
    until(16).lacks_ops("abs add ceil div div_unsigned exp floor log max mul negf softmax sub"),
    until(16).lacks_ops("conv_3d_ncdhw_fcdhw depthwise_conv_1d_ncw_cw depthwise_conv_3d_ncdhw_cdhw"),
    until(17).lacks_ops("batch_mmt4d batch_vecmat conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc_q"),
    until(18).lacks_ops("erf min powf reciprocal round rsqrt select sqrt square tanh"),
    until(18).lacks_ops(WINOGRAD),
    until(19).lacks_ops("conv_2d_nchw_fchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q"),
    until(20).lacks_ops("contract elementwise pack unpack"),
    only(15).stores("generic", "iterator_types", iterators_from_strings),
    only(15).has_ops(old::INIT_TENSOR),
    only(15).upgrades("init_tensor", |upgrade| {
        let sizes = upgrade.subject()?.operands().ids();
        upgrade.replace(EmptyOp::build(&sizes)).map(drop)
    }),
    // Its name did not say what it computed.
    until(17).calls("conv_2d_ngchw_gfchw", "conv_2d_ngchw_fgchw"),
    until(18).has_ops(old::UNSIGNED),
    until(18).upgrades("matmul_unsigned", |upgrade| {
        upgrade.set("cast", TypeFn::CastUnsigned)?;
        state_maps(upgrade, MatmulOp::DEFINITION)
    }),
    until(19).lacks("matmul", "indexing_maps"),
    only(20).spells("matmul", &MAPS_LAST),
    until(20).lacks("batch_matmul batch_reduce_matmul", "cast indexing_maps"),
    // Its loops were in another order.
    between(17, 20)
        .upgrades("conv_3d_ncdhw_fcdhw", |upgrade| upgrade.take_optional(MEMOIZED_MAPS, |_| Some(())).map(drop)),
    between(19, 20).has_ops(old::WINOGRAD),
    between(19, 20).upgrades(WINOGRAD, join_sizes),
    until(20).has_ops(old::ELEMENTWISE),
    until(20).upgrades("elemwise_binary elemwise_unary", generalize),
    between(16, 21).has_ops(old::TRANSPOSED),
    between(16, 21)
        .upgrades("matmul_transpose_a matmul_transpose_b", |upgrade| state_maps(upgrade, MatmulOp::DEFINITION)),
    between(16, 21).upgrades("batch_matmul_transpose_a batch_matmul_transpose_b", |upgrade| {
        state_maps(upgrade, BatchMatmulOp::DEFINITION)
    }),
    until(21).upgrades("fill", convert_filling),
    between(16, 21).upgrades("map", add_init_argument),
    until(21).limits("map", |_| Err(Diagnostic::error("there its body has no argument for the output"))),
]]);

/// MLIR 20 prints them there, although it reads them only where they are today.
static MAPS_LAST: Syntax = syntax::named(Rule::maps_last);

fn subject<'u>(upgrade: &'u Upgrade<'_, '_>) -> Result<StructuredOp<'u>> {
    StructuredOp::of(upgrade.subject()?).ok_or_else(|| upgrade.misfit("needs one region"))
}

/// Makes the op one of a kind that has its maps as an attribute.
fn state_maps(upgrade: &mut Upgrade<'_, '_>, kind: &'static OpDefinition) -> Result<()> {
    let maps = subject(upgrade)?.indexing_maps();
    upgrade.take_optional(MEMOIZED_MAPS, |_| Some(()))?;
    upgrade.set("indexing_maps", array_of_maps(maps))?;
    upgrade.redefine(kind)
}

/// Today's `elementwise` does not convert its inputs.
fn generalize(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let loops = subject(upgrade)?.iterator_types();
    for name in ["cast", "fun"] {
        upgrade.take_optional(name, |_| Some(()))?;
    }
    upgrade.set("iterator_types", Attribute::array(loops.into_iter().map(Attribute::from).collect()))?;
    state_maps(upgrade, GenericOp::DEFINITION)
}

/// The sizes of a tile and of the filter were two numbers.
fn join_sizes(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let sizes = (upgrade.take("m", Attribute::as_i64)?, upgrade.take("r", Attribute::as_i64)?);
    let Some(sizes) = WinogradSizes::from_name(format!("F_{}_{}", sizes.0, sizes.1)) else {
        return Err(upgrade.refuse("today it has no such sizes"));
    };
    upgrade.set("fmr", sizes)?;
    let today = upgrade.context().op(upgrade.subject()?.name());
    today.map_or(Ok(()), |today| upgrade.redefine(today))
}

/// A `fill` converted its value to the type of the output. That now happens before it.
fn convert_filling(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let op = subject(upgrade)?;
    let (Some(value), Some(output)) = (op.inputs().first(), op.outputs().first()) else { return Ok(()) };
    let (from, to) = (value.ty(), element_of(output.ty()));
    let (Some(block), false) = (op.body().single_block(), from == to || from.is_shaped()) else { return Ok(()) };
    let (id, value, block, region) = (op.as_op().id(), value.id(), block.id(), op.body().id());
    let converted = build_steps(upgrade, Body::conversion(from, to), &[value])?;
    upgrade.set_operand(id, 0, converted)?;
    upgrade.erase_block(block)?;
    let block = upgrade.add_block(region, &[to, to])?;
    let element = upgrade.block(block)?.arguments().at(0).id();
    upgrade.at(InsertionPoint::End(block)).build(YieldOp::build(&[element])).map(drop)
}

/// The body of a `map` had no argument for its output.
fn add_init_argument(upgrade: &mut Upgrade<'_, '_>) -> Result<()> {
    let op = subject(upgrade)?;
    let block = op.body().single_block().filter(|block| block.arguments().len() + 1 == op.operands().len());
    let Some((block, init)) = block.zip(op.operands().last()) else { return Ok(()) };
    let (block, element) = (block.id(), element_of(init.ty()));
    upgrade.add_argument(block, element).map(drop)
}

mod old {
    use mlirs_core::constraints::{AnyAttr, I64Attr, INDEX, TENSOR};

    use crate::body::Payload;
    use crate::ops::contractions::product;
    use crate::ops::structured_ops;
    use crate::structured::{Loops, Structure};
    use crate::{BinaryFn, ElementwiseKind, Rule, TypeFn, UnaryFn};

    mlirs_core::ops! {
        pub(super) static INIT_TENSOR;

        {
            /// Today it is 'tensor.empty'.
            InitTensorOp "linalg.init_tensor";
        } {
            operands { sizes[*]: INDEX }
            results { result: TENSOR }
            attributes { static_sizes: AnyAttr }
            .syntax(Rule::init_tensor.syntax())
        }
    }

    mlirs_core::ops! {
        pub(super) static WINOGRAD;

        {
            /// Today it has an 'fmr'.
            FilterOp "linalg.winograd_filter_transform";
            /// Today it has an 'fmr'.
            InputOp "linalg.winograd_input_transform";
            /// Today it has an 'fmr'.
            OutputOp "linalg.winograd_output_transform";
        } {
            operands { input: TENSOR, output: TENSOR }
            results { result: TENSOR }
            attributes { m: I64Attr, r: I64Attr }
            .syntax(Rule::older_winograd.syntax())
        }
    }

    structured_ops! {
        pub(super) static UNSIGNED;

        {
            /// Today 'linalg.matmul' has a 'cast'.
            MatmulUnsignedOp "linalg.matmul_unsigned" Structure::named("mnK: mK, Kn, mn", Payload::UnsignedProduct);
        } {}
    }

    structured_ops! {
        pub(super) static ELEMENTWISE;

        {
            /// Today there is 'linalg.elementwise'.
            UnaryOp "linalg.elemwise_unary" Structure(Loops::Pointwise, Payload::ConvertedFunction(ElementwiseKind::Exp));
        } {
            attributes { fun[?]: UnaryFn, cast[?]: TypeFn }
        }

        {
            /// Today there is 'linalg.elementwise'.
            BinaryOp "linalg.elemwise_binary" Structure(Loops::Pointwise, Payload::ConvertedFunction(ElementwiseKind::Add));
        } {
            attributes { fun[?]: BinaryFn, cast[?]: TypeFn }
        }
    }

    structured_ops! {
        pub(super) static TRANSPOSED;

        {
            /// Today 'linalg.matmul' has 'indexing_maps'.
            MatmulTransposeAOp "linalg.matmul_transpose_a" product("mnK: Km, Kn, mn");
            /// Today 'linalg.matmul' has 'indexing_maps'.
            MatmulTransposeBOp "linalg.matmul_transpose_b" product("mnK: mK, nK, mn");
        } {
            attributes { cast[?]: TypeFn }
        }

        {
            /// Today 'linalg.batch_matmul' has 'indexing_maps'.
            BatchMatmulTransposeAOp "linalg.batch_matmul_transpose_a" product("bmnK: bKm, bKn, bmn");
            /// Today 'linalg.batch_matmul' has 'indexing_maps'.
            BatchMatmulTransposeBOp "linalg.batch_matmul_transpose_b" product("bmnK: bmK, bnK, bmn");
        } {}
    }
}
