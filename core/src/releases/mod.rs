//! What other releases of MLIR write differently.
//!
//! A dialect lists its [`Difference`]s in a [`History`], which is one of its [interfaces](crate::Dialect::interfaces).
//! From that, core tells which release wrote a file, turns the file into today's IR, and writes for another release.
//!
//! ```
//! use mlirs_core::Dialect;
//! use mlirs_core::releases::{History, until};
//!
//! static DIALECT: Dialect = Dialect::new("signal").interfaces(&[&History(&[&[
//!     until(19).calls("record", "listen"),
//!     until(20).lacks("record", "gain"),
//! ]])]);
//! ```

mod history;
mod reading;
mod set;
mod spelling;
mod upgrade;

pub use history::{Difference, History};
pub(crate) use reading::{Certainty, Reading};
pub use set::{Releases, between, only, since, until};
pub(crate) use spelling::{Spelling, Spellings, Stored};
pub use upgrade::Upgrade;
pub(crate) use upgrade::upgrade_all;

/// The first release whose files are read.
pub const OLDEST: u32 = 15;
/// The release whose IR this is, and which is written unless another is asked for.
pub const CURRENT: u32 = crate::data::DEFAULT_RELEASE;
/// The last release whose files are read.
pub const NEWEST: u32 = 24;
