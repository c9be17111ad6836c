//! Names, lines and sources.

use hashbrown::HashMap;
use mlirs_core::constraints::I32Attr;
use mlirs_core::definition::AttributeConstraint;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Result};

use super::Writer;
use super::section::{MOST_OPERANDS, Section, Words, string};
use crate::Opcode::*;
use crate::binary::format::mark;
use crate::{LineOp, ModuleOp, StructType};

/// The most bytes of text in one instruction, beside three other operands and the final zero.
const MOST_TEXT: usize = 4 * (MOST_OPERANDS as usize - 4);

pub(super) fn struct_names(module: ModuleOp<'_>) -> HashMap<&[u8], &Attribute> {
    let all = module.attribute(mark::STRUCT_NAMES).and_then(Attribute::as_dictionary).unwrap_or_default();
    all.iter().map(|each| (each.name().as_bytes(), each.value())).collect()
}

/// The line that a function or a global variable has.
pub(super) fn line_before(op: OpRef<'_>) -> Option<LineOp<'_>> {
    op.previous_op()?.cast()
}

impl<'m> Writer<'m> {
    pub(super) fn write_name(&mut self, id: u32, name: &[u8]) -> Result<()> {
        self.sections.names.push(self.origin, OpName, &[&[id], &string(name)?[..]].concat())
    }

    pub(super) fn name_struct(&mut self, structure: &StructType, id: u32) -> Result<()> {
        let Some(name) = structure.name() else { return Ok(()) };
        let field = |key| self.struct_names.get(name).and_then(|&names| names.get(key));
        let (own, members) = (field(mark::TRUE_NAME), field(mark::MEMBERS));
        self.write_name(id, own.and_then(Attribute::as_bytes).unwrap_or(name))?;
        let (members, count) = (members.and_then(Attribute::as_array), structure.members().len());
        if let Some(found) = members.map(<[Attribute]>::len).filter(|&found| found != count) {
            let (name, list) = (name.escape_ascii(), mark::STRUCT_NAMES);
            return Err(Diagnostic::error(format_args!(
                "the struct '{name}' has {count} member(s), and {found} in '{list}'"
            )));
        }
        for (index, member) in (0..).zip(members.unwrap_or_default()) {
            let Some(name) = member.as_bytes() else { continue };
            self.sections.names.push(self.origin, OpMemberName, &[&[id, index], &string(name)?[..]].concat())?;
        }
        Ok(())
    }

    pub(super) fn string_id(&mut self, text: &[u8]) -> Result<u32> {
        if let Some(&id) = self.strings.get(text) {
            return Ok(id);
        }
        let id = self.new_id();
        self.strings.insert(text.into(), id);
        self.sections.strings.push(self.origin, OpString, &[&[id], &string(text)?[..]].concat()).map(|()| id)
    }

    pub(super) fn write_line(&mut self, line: LineOp<'m>, code: &mut Section<'m>) -> Result<()> {
        let words = self.words_of_line(line)?;
        code.push(line.as_op(), OpLine, &words)
    }

    pub(super) fn words_of_line(&mut self, line: LineOp<'m>) -> Result<[u32; 3]> {
        Ok([self.string_id(line.file())?, line.line().cast_unsigned(), line.column().cast_unsigned()])
    }

    pub(super) fn write_sources(&mut self) -> Result<()> {
        for entry in self.entries(mark::SOURCES)? {
            self.write_source(entry)?;
        }
        for (list, opcode) in [(mark::SOURCE_EXTENSIONS, OpSourceExtension), (mark::PROCESSES, OpModuleProcessed)] {
            for entry in self.entries(list)? {
                let words = string(entry.as_bytes().ok_or_else(|| malformed(list, entry))?)?;
                let sections = &mut self.sections;
                if opcode == OpSourceExtension { &mut sections.sources } else { &mut sections.processes }.push(
                    self.origin,
                    opcode,
                    &words,
                )?;
            }
        }
        Ok(())
    }

    /// One of the lists that the module has as attributes.
    pub(super) fn entries(&self, list: &str) -> Result<&'m [Attribute]> {
        let Some(value) = self.module.attribute(list) else { return Ok(&[]) };
        value.as_array().ok_or_else(|| Diagnostic::error(format_args!("a module's '{list}' must be an array")))
    }

    fn write_source(&mut self, entry: &Attribute) -> Result<()> {
        let (mut words, strings) = parts_of_source(entry).ok_or_else(|| malformed(mark::SOURCES, entry))?;
        words.extend(strings.first().map(|file| self.string_id(file)).transpose()?);
        let (mut opcode, mut text) = (OpSource, strings.get(1).copied());
        loop {
            if let Some(rest) = text {
                let (first, rest) = rest.split_at(end_of_part(rest));
                words.extend(string(first)?);
                text = Some(rest).filter(|rest| !rest.is_empty());
            }
            self.sections.sources.push(self.origin, opcode, &std::mem::take(&mut words))?;
            if text.is_none() {
                return Ok(());
            }
            opcode = OpSourceContinued;
        }
    }
}

pub(super) fn malformed(list: &str, entry: &Attribute) -> Diagnostic {
    Diagnostic::error(format_args!("{entry} cannot be one of a module's '{list}'"))
}

/// Its language and its version, and then its file and its text if it has them.
fn parts_of_source(entry: &Attribute) -> Option<(Words, Vec<&[u8]>)> {
    let (numbers, strings) = entry.as_array().filter(|parts| parts.len() <= 4)?.split_at_checked(2)?;
    let numbers = numbers.iter().map(|each| I32Attr::read(each).map(i32::cast_unsigned)).collect::<Option<_>>()?;
    Some((numbers, strings.iter().map(Attribute::as_bytes).collect::<Option<_>>()?))
}

/// How much of `text` one instruction takes. It does not end inside a character.
fn end_of_part(text: &[u8]) -> usize {
    let starts_character = |&end: &usize| text.get(end).is_none_or(|byte| byte & 0xc0 != 0x80);
    (MOST_TEXT - 3..=MOST_TEXT).rfind(starts_character).unwrap_or(MOST_TEXT).min(text.len())
}
