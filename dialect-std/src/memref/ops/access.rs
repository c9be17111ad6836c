//! Reading and writing the elements of a memref, and asking for its shape.

use mlirs_core::constraints::{ANY, BoolAttr, I32Attr, INDEX, MEMREF};
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::interfaces::{MemoryEffects, Speculation};
use mlirs_core::ir::ValueRange;
use mlirs_core::{
    Attribute, OpRef, Operation, Result, Traits, TypeConstraint, attribute_constraints, checks, ensure, ops,
};

use crate::memref::simplify;
use crate::memref::syntax::Rule;
use crate::memref::{AllocOp, AllocaOp, SubViewOp, ViewOp};
use crate::shared::Rule as Shared;
use crate::shared::shaped::{
    ANY_MEMREF, AlignmentAttr, Rule as Shaped, fold_dim, fold_rank, is_dimension_in_range, named, shape_of,
    verify_element_type,
};

const WITH_DIMENSIONS: TypeConstraint =
    TypeConstraint::new("unranked.memref of any type values or non-0-ranked.memref of any type values", |ty| {
        ty.is_memref() && ty.rank() != Some(0)
    });

attribute_constraints! {
    /// How long to keep data in the cache, from 0 (not at all) to 3.
    pub LocalityAttr: "32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3" =
        |attribute| -> i32 { I32Attr::read(attribute).filter(|hint| (0..=3).contains(hint)) }
}

ops! {
    pub(crate) static OPS;

    {
        /// Reads one element.
        LoadOp "memref.load" .folder(|op, _| simplify::without_casts(op));
    } {
        operands { memref: MEMREF, indices[*]: INDEX }
        results { result: ANY.element_of("memref") }
        attributes { nontemporal[? = Attribute::bool(false)]: BoolAttr, alignment[?]: AlignmentAttr }
        .interfaces(&[&MemoryEffects::On(&[(Read, "memref")])])
        .syntax(Rule::load.syntax())

        .checks(&[verify_load])
    }

    {
        /// Writes one element.
        StoreOp "memref.store" .folder(|op, _| simplify::without_casts(op));
    } {
        operands { value: ANY.element_of("memref"), memref: MEMREF, indices[*]: INDEX }
        attributes { nontemporal[? = Attribute::bool(false)]: BoolAttr, alignment[?]: AlignmentAttr }
        .interfaces(&[&MemoryEffects::On(&[(Write, "memref")])])
        .syntax(Rule::store.syntax())
        .checks(&[verify_store])
    }

    {
        /// Asks for an element to be brought into a cache.
        PrefetchOp "memref.prefetch" .folder(|op, _| simplify::without_casts(op));
    } {
        operands { memref: MEMREF, indices[*]: INDEX }
        attributes {
            is_write "isWrite": BoolAttr,
            locality_hint "localityHint": LocalityAttr,
            is_data_cache "isDataCache": BoolAttr,
        }
        .interfaces(&[&MemoryEffects::Anywhere(Write)])
        .syntax(Rule::prefetch.syntax())
        .checks(&[verify_prefetch])
    }

    {
        /// Copies every element to a memref of the same shape.
        CopyOp "memref.copy" .interfaces(&[&simplify::COPY]);
    } {
        operands { source: ANY_MEMREF, target: ANY_MEMREF }
        .interfaces(&[&MemoryEffects::On(&[(Read, "source"), (Write, "target")])])
        .syntax(Rule::copy.syntax())
        .checks(&[checks::same_operands_element_type, checks::same_operands_shape])
    }

    {
        /// The size of one dimension.
        DimOp "memref.dim" .interfaces(&[&simplify::DIM]);
    } {
        operands { source: WITH_DIMENSIONS, index: INDEX }
        results { result: INDEX }
        .traits(&[Traits::NO_MEMORY_EFFECT])
        .interfaces(&[&Speculation(is_dimension_in_range)])
        .syntax(Shaped::dim.syntax())
        .result_names(named!("dim"))
        .folder(|op, constants| fold_dim(op, constants, dynamic_sizes).or_else(|| simplify::without_casts(op)))
    }

    {
        /// The number of dimensions.
        RankOp "memref.rank";
    } {
        operands { memref: ANY_MEMREF }
        results { result: INDEX }
        .traits(&[Traits::PURE])
        .syntax(Shared::typed_operand.syntax())
        .folder(fold_rank)
    }
}

fn verify_load(op: OpRef<'_>) -> Result<()> {
    verify_element_type(op, op.result_at(0), op.operand(0), "result type matches element type of 'memref'")?;
    let (rank, count) = (shape_of(op.operand(0).ty()).len(), op.operands().len() - 1);
    ensure!(op, count == rank, "incorrect number of indices for load, expected {rank} but got {count}");
    Ok(())
}

fn verify_store(op: OpRef<'_>) -> Result<()> {
    verify_element_type(op, op.operand(0), op.operand(1), "type of 'value' matches element type of 'memref'")?;
    let has_all_indices = op.operand(1).ty().rank() == Some(op.operands().len() - 2);
    ensure!(op, has_all_indices, "store index operand count not equal to memref rank");
    Ok(())
}

fn verify_prefetch(op: OpRef<'_>) -> Result<()> {
    ensure!(op, op.operand(0).ty().rank() == Some(op.operands().len() - 1), "too few indices");
    Ok(())
}

fn dynamic_sizes(op: OpRef<'_>) -> Option<ValueRange<'_>> {
    (op.cast().map(AllocOp::dynamic_sizes))
        .or_else(|| op.cast().map(AllocaOp::dynamic_sizes))
        .or_else(|| op.cast().map(ViewOp::sizes))
        .or_else(|| op.cast().map(SubViewOp::sizes))
}
