//! Sums of products: of matrices, of vectors, and of batches of them.

use mlirs_core::affine::{AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::constraints::ANY;
use mlirs_core::{Attribute, Attributes, Op, OpRef, Operation, Region, Result, Traits, Value, ensure, ensure_bare};

use super::{SHAPED, structured_ops};
use crate::attributes::{MapsAttr, array_of_maps, maps_in};
use crate::body::{Payload, ops_for};
use crate::formula::Formula;
use crate::structured::{EFFECTS, Loops, ON_TENSORS, Structure, as_loop, count_uses};
use crate::{ElementwiseKind, IteratorType, Rule, StructuredOp, TypeFn, syntax, verify};

const MATMUL: &str = "mnK: mK, Kn, mn";
const BATCH_MATMUL: &str = "bmnK: bmK, bKn, bmn";
const BATCH_REDUCE_MATMUL: &str = "BmnK: BmK, BKn, mn";

structured_ops! {
    pub(crate) static CONTRACTION_OPS;

    {
        /// Adds the inner product of two vectors to a scalar.
        DotOp "linalg.dot" product("K: K, K, ");
        /// Adds the product of a matrix and a vector.
        MatvecOp "linalg.matvec" product("mK: mK, K, m");
        /// Adds the product of a vector and a matrix.
        VecmatOp "linalg.vecmat" product("nK: K, Kn, n");
        /// A `matvec` for each member of a batch.
        BatchMatvecOp "linalg.batch_matvec" product("bmK: bmK, bK, bm");
        /// A `vecmat` for each member of a batch.
        BatchVecmatOp "linalg.batch_vecmat" product("bnK: bK, bKn, bn");
        /// Adds the product of two matrices of tiles, of which the second is transposed.
        Mmt4DOp "linalg.mmt4d" product("mnKijL: mKiL, nKjL, mnij");
        /// An `mmt4d` for each member of a batch.
        BatchMmt4DOp "linalg.batch_mmt4d" product("bmnKijL: bmKiL, bnKjL, bmnij");
        /// A `matmul` whose last two inputs are zero points.
        QuantizedMatmulOp "linalg.quantized_matmul" quantized("mnK: mK, Kn, , , mn");
        /// A `batch_matmul` whose last two inputs are zero points.
        QuantizedBatchMatmulOp "linalg.quantized_batch_matmul" quantized("bmnK: bmK, bKn, , , bmn");
    } {}

    {
        /// Adds the product of two matrices. `indexing_maps` may transpose and broadcast them.
        MatmulOp "linalg.matmul" product(MATMUL);
    } {
        attributes { indexing_maps[= usual_maps(MATMUL)]: MapsAttr, cast[? = TypeFn::CastSigned]: TypeFn }
        .syntax(syntax::named(Rule::with_maps))
        .checks(&[verify_matmul])
    }

    {
        /// A `matmul` for each member of a batch.
        BatchMatmulOp "linalg.batch_matmul" product(BATCH_MATMUL);
    } {
        attributes { indexing_maps[= usual_maps(BATCH_MATMUL)]: MapsAttr, cast[? = TypeFn::CastSigned]: TypeFn }
        .syntax(syntax::named(Rule::with_maps))
        .checks(&[verify_batch])
    }

    {
        /// Adds the products of all members of a batch to one matrix.
        BatchReduceMatmulOp "linalg.batch_reduce_matmul" product(BATCH_REDUCE_MATMUL);
    } {
        attributes { indexing_maps[= usual_maps(BATCH_REDUCE_MATMUL)]: MapsAttr, cast[? = TypeFn::CastSigned]: TypeFn }
        .syntax(syntax::named(Rule::with_maps))
        .checks(&[verify_batch])
    }
}

mlirs_core::ops! {
    pub(crate) static CONTRACT_OP;

    {
        /// Adds the products of two operands' elements, along the loops that the output's map leaves out.
        ContractOp "linalg.contract";
    } {
        operands { inputs[*]: ANY, outputs[*]: SHAPED }
        results { result_tensors[*]: SHAPED }
        attributes { indexing_maps: MapsAttr, cast[? = TypeFn::CastSigned]: TypeFn }
        regions { body "combiner": OneBlock }
        .traits(&[Traits::RECURSIVE_EFFECTS])
        .implicit_terminator("linalg.yield")
        .syntax(syntax::named(Rule::contract))
        .checks(&[verify_contract])
        .region_verifier(verify::structured)
        .interfaces(&[&Structure(Loops::Contraction, Payload::Product), &EFFECTS, &ON_TENSORS])
    }
}

pub(crate) const fn product(formula: &'static str) -> Structure {
    Structure::named(formula, Payload::Product)
}

pub(super) const fn quantized(formula: &'static str) -> Structure {
    Structure::named(formula, Payload::QuantizedProduct)
}

fn usual_maps(formula: &'static str) -> Attribute {
    array_of_maps(Formula(formula).maps(MatmulOp::DEFINITION, Attributes::from(&[][..])))
}

/// The maps of the op and its usual ones, if they differ.
fn unusual_maps(op: OpRef<'_>) -> Option<(Vec<AffineMap>, Vec<AffineMap>)> {
    let (own, usual) = (op.attribute("indexing_maps")?, op.definition().default_value("indexing_maps")?);
    (own != usual).then(|| maps_in(own).zip(maps_in(usual)))?
}

fn picks_from(map: &AffineMap, usual: &AffineMap) -> bool {
    map.results().iter().all(|subscript| usual.results().contains(subscript))
}

fn loops_of(map: &AffineMap) -> Vec<usize> {
    map.results().iter().filter_map(as_loop).collect()
}

fn depends_on(subscript: &AffineExpr, position: usize) -> bool {
    let mut is_found = false;
    subscript.walk(&mut |part| is_found |= matches!(part.kind(), AffineExprKind::Dim(own) if own as usize == position));
    is_found
}

fn verify_matmul(op: OpRef<'_>) -> Result<()> {
    let Some((maps, usual)) = unusual_maps(op) else { return Ok(()) };
    for (map, usual) in maps.iter().zip(&usual).take(2) {
        ensure!(op, picks_from(map, usual), "Unexpected dim expression in map result.");
        ensure!(op, map.num_results() >= 2 || loops_of(map) == [2], "Invalid broadcast requested, should be (d2).");
    }
    Ok(())
}

fn verify_batch(op: OpRef<'_>) -> Result<()> {
    let Some((maps, usual)) = unusual_maps(op) else { return Ok(()) };
    ensure!(op, maps.len() == 3, "Indexing_map attribute must have 3 affine maps.");
    for (map, usual) in maps.iter().zip(&usual).take(2) {
        ensure!(
            op,
            picks_from(map, usual),
            "Unexpected result dim expression (outside the set of default result dims)."
        );
        ensure!(op, map.num_results() <= 3, "no. of result dim expressions exceeds 3.");
        // The loops are the batch, the rows, the columns and the sum. Each input has only one of the middle two.
        match loops_of(map)[..] {
            [3] | [0 | 1, 3] | [3, 2] | [0, _, _] => {}
            [_, _, _] => return Err(op.emit_op_error("Invalid batch dimension expression.")),
            _ => return Err(op.emit_op_error("Invalid broadcast requested.")),
        }
    }
    let (found, wanted) = (maps[2].results(), loops_of(&usual[2]));
    ensure!(op, found.len() == wanted.len(), "expects {} dims, but got ({}).", wanted.len(), found.len());
    let is_in_order = found.iter().zip(wanted).all(|(subscript, position)| depends_on(subscript, position));
    ensure!(op, is_in_order, "Invalid output map result dimension.");
    Ok(())
}

fn verify_contract(op: OpRef<'_>) -> Result<()> {
    let mut maps = op.attribute("indexing_maps").and_then(maps_in).unwrap_or_default();
    maps.truncate(op.operands().len().min(3));
    for (map, ty) in maps.iter().zip(op.operands().types()) {
        ensure_bare!(op, map.is_projected_permutation(), "provided affine_map is not a projected permutation");
        let fits = map.num_results() == ty.rank().unwrap_or(0);
        ensure_bare!(
            op,
            fits || !ty.is_shaped(),
            "ranks of shaped operand and results of corresponding affine_map differ"
        );
        ensure_bare!(op, fits, "affine_map specifies shaped access while operand has non-shaped type");
        ensure_bare!(op, map.num_dims() == maps[0].num_dims(), "iteration spaces of provided affine_maps differ");
    }
    let (in_all, in_inputs) = (count_uses(&maps), count_uses(&maps[..maps.len().min(2)]));
    for (position, (&all, &inputs)) in in_all.iter().zip(&in_inputs).enumerate() {
        ensure_bare!(op, all > 0, "iteration space dim at index {position} not used to access any operand");
        ensure_bare!(
            op,
            (all, inputs) != (1, 1),
            "iteration space dim at index {position} is neither a contracting dim nor of parallel iteration type"
        );
    }
    let contracts = in_all.iter().zip(&in_inputs).any(|counts| counts == (&2, &2));
    ensure_bare!(op, contracts, "'indexing_maps' do not specify a contracting dimension");
    Ok(())
}

/// The op, which has a map and an argument for each operand, sums the products of its inputs' elements.
pub(crate) fn verify_product(op: StructuredOp<'_>, maps: &[AffineMap]) -> Result<()> {
    ensure_bare!(op, op.inputs().len() == 2 && op.outputs().len() == 1, "expected op with 2 inputs and 1 output");
    ensure_bare!(op, op.iterator_types().contains(&IteratorType::Reduction), "expected at least 1 reduction");
    let only_permute = maps.iter().all(AffineMap::is_projected_permutation);
    ensure_bare!(op, only_permute, "expected indexing maps to be projected permutations");
    ensure_bare!(op, adds_product(op).is_some(), "expected add/mul op in the body");
    Ok(())
}

fn adds_product(op: StructuredOp<'_>) -> Option<()> {
    let element = |position| op.body().arguments().get(position);
    let (sum, [left, right]) = as_binary(op.body().entry_block()?.last_op()?.operands().first()?)?;
    let term = if left == element(2)? { right } else { Some(left).filter(|_| Some(right) == element(2))? };
    let (product, factors) = as_binary(term)?;
    let mut pairs = ops_for(ElementwiseKind::Add).into_iter().zip(ops_for(ElementwiseKind::Mul));
    let is_pair = pairs.any(|pair| pair == (Some(sum.definition()), Some(product.definition())));
    (is_pair && factors.contains(&element(0)?) && factors.contains(&element(1)?)).then_some(())
}

/// The op with two operands that `value` comes from, and those operands, all before any conversions.
fn as_binary(value: Value<'_>) -> Option<(OpRef<'_>, [Value<'_>; 2])> {
    let op = unconverted(value).defining_op().filter(|op| op.operands().len() == 2 && op.results().len() == 1)?;
    Some((op, [0, 1].map(|position| unconverted(op.operand(position)))))
}

fn unconverted(mut value: Value<'_>) -> Value<'_> {
    // An op that comes later may be part of a ring, which is an error of its own.
    let is_earlier = |source: Value<'_>, op: OpRef<'_>| {
        source.parent_block() == op.parent_block() && source.defining_op().is_none_or(|maker| maker.is_before(op))
    };
    while let Some(op) = value.defining_op()
        && op.operands().len() == 1
        && op.has(Traits::NO_MEMORY_EFFECT)
        && is_earlier(op.operand(0), op)
    {
        value = op.operand(0);
    }
    value
}
