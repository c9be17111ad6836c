//! How a dialect declares its ops, types and attributes.

pub mod checks;
pub mod constraints;
mod context;
mod dialect;
pub(crate) mod enumeration;
mod fold;
mod inference;
mod macros;
mod op;
mod pass;
mod pass_options;
pub(crate) mod signature;
pub(crate) mod syntax;
mod traits;
mod verifier;

pub use constraints::{AttributeConstraint, RegionConstraint, TypeConstraint};
pub use context::Context;
pub use dialect::{AttributeDefinition, Dialect, TypeDefinition};
pub(crate) use dialect::{AttributeSyntax, VerifySignatureAttribute};
pub use enumeration::{EnumCases, Enumeration};
pub use fold::{Constants, Folded, Folder, Folding};
pub use inference::{InferenceInput, ShapedTypeComponents, ValueShapeRange};
pub(crate) use op::Verify;
pub use op::{Check, OpDefinition};
pub use pass::{Pass, PassDefinition};
pub use pass_options::PassOptions;
pub(crate) use pass_options::split_outside_brackets;
pub use signature::{Arity, AttributeDeclaration, Group, Presence};
pub use syntax::{
    Argument, Arguments, AsmParser, GrammarRule, OpAsmParser, OpAsmPrinter, Operands, Printable, RegionStyle, Syntax,
    Types, UnresolvedOperand,
};
pub use traits::Traits;
pub use verifier::Verifier;
