//! The attributes of the dialect that are not enumerations, and where they may stand.

mod environment;
mod placement;
pub(crate) mod records;

use mlirs_core::Attribute;

pub use environment::{InterfaceVarAbi, TargetEnv, VerCapExt};
pub(crate) use placement::{verify_on_argument, verify_on_op, verify_on_result};
pub use records::{
    CacheControlLoad, CacheControlStore, CooperativeMatrixPropertiesKhr, CooperativeMatrixPropertiesNv, EntryPointAbi,
    LinkageAttributes, ResourceLimits,
};

/// The name under which an op holds its [`TargetEnv`].
pub const TARGET_ENV: &str = "spirv.target_env";
/// The name under which a function holds its [`EntryPointAbi`].
pub const ENTRY_POINT_ABI: &str = "spirv.entry_point_abi";
/// The name under which an argument holds its [`InterfaceVarAbi`].
pub const INTERFACE_VAR_ABI: &str = "spirv.interface_var_abi";
/// The name under which an argument holds a [`Decoration`](crate::Decoration).
pub const DECORATION: &str = "spirv.decoration";

macro_rules! into_attribute {
    ($($name:ident)*) => {$(
        impl From<$name> for Attribute {
            fn from(value: $name) -> Attribute {
                Attribute::new(value)
            }
        }
    )*};
}

into_attribute!(VerCapExt TargetEnv InterfaceVarAbi EntryPointAbi LinkageAttributes ResourceLimits);
into_attribute!(CacheControlLoad CacheControlStore CooperativeMatrixPropertiesKhr CooperativeMatrixPropertiesNv);
