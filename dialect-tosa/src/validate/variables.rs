//! A variable is declared once, before its first use, and is read and written with exactly its type. It has a
//! value to read.

use hashbrown::{HashMap, HashSet};
use mlirs_core::{Diagnostic, OpRef, Operation, Result, Type, ensure};

use crate::{VariableOp, VariableReadOp, VariableWriteOp};

/// The variables that have been declared so far.
#[derive(Default)]
pub(super) struct Variables<'m>(HashMap<&'m [u8], Type>);

impl<'m> Variables<'m> {
    /// Takes the ops in the order of the file.
    pub(super) fn check(&mut self, op: OpRef<'m>) -> Result<()> {
        if let Some(variable) = op.cast::<VariableOp>() {
            let is_new = self.0.try_insert(variable.sym_name(), variable.tensor_type()?).is_ok();
            ensure!(op, is_new, "name has already been declared");
        } else if let Some(read) = op.cast::<VariableReadOp>() {
            self.check_access(op, read.variable_name(), "result", read.output1().ty())?;
        } else if let Some(write) = op.cast::<VariableWriteOp>() {
            self.check_access(op, write.variable_name(), "operand", write.input1().ty())?;
        }
        Ok(())
    }

    fn check_access(&self, op: OpRef<'_>, name: &[u8], part: &str, ty: Type) -> Result<()> {
        let declared = self.0.get(name).ok_or_else(|| op.emit_op_error("name has not been declared"))?;
        ensure!(op, ty == *declared, "{part} type does not equal variable type");
        Ok(())
    }
}

/// An error for each read of a variable that has no initial value, and that nothing in `root` writes.
pub(super) fn reads_without_value(root: OpRef<'_>) -> impl Iterator<Item = Diagnostic> {
    let (mut empty, mut filled, mut reads) = (HashSet::new(), HashSet::new(), Vec::new());
    for op in root.walk() {
        if let Some(variable) = op.cast::<VariableOp>() {
            let names = if variable.initial_value().is_some() { &mut filled } else { &mut empty };
            names.insert(variable.sym_name());
        }
        filled.extend(op.cast::<VariableWriteOp>().map(|write| write.variable_name()));
        reads.extend(op.cast::<VariableReadOp>());
    }
    reads.retain(|read| empty.contains(read.variable_name()) && !filled.contains(read.variable_name()));
    reads.into_iter().map(|read| read.emit_op_error("reads a variable that has no initial value and is never written"))
}
