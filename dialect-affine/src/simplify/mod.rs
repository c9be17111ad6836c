//! Simplifying maps with what is known of their operands, and the canonical rules.

pub(crate) mod compose;
mod control;
mod digits;
mod maps;
mod ranges;
mod substitute;

pub(crate) use control::*;
pub(crate) use digits::*;
pub(crate) use maps::*;
use mlirs_core::Module;

use crate::roles::Roles;
use compose::Composer;

pub(crate) fn composing<T>(module: &Module, ask: impl FnOnce(&mut Composer<'_>) -> T) -> T {
    ask(&mut Composer { module, roles: &mut Roles::default(), knows_loops: true })
}
