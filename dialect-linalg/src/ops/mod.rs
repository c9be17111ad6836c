//! The ops, by family.

pub(crate) mod composite;
pub(crate) mod contractions;
pub(crate) mod convolutions;
pub(crate) mod generic;
pub(crate) mod packing;
pub(crate) mod pointwise;
pub(crate) mod pooling;
pub(crate) mod primitives;

use mlirs_core::{Type, TypeConstraint};

pub(crate) const SHAPED: TypeConstraint = TypeConstraint::new("shaped of any type values", Type::is_shaped);

/// As [`ops!`](mlirs_core::ops), for structured ops with any inputs and outputs. After each op's name comes its
/// `Structure`, and after each family its attributes and the rest of its definition.
macro_rules! structured_ops {
    ($vis:vis static $list:ident; $({
        $($(#[doc = $doc:expr])* $view:ident $name:literal $structure:expr;)+
    } { $(attributes $attributes:tt)? $(.$method:ident $arguments:tt)* })+) => {
        mlirs_core::ops! {
            $vis static $list;
            $({
                $($(#[doc = $doc])* $view $name .interfaces(&[&$structure]);)+
            } {
                operands { inputs[*]: mlirs_core::constraints::ANY, outputs[*]: $crate::ops::SHAPED }
                results { result_tensors[*]: mlirs_core::constraints::RANKED_TENSOR }
                $(attributes $attributes)?
                regions { body "region": Any }
                .traits(&[mlirs_core::Traits::RECURSIVE_EFFECTS])
                .implicit_terminator("linalg.yield")
                .syntax($crate::syntax::NAMED)
                .region_verifier($crate::verify::structured)
                .interfaces(&[&$crate::structured::EFFECTS, &$crate::structured::ON_TENSORS])
                $(.$method $arguments)*
            })+
        }
    };
}

pub(crate) use structured_ops;

/// The sizes of a type that its op's constraints require to be ranked.
fn shape_of(ty: Type) -> &'static [i64] {
    ty.shape().unwrap_or_default()
}

/// Whether each is a dimension of something of this rank, and none comes twice.
fn are_distinct_axes(axes: &[i64], rank: usize) -> bool {
    let mut is_taken = vec![false; rank];
    let take = |&axis: &i64| {
        usize::try_from(axis)
            .ok()
            .and_then(|axis| is_taken.get_mut(axis))
            .is_some_and(|it| !std::mem::replace(it, true))
    };
    axes.iter().all(take)
}
