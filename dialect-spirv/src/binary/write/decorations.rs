//! Decorations, which an op holds as attributes.

use mlirs_core::{Attribute, Diagnostic, Enumeration, NamedAttribute, OpRef, Operation, Result};

use super::Writer;
use super::section::{Words, string};
use crate::Opcode::{OpDecorate, OpMemberDecorate};
use crate::binary::format::{decoration_called, mark, name_of_decoration, number};
use crate::{
    BuiltIn, CacheControlLoad, CacheControlStore, DECORATION, Decoration, FpFastMathMode, FpRoundingMode, FuncOp,
    LinkageAttributes,
};

#[derive(Clone, Copy)]
pub(super) enum Target {
    Id(u32),
    Member(u32, u32),
}

impl Writer<'_> {
    /// Every attribute that `op` does not declare must be a decoration.
    pub(super) fn decorate_result(&mut self, op: OpRef<'_>, id: u32) -> Result<()> {
        self.decorate_by_names(id, op.attributes().into_iter().filter(|each| !op.definition().is_inherent(each.name())))
    }

    /// Writes its name and its decorations, some of which it declares. A function may have other attributes too.
    pub(super) fn describe_symbol(&mut self, op: OpRef<'_>, id: u32) -> Result<()> {
        self.write_name(id, op.symbol_name().unwrap_or_default())?;
        let is_known = |name| op.definition().is_inherent(name) || name == mark::NULL_INITIALIZER || op.is::<FuncOp>();
        let is_decoration = |each: &&NamedAttribute| number_of(each).is_some() || !is_known(each.name());
        self.decorate_by_names(id, op.attributes().into_iter().filter(is_decoration))
    }

    pub(super) fn decorate_argument(&mut self, id: u32, attributes: &[NamedAttribute]) -> Result<()> {
        for attribute in attributes {
            let further = attribute.name().as_str().and_then(|name| name.strip_prefix(mark::ARGUMENT_PREFIX));
            if let Some(number) = further.and_then(decoration_called) {
                self.decorate(Target::Id(id), number, Some(attribute.value()))?;
            } else if let Some(kind) =
                attribute.value().downcast::<Decoration>().filter(|_| attribute.name() == DECORATION)
            {
                self.decorate(Target::Id(id), kind.value(), None)?;
            }
        }
        Ok(())
    }

    pub(super) fn decorate_by_names<'a>(
        &mut self,
        id: u32,
        mut attributes: impl Iterator<Item = &'a NamedAttribute>,
    ) -> Result<()> {
        attributes.try_for_each(|attribute| match number_of(attribute) {
            Some(number) => self.decorate(Target::Id(id), number, Some(attribute.value())),
            None => Err(Diagnostic::error(format_args!(
                "the attribute '{}' is not the name of a decoration in snake case, so a binary cannot hold it",
                attribute.name()
            ))),
        })
    }

    pub(super) fn decorate(&mut self, target: Target, number: u32, value: Option<&Attribute>) -> Result<()> {
        use Decoration::{BuiltIn, CacheControlLoadINTEL, CacheControlStoreINTEL};
        let (kind, value) = (Decoration::from_value(number), value.filter(|value| !value.is_unit()));
        if let (Some(CacheControlLoadINTEL | CacheControlStoreINTEL), Some(levels @ [_, ..])) =
            (kind, value.and_then(Attribute::as_array))
            && levels.iter().all(|level| level.as_array().is_none())
        {
            return levels.iter().try_for_each(|level| self.decorate(target, number, Some(level)));
        }
        let text = value.and_then(Attribute::as_bytes).filter(|_| kind != Some(BuiltIn));
        let operands = match (text, value) {
            (Some(text), _) => Some(string(text)?),
            (None, Some(value)) => operands_of(value)?,
            (None, None) => Some(Words::new()),
        };
        let fits = |operands: &Words| kind.and_then(takes_value).is_none_or(|takes| takes != operands.is_empty());
        let Some(operands) = operands.filter(fits) else {
            let name = name_of_decoration(number);
            return Err(Diagnostic::error(match value {
                Some(value) => format!("the decoration '{name}' cannot have the value {value}"),
                None => format!("the decoration '{name}' needs a value"),
            }));
        };
        let (plain, with_text, head): (_, _, &[u32]) = match target {
            Target::Id(id) => (OpDecorate, number::DECORATE_STRING, &[id, number]),
            Target::Member(id, index) => (OpMemberDecorate, number::MEMBER_DECORATE_STRING, &[id, index, number]),
        };
        let opcode = if text.is_some() { with_text } else { plain.value() };
        self.sections.decorations.push_number(opcode, &[head, &operands].concat())
    }
}

fn number_of(attribute: &NamedAttribute) -> Option<u32> {
    decoration_called(attribute.name().as_str()?)
}

/// Known for the decorations that need no extension.
fn takes_value(kind: Decoration) -> Option<bool> {
    use Decoration::*;
    let takes = matches!(kind, SpecId | ArrayStride | MatrixStride | BuiltIn | UniformId);
    (kind <= MaxByteOffsetId).then_some(takes || (kind >= Stream && kind != NoContraction))
}

fn operands_of(value: &Attribute) -> Result<Option<Words>> {
    if let Some(linkage) = value.downcast::<LinkageAttributes>() {
        return Ok(Some(string(linkage.linkage_name())?.into_iter().chain([linkage.linkage_type().value()]).collect()));
    }
    Ok(if let Some(control) = value.downcast::<CacheControlLoad>() {
        Some(Words::from_slice(&[*control.cache_level(), control.load_cache_control().value()]))
    } else if let Some(control) = value.downcast::<CacheControlStore>() {
        Some(Words::from_slice(&[*control.cache_level(), control.store_cache_control().value()]))
    } else {
        value.as_array().unwrap_or(std::slice::from_ref(value)).iter().map(word_of).collect()
    })
}

fn word_of(value: &Attribute) -> Option<u32> {
    if let Some(number) = value.as_i64() {
        return u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned));
    }
    let word = value.as_bytes().and_then(BuiltIn::from_name).or(value.downcast().copied()).map(BuiltIn::value);
    let word = word.or(value.downcast().copied().map(FpFastMathMode::value));
    word.or(value.downcast().copied().map(FpRoundingMode::value))
}
