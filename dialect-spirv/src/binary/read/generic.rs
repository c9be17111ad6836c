//! Instructions and types that the dialect has nothing of its own for. The grammar tells their ids from their literals.

use mlirs_core::{Attribute, Op, Result, Type};

use super::Reader;
use super::functions::Function;
use super::input::{Instruction, Place};
use super::steps::{Step, literals};
use crate::binary::format::element_of_array;
use crate::binary::layout::InstructionSet;
use crate::grammar::{Feature, is_plain_instruction};
use crate::{
    BitCountOp, FunctionCallOp, InstructionOp, InstructionType, LoadOp, PointerType, ReturnValueOp, StoreOp, VariableOp,
};

impl Reader<'_, '_, '_> {
    /// Whether the instruction has a result, which starts with its type.
    pub(super) fn has_generic_result(&mut self, place: Place) -> Result<bool> {
        let opcode = known_opcode(place)?;
        match self.grammar.head_of(opcode) {
            (has_type, has_id) if has_type == has_id && is_plain_instruction(opcode) => Ok(has_id),
            _ => Err(place.error("cannot stand here")),
        }
    }

    /// `instruction` is past its result.
    pub(super) fn read_generic(&mut self, ty: Option<Type>, mut instruction: Instruction<'_>) -> Result<Step> {
        let (place, opcode) = (instruction.place, known_opcode(instruction.place)?);
        let mut step = generic_step(opcode, place, ty);
        let (ids, words) = if opcode == spirv::Op::ExtInst {
            let set = self.read_string(&mut instruction)?;
            let ids = self.ids_of_extended(set.as_bytes().unwrap_or_default(), instruction)?;
            step = step.with_attribute("set", set);
            (ids, instruction.rest())
        } else {
            let words = instruction.rest();
            (self.ids_of(Feature::Instruction(opcode), words, place)?, words)
        };
        let words = describe(words, &ids, |id| {
            let function = self.functions.contains(&id).then(|| self.names.reference(id, "fn"));
            let named = self.string(id)?.or(function).or(self.types.get(id).map(Attribute::from_type));
            step.operands.extend(named.is_none().then_some(id));
            Ok(named.unwrap_or_else(Attribute::unit))
        })?;
        Ok(step.with_attribute("words", Attribute::array(words)))
    }

    pub(super) fn read_generic_type(&mut self, instruction: &mut Instruction<'_>) -> Result<()> {
        if !known_opcode(instruction.place)?.is_type() {
            return Err(instruction.error("has no spirv op outside a function"));
        }
        let id = self.new_id(instruction)?;
        let ty = self.generic_type(instruction)?;
        self.add_type(id, ty, instruction.place)
    }

    /// `instruction` is past its id.
    pub(super) fn generic_type(&mut self, instruction: &mut Instruction<'_>) -> Result<Type> {
        let (place, opcode, words) = (instruction.place, known_opcode(instruction.place)?, instruction.rest());
        let ids = self.ids_of(Feature::Instruction(opcode), words, place)?;
        let words = describe(words, &ids, |id| match self.types.get(id) {
            Some(ty) => Ok(Attribute::from_type(ty)),
            None => self.reference_to_constant(id, place),
        })?;
        self.types.has_generic = true;
        let ty = InstructionType::new(&format!("Op{opcode:?}"), words);
        ty.map(Type::from).ok_or_else(|| place.error("has no spirv type"))
    }

    /// Whether the op of `step` takes the types that its instruction has, where it is known to take fewer than SPIR-V.
    pub(super) fn can_hold_types(&self, step: &Step, function: &Function) -> bool {
        let type_of = |id: &u32| match function.locals.get(id) {
            Some(local) => Some(local.ty),
            None => self.constants.all[self.constants.index(*id)?].step.ty,
        };
        let mut types = step.operands.iter().filter_map(type_of).chain(step.ty);
        if step.definition == BitCountOp::DEFINITION {
            let width = |ty: Type| ty.element_type().bit_width();
            return types.all(|ty| Some(width(ty)) == step.ty.map(width));
        }
        let takes_any = [
            FunctionCallOp::DEFINITION,
            LoadOp::DEFINITION,
            ReturnValueOp::DEFINITION,
            StoreOp::DEFINITION,
            VariableOp::DEFINITION,
        ];
        !self.types.has_generic || takes_any.contains(&step.definition) || !types.any(leads_to_generic)
    }

    fn ids_of(&mut self, feature: Feature, words: &[u32], place: Place) -> Result<Vec<usize>> {
        self.grammar.positions_of_ids(feature, words).map_err(|mismatch| place.error(mismatch))
    }

    /// `instruction` is at its number in the set.
    fn ids_of_extended(&mut self, set: &[u8], mut instruction: Instruction<'_>) -> Result<Vec<usize>> {
        let (number, words, place) = (instruction.word()?, instruction.rest(), instruction.place);
        let ids = match InstructionSet::called(set) {
            Some(InstructionSet::Gl) => self.ids_of(Feature::Gl(number), words, place)?,
            Some(InstructionSet::Cl) => self.ids_of(Feature::Cl(number), words, place)?,
            _ if set.starts_with(b"NonSemantic.") || set.starts_with(b"SPV_AMD_") => (0..words.len()).collect(),
            _ => return Err(place.error(format_args!("is of the set {}, {UNTOLD}", set.escape_ascii()))),
        };
        Ok(ids.into_iter().map(|position| position + 1).collect())
    }
}

const UNTOLD: &str = "whose ids cannot be told from its literals";

pub(super) fn generic_step(opcode: spirv::Op, place: Place, ty: Option<Type>) -> Step {
    Step::new(InstructionOp::DEFINITION, place, ty).with_attribute("opcode", Attribute::string(format!("Op{opcode:?}")))
}

fn known_opcode(place: Place) -> Result<spirv::Op> {
    spirv::Op::from_u32(place.number).ok_or_else(|| place.error(format_args!("is of a newer extension, {UNTOLD}")))
}

/// An attribute for each of the `words` at the positions `ids`, and one for each run of the others.
fn describe(words: &[u32], ids: &[usize], mut of_id: impl FnMut(u32) -> Result<Attribute>) -> Result<Vec<Attribute>> {
    let (mut all, mut next) = (Vec::new(), 0);
    for &position in ids {
        all.extend((next < position).then(|| literals(&words[next..position])));
        all.push(of_id(words[position])?);
        next = position + 1;
    }
    all.extend((next < words.len()).then(|| literals(&words[next..])));
    Ok(all)
}

fn leads_to_generic(ty: Type) -> bool {
    let inside = |&ty: &Type| element_of_array(ty).or_else(|| ty.downcast().map(PointerType::pointee));
    std::iter::successors(Some(ty), inside).any(Type::is::<InstructionType>)
}
