//! The name of the program that wrote a file, which is all that says how the file numbers and orders things.

use crate::releases::CURRENT;

const OURS: &str = "mlirs";

#[derive(Clone, Copy)]
pub(crate) enum Producer {
    Release(u32),
    /// A build from the development that led to this release.
    Before(u32),
    Unknown,
}

impl Producer {
    /// `MLIR19.1.7`, `MLIR20.0.0git`, `mlirs0.1.0` or `mlirs0.1.0 for MLIR21`.
    pub(super) fn named(name: &[u8]) -> Self {
        let name = str::from_utf8(name).unwrap_or_default();
        let Some((_, version)) = name.split_once("MLIR") else {
            return if name.starts_with(OURS) { Self::Release(CURRENT) } else { Self::Unknown };
        };
        match version.split('.').next().and_then(|major| major.parse().ok()) {
            Some(release) if version.contains(".0.0git") => Self::Before(release),
            Some(release) => Self::Release(release),
            None => Self::Unknown,
        }
    }

    /// What this program calls itself in a file for `release`.
    pub(super) fn own_name(release: u32) -> String {
        let name = format!("{OURS}{}", env!("CARGO_PKG_VERSION"));
        if release == CURRENT { name } else { format!("{name} for MLIR{release}") }
    }
}
