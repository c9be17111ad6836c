//! The ops that read or write a memref at affine subscripts.

use mlirs_core::affine::AffineMap;
use mlirs_core::constraints::{ANY, AffineMapAttr, BoolAttr, I32Attr, INDEX, MEMREF, VECTOR};
use mlirs_core::interfaces::EffectKind::{Read, Write};
use mlirs_core::interfaces::MemoryEffects;
use mlirs_core::ir::ValueRange;
use mlirs_core::rewrite::{Constants, Folding};
use mlirs_core::{Attribute, OpRef, Operation, Result, Type, Value, Verifier, ensure};
use mlirs_dialect_std::memref;

use super::maps::map_of;
use crate::AffineValueMap;
use crate::roles::{may_be_dimension, verify_inputs};
use crate::simplify;
use crate::syntax::Rule;

mlirs_core::attribute_constraints! {
    /// How long prefetched data should stay in the cache, from 0 (not at all) to 3.
    pub LocalityAttr: "32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3" =
    |attribute| -> i32 {
        I32Attr::read(attribute).filter(|hint| (0..=3).contains(hint))
    }
}

mlirs_core::ops! {
    pub(crate) static OPS;

    {
        /// Reads one element.
        AffineLoadOp "affine.load" .interfaces(&[&simplify::ACCESS]);
    } {
        operands { memref: MEMREF, indices[*]: INDEX }
        results { result: ANY.element_of("memref") }
        attributes { map: AffineMapAttr }
        .interfaces(&[&MemoryEffects::On(&[(Read, "memref")])])
        .syntax(Rule::load.syntax()) .verifier(verify_load) .folder(fold_load)
    }

    {
        /// Writes one element.
        AffineStoreOp "affine.store" .interfaces(&[&simplify::ACCESS]);
    } {
        operands { value: ANY.element_of("memref"), memref: MEMREF, indices[*]: INDEX }
        attributes { map: AffineMapAttr }
        .interfaces(&[&MemoryEffects::On(&[(Write, "memref")])])
        .syntax(Rule::store.syntax()) .verifier(verify_store)
    }

    {
        /// Reads neighbouring elements into a vector.
        AffineVectorLoadOp "affine.vector_load" .interfaces(&[&simplify::ACCESS]);
    } {
        operands { memref: MEMREF, indices[*]: INDEX }
        results { result: VECTOR }
        attributes { map: AffineMapAttr }
        .interfaces(&[&MemoryEffects::On(&[(Read, "memref")])])
        .syntax(Rule::vector_load.syntax())
        .verifier(|op, verifier| verify_vector(op, 0, op.result_at(0), verifier))
    }

    {
        /// Writes a vector to neighbouring elements.
        AffineVectorStoreOp "affine.vector_store" .interfaces(&[&simplify::ACCESS]);
    } {
        operands { value: VECTOR, memref: MEMREF, indices[*]: INDEX }
        attributes { map: AffineMapAttr }
        .interfaces(&[&MemoryEffects::On(&[(Write, "memref")])])
        .syntax(Rule::vector_store.syntax())
        .verifier(|op, verifier| verify_vector(op, 1, op.operand(0), verifier))
    }

    {
        /// Hints that an element will soon be read or written.
        AffinePrefetchOp "affine.prefetch" .interfaces(&[&simplify::ACCESS]);
    } {
        operands { memref: MEMREF, indices[*]: INDEX }
        attributes {
            is_write "isWrite": BoolAttr,
            locality_hint "localityHint": LocalityAttr,
            is_data_cache "isDataCache": BoolAttr,
            map: AffineMapAttr,
        }
        .syntax(Rule::prefetch.syntax()) .verifier(verify_prefetch)
    }
}

/// A memref with subscripts, such as `%buffer[%i + 1, %j]`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct AffineAccess<'m> {
    /// The memref.
    pub memref: Value<'m>,
    /// The map whose results are the subscripts.
    pub map: &'m AffineMap,
    /// The operands of the map.
    pub indices: ValueRange<'m>,
}

impl<'m> AffineAccess<'m> {
    /// What `op` accesses, if it is an affine load, store or prefetch.
    pub fn of(op: impl Operation<'m>) -> Option<Self> {
        let stores = op.is::<AffineStoreOp>() || op.is::<AffineVectorStoreOp>();
        let reads = op.is::<AffineLoadOp>() || op.is::<AffineVectorLoadOp>() || op.is::<AffinePrefetchOp>();
        (stores || reads).then(|| Self::at(op.as_op(), stores.into()).ok())?
    }

    /// The map with its operands.
    pub fn subscripts(self) -> AffineValueMap {
        AffineValueMap::of(self.map, self.indices)
    }

    /// The access whose memref is operand number `position`, and whose indices are all that follow.
    #[inline]
    pub(crate) fn at(op: OpRef<'m>, position: usize) -> Result<Self> {
        let memref = op.operands().get(position).ok_or_else(|| op.emit_op_error("has no memref"))?;
        Ok(Self { memref, map: map_of(op)?, indices: op.operands().slice(position + 1..) })
    }

    #[inline]
    fn has_all_subscripts(self) -> bool {
        self.memref.ty().rank() == Some(self.map.num_results())
    }
}

/// The ranked memref that `value` was cast from, or else `value`.
pub(crate) fn casts_before(value: Value<'_>) -> Value<'_> {
    /// Bounds the work for each use, and ends the search in a cycle of casts.
    const MOST_CASTS: usize = 64;
    let sources = std::iter::successors(Some(value), |value| {
        Some(value.defining_op()?.cast::<memref::CastOp>()?.source()).filter(|source| source.ty().rank().is_some())
    });
    sources.take(MOST_CASTS).last().unwrap_or(value)
}

/// Returns the element type.
#[inline]
fn verify_access<'m>(op: OpRef<'m>, position: usize, verifier: &mut Verifier<'m>) -> Result<Type> {
    let access @ AffineAccess { memref, map, indices } = AffineAccess::at(op, position)?;
    ensure!(op, access.has_all_subscripts(), "affine map num results must equal memref rank");
    ensure!(op, map.num_inputs() == indices.len(), "expects as many subscripts as affine map inputs");
    verify_inputs(op, indices, map.num_dims(), verifier)?;
    Ok(memref.ty().element_type())
}

fn verify_load<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let fits = op.result_at(0).ty() == op.operand(0).ty().element_type();
    ensure!(op, fits, "result type must match element type of memref");
    verify_access(op, 0, verifier).map(drop)
}

fn verify_store<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let fits = op.operand(0).ty() == op.operand(1).ty().element_type();
    ensure!(op, fits, "value to store must have the same type as memref element type");
    verify_access(op, 1, verifier).map(drop)
}

fn verify_vector<'m>(op: OpRef<'m>, position: usize, vector: Value<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let fits = verify_access(op, position, verifier)? == vector.ty().element_type();
    ensure!(op, fits, "requires memref and vector types of the same elemental type");
    Ok(())
}

fn verify_prefetch<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    let access = AffineAccess::at(op, 0)?;
    ensure!(op, access.has_all_subscripts(), "affine.prefetch affine map num results must equal memref rank");
    ensure!(op, access.map.num_inputs() == access.indices.len(), "too few operands");
    let valid = access.indices.iter().all(|index| may_be_dimension(op, index, verifier));
    ensure!(op, valid, "index must be a valid dimension or symbol identifier");
    Ok(())
}

/// A load from a constant global is a constant.
fn fold_load(op: OpRef<'_>, _: Constants<'_>) -> Option<Folding> {
    let access = AffineAccess::of(op)?;
    let reference = casts_before(access.memref).defining_op().filter(|op| op.is::<memref::GetGlobalOp>())?;
    let global = reference.lookup_symbol(reference.attribute("name")?)?;
    let is_constant = global.is::<memref::GlobalOp>() && global.attribute("constant").is_some();
    let elements = global.attribute("initial_value").and_then(Attribute::as_dense).filter(|_| is_constant)?;
    let mut offset = 0;
    if !elements.is_splat() {
        for (subscript, &size) in access.map.results().iter().zip(elements.ty().shape()?) {
            offset = offset * size + subscript.as_constant().filter(|index| (0..size).contains(index))?;
        }
    }
    Some(elements.attribute(offset.try_into().ok()?)?.into())
}
