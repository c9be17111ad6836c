//! How an op states the shapes of its results, and what it may know when it does.
//!
//! Each op has one [`ShapeRule`]. It serves `infer_return_type_components`, both passes, and the verifier's warnings.

use std::fmt::Display;

use hashbrown::HashMap;
use mlirs_core::checks::{compatible_dimensions, compatible_sizes};
use mlirs_core::constraints::I32Attr;
use mlirs_core::definition::OpDefinition;
use mlirs_core::{
    Attributes, DYNAMIC, Diagnostic, InferenceInput, OpRef, Operation, RegionRange, Result, ShapedTypeComponents, Type,
    ValueId, ValueShapeRange, Verifier,
};
use smallvec::{SmallVec, smallvec};

use crate::release_rules::FIRST_NEWER;
use crate::sizes::{self, Shown, Sizes, either};
use crate::types::shape_rank;

/// Fails with a message that follows `'name' op `, unless `condition` holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(mlirs_core::Diagnostic::error(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

/// How much a rule concludes. Both are sound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    /// What MLIR 22 concludes. Only a shape that cannot exist is an error.
    AsMlir,
    /// All that follows from the specification. Whatever it forbids of the shapes is an error.
    Exact,
}

/// An op's interface for inference.
pub(crate) enum ShapeRule {
    /// The shape of its one result.
    One(fn(&Evidence<'_>) -> Result<ShapedTypeComponents>),
    /// The shapes of its results.
    Several(fn(&Evidence<'_>) -> Result<Inferred>),
    /// The value of its `!tosa.shape` result.
    Value(fn(&Evidence<'_>) -> Result<Sizes>),
}

pub(crate) type Inferred = SmallVec<[ShapedTypeComponents; 2]>;

/// What a rule reasons from. Nothing in it has been verified.
pub(crate) struct Evidence<'a> {
    pub(crate) definition: &'a OpDefinition,
    pub(crate) operands: ValueShapeRange<'a>,
    pub(crate) attributes: Attributes<'a>,
    pub(crate) regions: RegionRange<'a>,
    pub(crate) precision: Precision,
    /// What is known of the `!tosa.shape` values that are not constants.
    pub(crate) computed: Option<&'a HashMap<ValueId, Sizes>>,
}

impl<'a> Evidence<'a> {
    #[inline]
    pub(crate) fn of(op: OpRef<'a>, precision: Precision) -> Self {
        let (operands, attributes, regions) = (op.operands().into(), op.attributes(), op.regions());
        Self { definition: op.definition(), operands, attributes, regions, precision, computed: None }
    }

    /// Applies the op's rule. An op without tensor results, or without a rule, gives nothing.
    #[inline]
    pub(crate) fn infer(&self) -> Result<Inferred> {
        match self.definition.interface() {
            Some(ShapeRule::One(rule)) => Ok(smallvec![rule(self)?]),
            Some(ShapeRule::Several(rule)) => rule(self),
            Some(ShapeRule::Value(_)) | None => Ok(Inferred::new()),
        }
    }

    pub(crate) fn infer_one(&self) -> Result<ShapedTypeComponents> {
        Ok(self.infer()?.pop().unwrap_or_default())
    }

    #[inline]
    pub(crate) fn is_exact(&self) -> bool {
        self.precision == Precision::Exact
    }

    /// Whether the op is in a module that was read as a release after MLIR 22.
    #[inline]
    pub(crate) fn is_newer(&self) -> bool {
        self.operands.value(0).is_some_and(|value| value.module().input_release() >= Some(FIRST_NEWER))
    }

    /// The sizes of an operand, if its rank is known.
    #[inline]
    pub(crate) fn shape(&self, operand: usize) -> Result<Option<&'static [i64]>> {
        self.operands.ty(operand).map(Type::shape)
    }

    /// The sizes of an operand that must have this rank.
    #[inline]
    pub(crate) fn sizes<const RANK: usize>(&self, operand: usize) -> Result<[i64; RANK]> {
        let Some(shape) = self.shape(operand)? else { return Ok([DYNAMIC; RANK]) };
        let rank = shape.len();
        shape
            .try_into()
            .map_err(|_| Diagnostic::error(format_args!("needs rank {RANK} of operand #{operand}, not {rank}")))
    }

    #[inline]
    pub(crate) fn element(&self, operand: usize) -> Result<Type> {
        self.operands.ty(operand).map(Type::element_type)
    }

    /// A result with the elements of the first operand.
    #[inline]
    pub(crate) fn result(&self, shape: Option<&[i64]>) -> Result<ShapedTypeComponents> {
        Ok(components(shape).with_element_type(self.element(0)?))
    }

    /// The value of a `!tosa.shape` operand, as far as it is known.
    pub(crate) fn shape_value(&self, operand: usize) -> Result<Sizes> {
        let ty = self.operands.ty(operand)?;
        let rank = shape_rank(ty).ok_or_else(|| Diagnostic::error(format_args!("needs a shape, not '{ty}'")))?;
        let value = self.operands.value(operand);
        let computed = || self.computed?.get(&value?.id()).cloned();
        match value.map_or(Ok(None), sizes::constant)?.or_else(computed) {
            // An empty shape may be written with one placeholder.
            Some(_) if rank == 0 && self.is_exact() => Ok(Sizes::new()),
            Some(sizes) => Ok(sizes),
            None => sizes::unknown(rank),
        }
    }

    /// The same, for one that must have this rank.
    pub(crate) fn shape_values<const RANK: usize>(&self, operand: usize) -> Result<[i64; RANK]> {
        let sizes = self.shape_value(operand)?[..].try_into();
        sizes.map_err(|_| Diagnostic::error(format_args!("needs a shape of {RANK} sizes as operand #{operand}")))
    }

    /// The attribute `axis`, which must be one of `rank` axes.
    pub(crate) fn axis(&self, rank: usize) -> Result<usize> {
        let axis = self.attributes.require::<I32Attr>("axis")?;
        let found = usize::try_from(axis).ok().filter(|&axis| axis < rank);
        found.ok_or_else(|| Diagnostic::error(format_args!("has no axis {axis} in an operand of rank {rank}")))
    }

    /// One size that two operands both state. `what` names it.
    #[inline]
    pub(crate) fn agreed(&self, what: impl Display, first: i64, second: i64) -> Result<i64> {
        require!(!self.is_exact() || compatible_sizes(first, second), "needs one {what}, but got {first} and {second}");
        Ok(either(first, second))
    }

    /// `size`, if an axis of a result can have it. `formula` says where it comes from.
    #[inline]
    pub(crate) fn checked_size(&self, size: i128, formula: impl Display) -> Result<i64> {
        // For a 0, MLIR's verifier has words of its own.
        let least = i64::from(self.is_exact());
        match i64::try_from(size) {
            Ok(size) if size >= least => Ok(size),
            _ if size > 0 => {
                Err(Diagnostic::error(format_args!("has a result size that overflows 64 bits: {formula}")))
            }
            _ => Err(Diagnostic::error(format_args!("has a result size that is not positive: {formula} is {size}"))),
        }
    }
}

#[inline]
pub(crate) fn components(shape: Option<&[i64]>) -> ShapedTypeComponents {
    shape.map_or_else(ShapedTypeComponents::unranked, |shape| ShapedTypeComponents::ranked(shape.iter().copied()))
}

/// Whether a value of type `ty` can have the shape that was inferred for it.
#[inline]
pub(crate) fn can_be(ty: Type, inferred: &ShapedTypeComponents) -> bool {
    ty.shape().zip(inferred.shape()).is_none_or(|(own, inferred)| compatible_dimensions(own, inferred))
}

/// The rule of an op whose result is like its first operand.
pub(crate) fn like_input(evidence: &Evidence<'_>) -> Result<ShapedTypeComponents> {
    evidence.result(evidence.shape(0)?)
}

/// Implements `infer_return_type_components` by the op's [`ShapeRule`].
pub(crate) fn by_rule(input: &InferenceInput<'_>) -> Result<Vec<ShapedTypeComponents>> {
    let (definition, operands, attributes) = (input.definition, input.operands, input.attributes);
    let (regions, precision) = (input.regions.clone(), Precision::Exact);
    Evidence { definition, operands, attributes, regions, precision, computed: None }.infer().map(Inferred::into_vec)
}

/// Infers the results of `op`, and fails if one of them cannot have its shape.
#[inline]
pub(crate) fn infer_and_compare(op: OpRef<'_>, evidence: &Evidence<'_>) -> Result<Inferred> {
    let inferred = evidence.infer()?;
    for (ty, inferred) in op.results().types().zip(&inferred) {
        let shape = Shown(inferred.shape().unwrap_or_default());
        require!(can_be(ty, inferred), "has the result type '{ty}', but its operands give the shape [{shape}]");
    }
    Ok(inferred)
}

/// Warns of shapes that MLIR accepts and the specification forbids.
pub(crate) fn warn_of_forbidden_shapes<'m>(op: OpRef<'m>, verifier: &mut Verifier<'m>) -> Result<()> {
    if let Err(fault) = infer_and_compare(op, &Evidence::of(op, Precision::Exact)) {
        verifier.warn(op.emit_op_error(fault.message()));
    }
    Ok(())
}
