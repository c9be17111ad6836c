//! Decorations, which an op holds as attributes.

use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::Enumeration;
use mlirs_core::{Attribute, Diagnostic, OpRef, Operation, Result};

use super::Writer;
use super::section::{Words, string};
use crate::Opcode::{OpDecorate, OpMemberDecorate};
use crate::binary::format::{decoration_called, mark, name_of_decoration, number};
use crate::grammar::{Feature, OperandKind};
use crate::{
    BuiltIn, CacheControlLoad, CacheControlStore, DECORATION, Decoration, FpFastMathMode, FpRoundingMode, FuncOp,
    LinkageAttributes, Scope,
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
        let name = op.attribute(mark::NAME).and_then(Attribute::as_bytes).or(op.symbol_name());
        self.write_name(id, name.unwrap_or_default())?;
        let is_mark = |name| name == mark::NULL_INITIALIZER || name == mark::NAME;
        let is_known = |name| op.definition().is_inherent(name) || is_mark(name) || op.is::<FuncOp>();
        let is_decoration = |each: &&NamedAttribute| number_of(each).is_some() || !is_known(each.name());
        self.decorate_by_names(id, op.attributes().into_iter().filter(is_decoration))
    }

    pub(super) fn decorate_argument(&mut self, id: u32, attributes: &[NamedAttribute]) -> Result<()> {
        for attribute in attributes {
            let further = attribute.name().as_str().and_then(|name| name.strip_prefix(mark::ARGUMENT_PREFIX));
            if let Some(name) = attribute.value().as_bytes().filter(|_| attribute.name() == mark::NAME) {
                self.write_name(id, name)?;
            } else if let Some(number) = further.and_then(decoration_called) {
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
            None if attribute.name() == mark::GLOBAL_CONSTANT => Ok(()),
            None if let Some(name) = attribute.value().as_bytes().filter(|_| attribute.name() == mark::NAME) => {
                self.write_name(id, name)
            }
            None => Err(Diagnostic::error(format_args!(
                "the attribute '{}' is not the name of a decoration in snake case, so a binary cannot hold it",
                attribute.name()
            ))),
        })
    }

    pub(super) fn decorate(&mut self, target: Target, number: u32, value: Option<&Attribute>) -> Result<()> {
        use Decoration::{CacheControlLoadINTEL, CacheControlStoreINTEL};
        let (kind, value) = (Decoration::from_value(number), value.filter(|value| !value.is_unit()));
        if let (Some(CacheControlLoadINTEL | CacheControlStoreINTEL), Some(levels @ [_, ..])) =
            (kind, value.and_then(Attribute::as_array))
            && levels.iter().all(|level| level.as_array().is_none())
        {
            return levels.iter().try_for_each(|level| self.decorate(target, number, Some(level)));
        }
        let feature = Feature::Case(OperandKind::Decoration, number);
        let (is_known, first) = (feature.operands().is_some(), feature.first_operand());
        let is_text = match is_known {
            true => first == Some(OperandKind::LiteralString) && kind != Some(Decoration::LinkageAttributes),
            false => value.and_then(Attribute::as_bytes).is_some(),
        };
        let operands = match value {
            Some(value) if feature.takes_ids() => self.argument_id(value)?.map(|id| Words::from_slice(&[id])),
            Some(value) if is_text => strings_of(value)?,
            Some(value) => operands_of(value, kind)?,
            None => Some(Words::new()),
        };
        let Some(operands) = operands.filter(|operands| !is_known || first.is_some() != operands.is_empty()) else {
            let name = name_of_decoration(number);
            return Err(Diagnostic::error(match value {
                Some(value) => format!("the decoration '{name}' cannot have the value {value}"),
                None => format!("the decoration '{name}' needs a value"),
            }));
        };
        let (opcode, head): (_, &[u32]) = match target {
            Target::Id(id) if feature.takes_ids() => (number::DECORATE_ID, &[id, number]),
            Target::Id(id) if is_text => (number::DECORATE_STRING, &[id, number]),
            Target::Id(id) => (OpDecorate.value(), &[id, number]),
            Target::Member(id, index) if is_text => (number::MEMBER_DECORATE_STRING, &[id, index, number]),
            Target::Member(id, index) => (OpMemberDecorate.value(), &[id, index, number]),
        };
        self.sections.decorations.push_number(self.origin, opcode, &[head, &operands].concat())
    }

    /// What a decoration refers to must be declared before what it decorates.
    pub(super) fn declare_arguments_of_decorations(&mut self, op: OpRef<'_>) -> Result<()> {
        let takes_ids = |number| Feature::Case(OperandKind::Decoration, number).takes_ids();
        for attribute in op.attributes().into_iter().filter(|each| number_of(each).is_some_and(takes_ids)) {
            self.argument_id(attribute.value())?;
        }
        Ok(())
    }

    /// A number stands for a constant with that value.
    fn argument_id(&mut self, value: &Attribute) -> Result<Option<u32>> {
        match value.as_flat_symbol_ref() {
            Some(_) => self.reference_id(value).map(Some),
            None => {
                let word = value.downcast().copied().map(Scope::value).or_else(|| number_in(value));
                word.map(|word| self.number_id(word)).transpose()
            }
        }
    }
}

pub(super) fn number_of(attribute: &NamedAttribute) -> Option<u32> {
    decoration_called(attribute.name().as_str()?)
}

fn strings_of(value: &Attribute) -> Result<Option<Words>> {
    let mut words = Words::new();
    for item in value.as_array().unwrap_or(std::slice::from_ref(value)) {
        let Some(text) = item.as_bytes() else { return Ok(None) };
        words.extend(string(text)?);
    }
    Ok(Some(words))
}

fn operands_of(value: &Attribute, kind: Option<Decoration>) -> Result<Option<Words>> {
    let pair = |first, second| Some(Words::from_slice(&[first, second]));
    Ok(match (kind, value.downcast::<LinkageAttributes>()) {
        (Some(Decoration::LinkageAttributes), Some(linkage)) => {
            Some(string(linkage.linkage_name())?.into_iter().chain([linkage.linkage_type().value()]).collect())
        }
        (Some(Decoration::LinkageAttributes), None) => None,
        (Some(Decoration::CacheControlLoadINTEL), _) if let Some(control) = value.downcast::<CacheControlLoad>() => {
            pair(*control.cache_level(), control.load_cache_control().value())
        }
        (Some(Decoration::CacheControlStoreINTEL), _) if let Some(control) = value.downcast::<CacheControlStore>() => {
            pair(*control.cache_level(), control.store_cache_control().value())
        }
        _ => value.as_array().unwrap_or(std::slice::from_ref(value)).iter().map(|item| word_of(item, kind)).collect(),
    })
}

fn word_of(value: &Attribute, kind: Option<Decoration>) -> Option<u32> {
    number_in(value).or_else(|| match kind? {
        Decoration::BuiltIn => {
            let own = value.as_bytes().and_then(BuiltIn::from_name).or(value.downcast().copied()).map(BuiltIn::value);
            own.or_else(|| Some(value.as_str()?.parse::<spirv::BuiltIn>().ok()? as u32))
        }
        Decoration::FPFastMathMode => value.downcast().copied().map(FpFastMathMode::value),
        Decoration::FPRoundingMode => value.downcast().copied().map(FpRoundingMode::value),
        _ => None,
    })
}

fn number_in(value: &Attribute) -> Option<u32> {
    let number = value.as_i64()?;
    u32::try_from(number).ok().or(i32::try_from(number).ok().map(i32::cast_unsigned))
}
