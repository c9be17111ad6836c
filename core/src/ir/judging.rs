//! Which release's verifier rules hold for an op.

use std::cell::Cell;

use super::OpRef;

thread_local! {
    /// The release that this thread is asking about, in the place of the one that a module was read as.
    static ASKED: Cell<Option<u32>> = const { Cell::new(None) };
}

impl OpRef<'_> {
    /// Whether it is verified by the rules of `release` or of a later one. Those are the rules of the release that its
    /// module was read as, except in [`verify_as`](Self::verify_as). A module that was not read has today's.
    #[inline]
    pub fn has_rules_since(self, release: u32) -> bool {
        ASKED.get().or(self.module.input_release) >= Some(release)
    }

    /// Whether it may do what its dialect allows and no release of MLIR does. It may, unless its module was read as a
    /// release that was named, and except in [`verify_as`](Self::verify_as).
    #[inline]
    pub fn has_own_rules(self) -> bool {
        !self.module.is_release_named && ASKED.get().is_none()
    }
}

pub(crate) fn with_rules_of<T>(release: u32, judge: impl FnOnce() -> T) -> T {
    let outer = ASKED.replace(Some(release));
    let verdict = judge();
    ASKED.set(outer);
    verdict
}
