//! What a binary says about its source.

use hashbrown::HashSet;
use mlirs_core::{Attribute, Op, Result};

use super::Reader;
use super::input::Instruction;
use super::steps::Step;
use crate::Opcode::{self, *};
use crate::binary::format::mark;
use crate::{LineOp, NoLineOp};

#[derive(Default)]
pub(super) struct DebugInfo {
    /// Each with its text, if it has one.
    sources: Vec<(Vec<Attribute>, Option<Vec<u8>>)>,
    extensions: Vec<Attribute>,
    processes: Vec<Attribute>,
    /// The op of the last `OpLine` or `OpNoLine`, until something follows it that is an op too.
    pub(super) line: Option<Step>,
    /// The sets of extended instructions that are left out, and have been warned of.
    left_out: HashSet<u32>,
}

impl DebugInfo {
    /// The attributes of the module.
    pub(super) fn take_lists(&mut self) -> [(&'static str, Vec<Attribute>); 3] {
        let Self { sources, extensions, processes, .. } = std::mem::take(self);
        let whole = |(head, text): (Vec<_>, Option<_>)| {
            Attribute::array(head.into_iter().chain(text.map(Attribute::string)).collect())
        };
        let sources = sources.into_iter().map(whole).collect();
        [(mark::SOURCES, sources), (mark::SOURCE_EXTENSIONS, extensions), (mark::PROCESSES, processes)]
    }
}

impl Reader<'_, '_, '_> {
    pub(super) fn read_source(&mut self, opcode: Opcode, instruction: &mut Instruction<'_>) -> Result<()> {
        match opcode {
            OpSourceExtension => self.debug.extensions.push(Attribute::string(instruction.string()?)),
            OpModuleProcessed => self.debug.processes.push(Attribute::string(instruction.string()?)),
            OpSourceContinued => match self.debug.sources.last_mut() {
                Some((_, Some(text))) => text.extend(instruction.string()?),
                _ => return Err(instruction.error("follows no text of a source")),
            },
            _ => {
                let mut head = vec![read_number(instruction)?, read_number(instruction)?];
                if !instruction.is_empty() {
                    head.push(self.read_string(instruction)?);
                }
                let text = (!instruction.is_empty()).then(|| instruction.string()).transpose()?;
                self.debug.sources.push((head, text));
            }
        }
        Ok(())
    }

    pub(super) fn read_line(&mut self, opcode: Opcode, instruction: &mut Instruction<'_>) -> Result<()> {
        if opcode == OpNoLine {
            let step = Step::new(NoLineOp::DEFINITION, instruction.place, None);
            self.debug.line = self.location.take().map(|_| step);
            return Ok(());
        }
        let (file, line, column) = (self.read_string(instruction)?, instruction.word()?, instruction.word()?);
        self.location = Some(Attribute::file_location(file.as_bytes().unwrap_or_default(), line, column));
        let step = Step::new(LineOp::DEFINITION, instruction.place, None).with_attribute("file", file);
        let step = step.with_attribute("line", Attribute::i32(line.cast_signed()));
        self.debug.line = Some(step.with_attribute("column", Attribute::i32(column.cast_signed())));
        Ok(())
    }

    /// Gives the next op of the module its line.
    pub(super) fn add_line_to_module(&mut self, line: Option<Step>) -> Result<()> {
        let line = line.filter(|line| line.definition == LineOp::DEFINITION);
        line.map_or(Ok(()), |line| self.add_to_module(line.state()).map(drop))
    }

    /// Reads the id of an `OpString`.
    pub(super) fn read_string(&mut self, instruction: &mut Instruction<'_>) -> Result<Attribute> {
        let id = instruction.word()?;
        self.string(id)?.ok_or_else(|| instruction.error(format_args!("names %{id}, which is no OpString above it")))
    }

    pub(super) fn string(&mut self, id: u32) -> Result<Option<Attribute>> {
        let Some(text) = self.strings.get(&id) else { return Ok(None) };
        self.importer.count_copy(text.len() as u64).map(|()| Some(Attribute::string(text)))
    }

    /// Whether an extended instruction is of a set that `may_go`. The first of each set gets a warning.
    pub(super) fn leaves_out(&mut self, mut instruction: Instruction<'_>, may_go: fn(&[u8]) -> bool) -> bool {
        let Some((&set, name)) = instruction.rest().get(2).and_then(|set| Some((set, self.strings.get(set)?))) else {
            return false;
        };
        let goes = may_go(name);
        if goes && self.debug.left_out.insert(set) {
            let message = format_args!("starts the debug information of {}, which is left out", name.escape_ascii());
            self.importer.warn(instruction.error(message));
        }
        goes
    }
}

/// Whether a set of extended instructions describes the source to a debugger.
pub(super) fn describes_source(set: &[u8]) -> bool {
    set == b"DebugInfo" || set.starts_with(b"OpenCL.DebugInfo.") || set.starts_with(b"NonSemantic.Shader.DebugInfo.")
}

fn read_number(instruction: &mut Instruction<'_>) -> Result<Attribute> {
    instruction.word().map(|word| Attribute::i32(word.cast_signed()))
}
