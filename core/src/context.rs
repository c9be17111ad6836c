//! The registry that dialects plug into.

/// A dialect.
pub struct Dialect;

/// The registered dialects.
#[derive(Default)]
pub struct Context;

impl Context {
    /// The registered dialect of this name.
    pub fn dialect(&self, _name: impl AsRef<[u8]>) -> Option<&'static Dialect> {
        None
    }
}
