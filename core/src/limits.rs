//! The sizes past which input is refused.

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
