//! Ops from vectors to vectors or their elements.

use mlirs_core::constraints::{ANY, DenseI64ArrayAttr, INDEX, Kind};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    DYNAMIC, InferenceInput, OpRef, Operation, Result, Traits, Type, TypeConstraint, Verifier, checks, ensure, ops,
};

use super::{Dimension, POISON, keeps_element_type, vector_of, verify_element_types};
use crate::arith::FastMathFlags;
use crate::shared::Rule as Shared;
use crate::shared::shaped::{ANY_VECTOR, count_dynamic, ensure_bare, infer_element, shape_of};
use crate::vector::CombiningKind;
use crate::vector::simplify;
use crate::vector::syntax::Rule;

const FLOATS: TypeConstraint =
    TypeConstraint::new("vector of floating-point values", |ty| ty.is_vector() && ty.element_type().is_float())
        .of_kind(Kind::Vector);

ops! {
    pub(crate) static OPS;

    {
        /// Repeats a scalar or a vector along new leading dimensions, and along those of size 1.
        BroadcastOp "vector.broadcast" .interfaces(&[&simplify::BROADCAST]).folder(simplify::broadcast);
    } {
        operands { source: ANY }
        results { result: ANY_VECTOR }
        .traits(&[Traits::PURE])
        .syntax(Shared::cast.syntax())
        .checks(&[keeps_element_type, verify_broadcast])
    }

    {
        /// The element or the smaller vector at a position.
        ExtractOp "vector.extract" .interfaces(&[&simplify::EXTRACT]).folder(simplify::extract);
    } {
        operands { source: ANY_VECTOR, dynamic_position[*]: INDEX }
        results { result: ANY }
        attributes { static_position: DenseI64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::extract.syntax())
        .infer_types(infer_extracted)
        .checks(&[verify_extract])
    }

    {
        /// A copy of `dest` with the element or the smaller vector at a position replaced.
        InsertOp "vector.insert" .interfaces(&[&simplify::INSERT]).folder(simplify::insert);
    } {
        operands { value: ANY, dest: ANY_VECTOR, dynamic_position[*]: INDEX }
        results { result: ANY_VECTOR }
        attributes { static_position: DenseI64ArrayAttr }
        .traits(&[Traits::PURE])
        .syntax(Rule::insert.syntax())
        .infer_types(checks::type_of_operand::<1>)
        .checks(&[keeps_element_type])
        .verifier(verify_insert)
    }

    {
        /// `lhs * rhs + acc` for each element, rounded once.
        FMAOp "vector.fma";
    } {
        operands { lhs: FLOATS, rhs: FLOATS, acc: FLOATS }
        results { result: FLOATS }
        .traits(&[Traits::PURE])
        .syntax(Rule::fma.syntax())
        .infer_types(checks::type_of_operand::<0>)
        .checks(&[verify_fma])
    }

    {
        /// Combines all elements of `vector`, and `acc` if it is given, into one.
        ReductionOp "vector.reduction" .interfaces(&[&simplify::REDUCTION]);
    } {
        operands { vector: ANY_VECTOR, acc[?]: ANY.like("result") }
        results { result: ANY }
        attributes { kind: CombiningKind, fastmath[= FastMathFlags::NONE]: FastMathFlags }
        .traits(&[Traits::PURE])
        .syntax(Rule::reduction.syntax())
        .infer_types(infer_element)
        .checks(&[keeps_element_type, verify_reduction])
    }
}

fn verify_broadcast(op: OpRef<'_>) -> Result<()> {
    let (source, result) = (op.operand(0).ty(), op.result_at(0).ty());
    ensure!(op, source.is_vector() || source == result.element_type(), "source type is not a vector");
    let (from, to) = (Dimension::all_of(source), Dimension::all_of(result));
    ensure!(op, from.len() <= to.len(), "source rank higher than destination rank");
    let added = to.len() - from.len();
    for (from, to) in from.zip(to.skip(added)) {
        ensure!(op, from == to || from == Dimension::UNIT, "dimension mismatch ({from} vs. {to})");
    }
    Ok(())
}

/// What is left of `vector` once `depth` of its dimensions have an index.
fn part_of(vector: Type, depth: usize) -> Type {
    if depth >= shape_of(vector).len() {
        return vector.element_type();
    }
    vector_of(Dimension::all_of(vector).skip(depth), vector.element_type())
}

fn infer_extracted(input: &InferenceInput<'_>) -> Result<Vec<Type>> {
    Ok(vec![part_of(input.operands.ty(0)?, input.attributes.require::<DenseI64ArrayAttr>("static_position")?.len())])
}

fn is_vector_of_rank_0(ty: Type) -> bool {
    ty.is_vector() && ty.rank() == Some(0)
}

fn verify_dynamic_position(op: OpRef<'_>, position: &[i64], operands: ValueRange<'_>) -> Result<()> {
    ensure!(
        op,
        count_dynamic(position) == operands.len(),
        "mismatch between dynamic and static positions (kDynamic marker but no corresponding dynamic position) -- this \
         can only happen due to an incorrect fold/rewrite"
    );
    Ok(())
}

/// Each known index is inside `vector`; `limit` says so in the op's terms.
fn verify_indices(op: OpRef<'_>, position: &[i64], vector: Type, limit: &str) -> Result<()> {
    for ((&index, &size), ordinal) in position.iter().zip(shape_of(vector)).zip(1..) {
        ensure!(
            op,
            index == DYNAMIC || (POISON..size).contains(&index),
            "expected position attribute #{ordinal} to be a non-negative integer smaller than the corresponding {limit}"
        );
    }
    Ok(())
}

fn verify_extract(op: OpRef<'_>) -> Result<()> {
    let extract: ExtractOp<'_> = op.try_cast()?;
    let (source, result, position) = (extract.source().ty(), extract.result().ty(), extract.static_position());
    verify_element_types(op, 0, "operand")?;
    ensure_bare!(op, !is_vector_of_rank_0(result), "expected a scalar instead of a 0-d vector as the result type");
    verify_dynamic_position(op, position, extract.dynamic_position())?;
    let fits = position.len() <= shape_of(source).len();
    ensure!(op, fits, "expected position attribute of rank no greater than vector rank");
    verify_indices(op, position, source, "vector dimension or poison (-1)")?;
    let part = part_of(source, position.len());
    let holds_only =
        |vector: Type, element: Type| vector.is_vector() && shape_of(vector) == [1] && vector.element_type() == element;
    if part == result || holds_only(part, result) || holds_only(result, part) {
        return Ok(());
    }
    checks::inferred_result_types(op)
}

fn verify_insert<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let insert: InsertOp<'_> = op.try_cast()?;
    let (value, dest, position) = (insert.value().ty(), insert.dest().ty(), insert.static_position());
    checks::all_types_match(op, "dest, result", &[dest, insert.result().ty()])?;
    ensure_bare!(op, !is_vector_of_rank_0(value), "expected a scalar instead of a 0-d vector as the source operand");
    verify_dynamic_position(op, position, insert.dynamic_position())?;
    let rank = shape_of(dest).len();
    ensure!(op, position.len() <= rank, "expected position attribute of rank no greater than dest vector rank");
    let rule = if value.is_vector() { "+ source rank to match" } else { "to match the" };
    let reaches_value = position.len() + Dimension::all_of(value).len() == rank;
    ensure!(op, reaches_value, "expected position attribute rank {rule} dest vector rank");
    verify_indices(op, position, dest, "dest vector dimension")?;
    let part = part_of(dest, position.len());
    if value != part {
        verifier.warn(op.emit_op_error(format_args!("inserts '{value}' in the place of '{part}'")));
    }
    Ok(())
}

fn verify_fma(op: OpRef<'_>) -> Result<()> {
    let types = [op.operand(0), op.operand(1), op.operand(2), op.result_at(0)].map(|value| value.ty());
    checks::all_types_match(op, "lhs, rhs, acc, result", &types)
}

fn verify_reduction(op: OpRef<'_>) -> Result<()> {
    let reduction: ReductionOp<'_> = op.try_cast()?;
    let (ty, kind, rank) = (reduction.result().ty(), reduction.kind(), shape_of(reduction.vector().ty()).len());
    ensure!(
        op,
        reduction.acc().is_none_or(|acc| acc.ty() == ty),
        "failed to verify that dest and acc have the same type"
    );
    ensure!(op, rank <= 1, "unsupported reduction rank: {rank}");
    ensure!(op, kind.combines(ty), "unsupported reduction type ''{ty}'' for kind '{kind}'");
    Ok(())
}
