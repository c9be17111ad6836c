//! The passes that prepare a module for its binary.

mod idioms;
mod layout;
mod lower_abi;
mod update_vce;

pub use lower_abi::LowerAbiAttributes;
use mlirs_core::PassDefinition;
pub use update_vce::UpdateVce;

pub(crate) static ALL: &[&PassDefinition] =
    &[&idioms::CANONICALIZE_GL, &idioms::REWRITE_INSERTS, &lower_abi::DEFINITION, &update_vce::DEFINITION];
