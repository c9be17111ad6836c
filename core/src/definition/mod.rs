//! How a dialect declares its ops, types and attributes.

pub mod checks;
pub mod constraints;
pub mod control_flow;
mod dialect;
pub(crate) mod enumeration;
mod inference;
mod macros;
mod op;
pub(crate) mod signature;
mod traits;

pub use constraints::{AttributeConstraint, RegionConstraint, TypeConstraint};
pub use dialect::{AttributeDefinition, Dialect, TypeDefinition};
pub(crate) use dialect::{AttributeSyntax, VerifySignatureAttribute};
pub use enumeration::{EnumCases, Enumeration};
pub use inference::{InferenceInput, ShapedTypeComponents, ValueShapeRange};
pub use op::{Check, Folded, OpDefinition, Syntax};
pub use signature::{Arity, AttributeDeclaration, Group, Presence};
pub use traits::Traits;
