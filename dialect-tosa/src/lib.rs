//! MLIR's `tosa` dialect: the operators of machine-learning models, with their verifiers and shape inference.
//!
//! ```
//! use mlirs_dialect_tosa::mlirs_core::{Attribute, Context, InsertionPoint, Operation, Region};
//! use mlirs_dialect_tosa::{DIALECT, ReduceSumOp};
//!
//! let context = Context::new().with(&DIALECT);
//! let mut module = context.parse_str("func.func @main(%scores: tensor<?x10xf32>) { return }")?;
//! let main = module.root().symbol("main").ok_or("no such function")?;
//! let body = main.region_at(0).entry_block().ok_or("no body")?;
//! let (scores, start) = (body.arguments().at(0).id(), InsertionPoint::Start(body.id()));
//!
//! // The builder infers the result type.
//! let sum = ReduceSumOp::build(scores).with_attribute("axis", Attribute::i32(1));
//! let sum = module.edit().at(start).build_value(sum)?;
//! assert_eq!(module.value(sum)?.ty().to_string(), "tensor<?x1xf32>");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod attributes;
mod checks;
mod constraints;
#[cfg(feature = "flatbuffer")]
pub mod flatbuffer;
mod inference;
mod ops;
mod passes;
mod release_rules;
mod releases;
#[cfg(feature = "run")]
pub mod run;
mod shape_values;
mod simplify;
mod sizes;
mod summary;
mod syntax;
mod transforms;
mod types;
mod validate;

pub use attributes::{
    BlockShape, BlockSize, ConvQuantization, Extension, Level, MatMulQuantization, NanPropagationMode, PadQuantization,
    Profile, ResizeMode, RoundingMode, SpecificationVersion, TargetEnv, UnaryQuantization,
};
pub use mlirs_core;
use mlirs_core::{Attribute, Context, Dialect, OperationState, Type};
use mlirs_dialect_std::{func, quant, tensor};
pub use ops::*;
pub use passes::Specialize;
pub use transforms::Legalize;
pub use types::{BlockScaledType, MxInt8Type, ShapeType};
pub use validate::{AttachTarget, Validate};

/// The `tosa` dialect. Registering it also registers `func`, `tensor` and `quant`.
pub static DIALECT: Dialect = Dialect::new("tosa")
    .ops(ops::ALL)
    .types(types::ALL)
    .attributes(attributes::ALL)
    .passes(&[
        &passes::INFER_SHAPES,
        &passes::SPECIALIZE,
        &validate::ATTACH_TARGET,
        &validate::VALIDATE,
        &transforms::ARITH_CONSTANTS,
        &transforms::DECOMPOSE,
        &transforms::FOLD_LAYERS,
        &transforms::LEGALIZE,
        &transforms::MAKE_BROADCASTABLE,
        &transforms::NARROW_FLOATS,
        &transforms::NARROW_INTEGERS,
        &transforms::REDUCE_TRANSPOSES,
        &transforms::SIGNLESS,
    ])
    .constant_materializer(materialize)
    .interfaces(&[
        &releases::HISTORY,
        &summary::SUMMARY,
        #[cfg(feature = "flatbuffer")]
        &flatbuffer::FORMAT,
        #[cfg(feature = "run")]
        &run::REPRESENTATION,
    ])
    .needs(register_surroundings);

fn materialize(value: &Attribute, ty: Type) -> Option<OperationState> {
    let constant = match types::shape_rank(ty) {
        Some(_) => ConstShapeOp::build(),
        None => (value.ty() == Some(ty)).then(ConstOp::build)?,
    };
    value.is_elements().then(|| constant.with_attribute("values", value.clone()).with_result_types([ty]))
}

fn register_surroundings(context: &mut Context) {
    context.register(&func::DIALECT).register(&tensor::DIALECT).register(&quant::DIALECT);
}
