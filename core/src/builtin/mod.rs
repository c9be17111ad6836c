//! The ops of the builtin dialect, which every [`Context`] has.

mod releases;

use crate::base::Result;
use crate::definition::constraints::{ANY, StringAttr};
use crate::definition::{Constants, Context, Dialect, Folding, Traits};
use crate::ir::{Op, OpRef, Operation};
use crate::{ensure, ops};
use grammar::Rule;

mod grammar {
    crate::grammar!("builtin/builtin.pest");
}

static DIALECT: Dialect =
    Dialect::new("builtin").ops(&[OPS]).interfaces(&[&releases::HISTORY]).passes(crate::passes::ALL);

impl Context {
    /// A context that knows the builtin dialect.
    pub fn new() -> Self {
        Self::without_dialects(ModuleOp::DEFINITION).with(&DIALECT)
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new()
    }
}

ops! {
    static OPS;

    {
        /// A container of any ops, and a table of the symbols among them.
        ModuleOp "builtin.module";
    } {
        attributes { sym_name[?]: StringAttr, sym_visibility[?]: StringAttr }
        regions { body "bodyRegion": OneBlock }
        .traits(&[Traits::SYMBOL, Traits::SYMBOL_TABLE, Traits::ISOLATED_FROM_ABOVE, Traits::AFFINE_SCOPE])
        .traits(&[Traits::GRAPH_REGIONS, Traits::SINGLE_BLOCK, Traits::NO_TERMINATOR, Traits::NO_REGION_ARGUMENTS])
        .default_dialect("builtin")
        .syntax(Rule::module.syntax())
        .checks(&[has_only_dialect_attributes])
    }

    {
        /// Stands for a change of types that a later step of a conversion must settle.
        UnrealizedConversionCastOp "builtin.unrealized_conversion_cast";
    } {
        operands { inputs[*]: ANY }
        results { outputs[*]: ANY }
        .traits(&[Traits::PURE])
        .syntax(Rule::cast.syntax())
        .checks(&[has_a_result])
        .folder(fold_cast)
    }
}

fn has_only_dialect_attributes(op: OpRef<'_>) -> Result<()> {
    for name in op.attributes().into_iter().map(|attribute| attribute.name()) {
        let is_allowed = name.is_prefixed() || op.definition().is_inherent(name);
        ensure!(op, is_allowed, "can only contain attributes with dialect-prefixed names, found: '{name}'");
    }
    Ok(())
}

fn has_a_result(op: OpRef<'_>) -> Result<()> {
    ensure!(op, !op.results().is_empty(), "expected at least one result for cast operation");
    Ok(())
}

/// A cast to the same types, or back to those that the cast before it took.
fn fold_cast(op: OpRef<'_>, _: Constants<'_>) -> Option<Folding> {
    let before = op.operands().first()?.defined_by::<UnrealizedConversionCastOp>();
    let undone = before.filter(|before| before.outputs().iter().eq(op.operands())).map(|before| before.inputs());
    let mut sources = std::iter::once(op.operands()).chain(undone);
    Some(sources.find(|source| source.types().eq(op.results().types()))?.iter().collect())
}
