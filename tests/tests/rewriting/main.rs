//! Interfaces, folders, patterns and their drivers.

mod conversion;
mod folders;
mod greedy;
mod interfaces;

use mlirs_core::Source;
use mlirs_core::prelude::*;

/// A valid module, in which ops of other dialects are allowed.
fn module(text: &str) -> Module {
    let module = mlirs_tests::parse(&Source::new("test.mlir", text.as_bytes())).unwrap();
    module.verify().unwrap();
    module
}

/// The first op of this name.
fn find<'m>(module: &'m Module, name: &str) -> OpRef<'m> {
    module.walk().find(|op| op.name() == name).unwrap()
}
