//! Writing arrays into a folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use mlirs_core::{Diagnostic, OpId, OpRef, Operation, Result};
use mlirs_interpreter::{Event, Memory, Outputs, Tensor};

use super::npy;
use crate::output::Output;

fn create(folder: &Path) -> Result<()> {
    let refusal = |error| Diagnostic::error(format_args!("cannot make the folder '{}': {error}", folder.display()));
    fs::create_dir_all(folder).map_err(refusal)
}

fn staged(folder: &Path, name: &str, tensor: &Tensor) -> Result<Output> {
    let unbounded = Memory::new(u64::MAX);
    let tensor = tensor
        .exchanged(&unbounded)
        .map_err(|fault| Diagnostic::error(format_args!("cannot write {name}: {fault}")))?;
    let mut output = Output::open(&folder.join(format!("{name}.npy")))?;
    output.write(|sink| npy::write(sink, &tensor)).map(|()| output)
}

/// No file is replaced before all that are open together have been written.
pub(super) fn write_outputs(folder: &Path, outputs: &Outputs) -> Result<()> {
    /// Each holds two descriptors.
    const MOST_OPEN: usize = 100;
    create(folder)?;
    for group in outputs.iter().collect::<Vec<_>>().chunks(MOST_OPEN) {
        let files = group.iter().map(|(name, tensor)| staged(folder, &name.to_string(), tensor));
        files.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(Output::commit_uninterrupted)?;
    }
    Ok(())
}

/// Saves the values of ops under their places in the module: `0042-tosa.add.npy`.
pub(super) struct Values<'m> {
    folder: PathBuf,
    function: OpRef<'m>,
    numbers: HashMap<OpId, usize>,
    /// The last values of the ops that may run again.
    pending: HashMap<(OpRef<'m>, usize), Tensor>,
}

impl<'m> Values<'m> {
    pub(super) fn new(folder: &Path, function: OpRef<'m>) -> Result<Self> {
        create(folder)?;
        let numbers = function.module().walk().map(OpRef::id).zip(0..).collect();
        Ok(Self { folder: folder.to_owned(), function, numbers, pending: HashMap::new() })
    }

    pub(super) fn note(&mut self, event: &Event<'_, 'm>) -> Result<()> {
        let op = event.op();
        if op.definition().is_constant() {
            return Ok(());
        }
        let runs_once =
            op.parent_op() == Some(self.function) && op.parent_block().is_some_and(|block| block.is_entry());
        for index in 0..op.results().len() {
            match event.result(index) {
                Some(value) if runs_once => self.write(op, index, &value)?,
                Some(value) => drop(self.pending.insert((op, index), value)),
                None => {}
            }
        }
        Ok(())
    }

    pub(super) fn finish(&self) -> Result<()> {
        self.pending.iter().try_for_each(|(&(op, index), value)| self.write(op, index, value))
    }

    /// A value that is not wholly set has no numbers to show.
    fn write(&self, op: OpRef<'m>, index: usize, value: &Tensor) -> Result<()> {
        let Ok(value) = value.defined() else { return Ok(()) };
        let kind = op.name().replace(|character: char| !character.is_ascii_alphanumeric() && character != '.', "_");
        let suffix = if op.results().len() > 1 { format!("-{index}") } else { String::new() };
        staged(&self.folder, &format!("{:04}-{kind}{suffix}", self.numbers[&op.id()]), value)?.commit_uninterrupted()
    }
}
