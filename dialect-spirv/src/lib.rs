//! MLIR's `spirv` dialect: the ops, types and attributes of shaders and compute kernels, with their verifiers.
//!
//! ```
//! use mlirs_dialect_spirv::mlirs_core::{Context, Operation};
//! use mlirs_dialect_spirv::{DIALECT, LoadOp, Opcode, PointerType, StorageClass};
//!
//! let module = Context::new().with(&DIALECT).parse_str(
//!     r#"spirv.func @read(%cell: !spirv.ptr<f32, Workgroup>) -> f32 "None" {
//!          %value = spirv.Load "Workgroup" %cell : f32
//!          spirv.ReturnValue %value : f32
//!        }"#,
//! )?;
//! let load = module.walk().find_map(|op| op.cast::<LoadOp>()).ok_or("no load")?;
//! let pointer = load.ptr().ty().downcast::<PointerType>().ok_or("not a pointer")?;
//! assert_eq!(pointer.storage_class(), StorageClass::Workgroup);
//! assert_eq!(load.definition().interface(), Some(&Opcode::OpLoad));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod attributes;
pub mod binary;
mod constraints;
mod enums;
mod grammar;
mod ops;
mod passes;
mod releases;
mod rules;
mod simplify;
mod summary;
mod syntax;
mod types;

pub use attributes::{
    CacheControlLoad, CacheControlStore, CooperativeMatrixPropertiesKhr, CooperativeMatrixPropertiesNv, DECORATION,
    ENTRY_POINT_ABI, EntryPointAbi, INTERFACE_VAR_ABI, InterfaceVarAbi, LinkageAttributes, ResourceLimits, TARGET_ENV,
    TargetEnv, VerCapExt,
};
pub use enums::*;
pub use mlirs_core;
use mlirs_core::Dialect;
pub use ops::*;
pub use passes::{LowerAbiAttributes, UpdateVce};
pub use types::{
    AccelerationStructureType, ArrayType, CooperativeMatrixType, ImageType, InstructionType, MatrixType, PointerType,
    RayQueryType, RuntimeArrayType, SampledImageType, SamplerType, SpecArrayType, StructBody, StructDecoration,
    StructMember, StructType, TensorArmType,
};

/// The `spirv` dialect.
pub static DIALECT: Dialect = Dialect::new("spirv")
    .ops(ops::ALL)
    .types(syntax::types::TYPES)
    .attributes(syntax::attributes::ATTRIBUTES)
    .attribute_verifier(attributes::verify_on_op)
    .argument_attribute_verifier(attributes::verify_on_argument)
    .result_attribute_verifier(attributes::verify_on_result)
    .constant_materializer(|value, ty| {
        let constant = ConstantOp::build().with_attribute("value", value.clone()).with_result_types([ty]);
        (value.ty() == Some(ty)).then_some(constant)
    })
    .interfaces(&[&releases::HISTORY, &binary::FORMAT, &summary::SUMMARY])
    .passes(passes::ALL)
    .extensible();
