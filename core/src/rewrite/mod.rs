//! Rewriting by rules: folders, patterns, and the two drivers that apply them.
//!
//! | To | Use |
//! |---|---|
//! | Say what an op comes to, without making ops | a [`Folder`] |
//! | Simplify until nothing more applies | [`Rule`]s or [`Pattern`]s, and [`Greedy`] |
//! | Lower each op once, perhaps to other types | [`Conversion`] and [`TypeConverter`] |
//! | Work something out once for many questions | an [`Analysis`] |
//!
//! ```
//! use mlirs_core::builtin::UnrealizedConversionCastOp as CastOp;
//! use mlirs_core::prelude::*;
//! use mlirs_core::rewrite::Greedy;
//! use mlirs_core::{Editor, OpId, Result};
//!
//! fn drop_idle_cast(editor: &mut Editor<'_>, id: OpId) -> Result<bool> {
//!     let cast = editor.op(id)?;
//!     if cast.operands().types().ne(cast.results().types()) {
//!         return Ok(false);
//!     }
//!     editor.replace_op(id, &cast.operands().ids())?;
//!     Ok(true)
//! }
//!
//! let mut module = Context::new().parse_str("%0 = unrealized_conversion_cast to i8")?;
//! let root = module.root().id();
//! let outcome = Greedy::new().on(CastOp::DEFINITION, drop_idle_cast).run(&mut module.edit(), root)?;
//! assert!(outcome.changed && outcome.converged);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod casts;
mod constants;
mod conversion;
mod converter;
mod draft;
mod elements;
mod fold;
mod greedy;
mod patterns;
mod regions;
mod rules;
mod types;
mod worklist;

pub use analysis::Analysis;
pub use conversion::{Conversion, Converted};
pub use converter::Converter;
pub use draft::{Draft, Operands};
pub use elements::{all, elementwise};
pub use greedy::{Greedy, Rewritten};
pub use patterns::Pattern;
pub use rules::{Canonical, Rewrite, Rule, when};
pub use types::TypeConverter;

pub use crate::definition::{Constants, Folded, Folder, Folding};
