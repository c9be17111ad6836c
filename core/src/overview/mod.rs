//! A module at a glance: its summary, and the graph of its ops.
//!
//! A dialect adds its own part to every summary with a [`Summarize`] among its
//! [interfaces](crate::Dialect::interfaces).
//!
//! ```
//! use mlirs_core::overview::{Record, Summarize};
//! use mlirs_core::{Context, Dialect, Operation};
//!
//! static MINE: Dialect = Dialect::new("mine").interfaces(&[&Summarize(|root| {
//!     let symbols = root.walk().filter_map(Operation::symbol_name);
//!     Some(Record::new().with("symbols", symbols.collect::<Vec<_>>()))
//! })]);
//!
//! let module = Context::new().with(&MINE).parse_str("module @a { module @b {} }")?;
//! assert!(module.summary().to_string().starts_with("mine:\n  symbols: a, b\n"));
//! # Ok::<(), mlirs_core::Diagnostics>(())
//! ```

mod graph;
mod layout;
mod summary;

pub use graph::GraphOptions;
pub use summary::{Fact, Record, Summarize};

/// Nothing from the input may start a line, move the cursor or turn the text around.
fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let is_directional = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if is_directional || character.is_control() {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}
