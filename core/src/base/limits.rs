//! The sizes past which input is refused.

use crate::base::{Diagnostic, Result};

/// The sizes past which input is refused, quickly and with a message that names the limit.
///
/// ```
/// let mut limits = mlirs_core::Limits::default();
/// limits.nesting = 100;
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Levels of regions, types, attributes, locations and affine expressions inside one another.
    pub nesting: usize,
    /// Bits in an integer type.
    pub integer_width: u32,
    /// Digits in one number.
    pub literal_length: usize,
    /// Bytes of data in one elements attribute. A splat counts as one element.
    pub elements_bytes: u64,
    /// Bytes of one type or attribute once the aliases in it are written out, beyond 16 times the size of its file.
    pub expanded_size: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            nesting: 2048,
            integer_width: (1 << 24) - 1,
            literal_length: 20_000,
            elements_bytes: 1 << 32,
            expanded_size: 1 << 24,
        }
    }
}

impl Limits {
    /// Whether one more level may be entered from `depth`.
    #[inline]
    pub(crate) fn check_depth(&self, depth: usize) -> Result<()> {
        if depth >= self.nesting {
            return Err(Diagnostic::error(format_args!("this is past the nesting limit of {} levels", self.nesting)));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn check_data(&self, bytes: usize) -> Result<()> {
        let most = self.elements_bytes;
        if bytes as u64 > most {
            return Err(Diagnostic::error(format_args!("this data is past the elements limit of {most} bytes")));
        }
        Ok(())
    }

    /// Refuses what aliases have made `bytes` long, in a file of `file_size` bytes.
    #[inline]
    pub(crate) fn check_expanded(&self, bytes: u64, file_size: usize) -> Result<()> {
        if bytes > self.most_expanded(file_size) {
            let most = self.expanded_size;
            let message =
                format_args!("with its aliases written out, this is past the expanded size limit of {most} bytes");
            return Err(Diagnostic::error(message));
        }
        Ok(())
    }

    /// The size to which something in a file of `file_size` bytes may expand.
    #[inline]
    pub(crate) fn most_expanded(&self, file_size: usize) -> u64 {
        // Without aliases, no text is measured as more than this many times its length.
        const NATURAL_GROWTH: u64 = 16;
        self.expanded_size.saturating_add(NATURAL_GROWTH * file_size as u64)
    }
}
