//! Reading an instruction by its [`Layout`], and making its op.

use mlirs_core::base::{Name, with_room};
use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::{Enumeration, OpDefinition};
use mlirs_core::{Attribute, InsertionPoint, Op, Operation, OperationState, Result, Type, ValueId};
use smallvec::SmallVec;

use super::functions::Function;
use super::input::{Instruction, Place};
use super::{Reader, add_entry_block, signedness};
use crate::Opcode::{self, OpExtInst, OpFunctionCall};
use crate::binary::format::mark;
use crate::binary::layout::{Code, Encoding, Field, InstructionSet, Layout, Word};
use crate::grammar::is_plain_instruction;
use crate::rules::is_constant;
use crate::{BitcastOp, MemoryAccess, SpecConstantOperationOp, YieldOp};

pub(super) type Values = SmallVec<[ValueId; 4]>;

/// An op whose operands are still numbers.
#[derive(Clone)]
pub(super) struct Step {
    pub(super) definition: &'static OpDefinition,
    pub(super) place: Place,
    /// The type of its result.
    pub(super) ty: Option<Type>,
    pub(super) operands: SmallVec<[u32; 4]>,
    pub(super) attributes: SmallVec<[NamedAttribute; 1]>,
    pub(super) location: Option<Attribute>,
}

impl Step {
    pub(super) fn new(definition: &'static OpDefinition, place: Place, ty: Option<Type>) -> Self {
        Self { definition, place, ty, operands: SmallVec::new(), attributes: SmallVec::new(), location: None }
    }

    pub(super) fn with_attribute(mut self, name: impl Into<Name>, value: impl Into<Attribute>) -> Self {
        self.attributes.push(NamedAttribute::new(name, value.into()));
        self
    }

    /// All but the operands and the result.
    pub(super) fn state(&self) -> OperationState {
        let state =
            self.location.iter().cloned().fold(OperationState::new(self.definition), OperationState::with_location);
        self.attributes.iter().fold(state, |state, each| state.with_attribute(each.name(), each.value().clone()))
    }
}

impl Reader<'_, '_, '_> {
    /// Reads an instruction of a function. Returns the id of its result too.
    pub(super) fn read_step(
        &mut self,
        instruction: &mut Instruction<'_>,
        function: &Function,
    ) -> Result<(Step, Option<u32>)> {
        let layout = self.layout_of(instruction);
        let (mut ty, mut id) = (None, None);
        if layout.map_or_else(|| self.has_generic_result(instruction.place), |layout| Ok(layout.has_result()))? {
            let may_be_void =
                layout.is_none_or(|it| it.code == Code::Core(OpFunctionCall) || it.definition.results().is_empty());
            ty = Some(if may_be_void { self.any_type(instruction) } else { self.value_type(instruction) }?)
                .filter(|ty| !ty.is_none());
            id = Some(self.new_id(instruction)?);
        }
        let whole = *instruction;
        instruction.rest();
        let mut step = match layout.map(|layout| self.read_whole(layout, ty, whole)) {
            Some(Ok(step)) if self.can_hold_types(&step, function) && !takes_more_words(&step) => step,
            Some(own) if !is_plain(whole.place) => own?,
            Some(own) => self.read_generic(ty, whole).or(own)?,
            None => self.read_generic(ty, whole)?,
        };
        for decoration in id.map_or(Ok(Vec::new()), |id| self.take_attributes(id))? {
            if step.definition.is_inherent(decoration.name()) {
                return Err(instruction.error(format_args!(
                    "has a decoration that its op would take for its own '{}'",
                    decoration.name()
                )));
            }
            step.attributes.push(decoration);
        }
        step.attributes.extend(id.and_then(|id| self.names.take(id, b"")));
        Ok((Step { location: self.location.clone(), ..step }, id.filter(|_| ty.is_some())))
    }

    pub(super) fn layout_of(&self, instruction: &Instruction<'_>) -> Option<&'static Layout> {
        Layout::of_code(match (instruction.opcode()?, { *instruction }.rest()) {
            (OpExtInst, &[_, _, set, number, ..]) => {
                Code::Extended(InstructionSet::called(self.strings.get(&set)?)?, number)
            }
            (opcode, _) => Code::Core(opcode),
        })
    }

    /// As [`read_fields`](Self::read_fields), and nothing may be left.
    fn read_whole(&mut self, layout: &Layout, ty: Option<Type>, mut instruction: Instruction<'_>) -> Result<Step> {
        if let Code::Extended(..) = layout.code {
            instruction.word().and_then(|_| instruction.word())?;
        }
        let step = self.read_fields(layout, ty, &mut instruction)?;
        instruction.finish().map(|()| step)
    }

    /// Reads what follows the result.
    pub(super) fn read_fields(
        &mut self,
        layout: &Layout,
        ty: Option<Type>,
        instruction: &mut Instruction<'_>,
    ) -> Result<Step> {
        let mut step = Step::new(layout.definition, instruction.place, ty);
        let mut last_literal = 0;
        for field in &layout.fields {
            let (name, encoding) = match *field {
                Field::Attribute { is_optional: true, .. } if instruction.is_empty() => continue,
                Field::Attribute { encoding: Encoding::Alignment, .. }
                    if last_literal & MemoryAccess::ALIGNED.value() == 0 =>
                {
                    continue;
                }
                Field::Attribute { name, encoding, .. } => (name, encoding),
                Field::Operand => {
                    step.operands.push(instruction.word()?);
                    continue;
                }
                Field::Operands => {
                    step.operands.extend_from_slice(instruction.rest());
                    continue;
                }
                Field::ResultClass => {
                    instruction.word()?;
                    continue;
                }
            };
            if let Encoding::Literal(_) = encoding {
                last_literal = instruction.peek()?;
            }
            step.attributes.push(NamedAttribute::new(name, self.read_attribute(name, encoding, instruction)?));
        }
        Ok(step)
    }

    fn read_attribute(
        &mut self,
        name: Name,
        encoding: Encoding,
        instruction: &mut Instruction<'_>,
    ) -> Result<Attribute> {
        let (word, number) = match encoding {
            Encoding::Literal(word) => (word, instruction.word()?),
            Encoding::Constant(word) => (word, self.number(instruction)?),
            Encoding::Alignment => (Word::NUMBER, instruction.word()?),
            Encoding::Literals => return Ok(numbers(instruction.rest())),
            Encoding::Type => return self.any_type(instruction).map(Attribute::from_type),
            Encoding::String => return self.read_string(instruction),
            Encoding::Function => return Ok(self.names.reference(instruction.word()?, "fn")),
        };
        (word.read)(number)
            .ok_or_else(|| instruction.error(format_args!("has the {name} {number}, which the spirv dialect lacks")))
    }

    /// Makes the ops for one use of a constant, at the insertion point.
    pub(super) fn emit_constant(&mut self, index: usize) -> Result<ValueId> {
        self.constants.all[index].is_used = true;
        let step = self.constants.all[index].step.clone();
        let operands = step.operands.iter().map(|&part| with_room(|| self.emit_constant(part as usize)));
        let operands = operands.collect::<Result<Values>>()?;
        let is_global = !operands.is_empty();
        self.emit_step(&step, operands, is_global)?.ok_or_else(|| step.place.error("has no result"))
    }

    /// Makes the op of `step` at the insertion point, with the casts that it needs, and returns its result. If it works
    /// on constants and `is_global`, it goes into a `spirv.SpecConstantOperation`, or else is marked.
    pub(super) fn emit_step(&mut self, step: &Step, mut operands: Values, is_global: bool) -> Result<Option<ValueId>> {
        self.importer.seek(step.place.offset());
        let mut types = SmallVec::<[Type; 4]>::new();
        for &operand in &operands {
            types.push(self.importer.value(operand)?.ty());
        }
        // `ui32` and `i32` are one type in a binary.
        if step.definition == BitcastOp::DEFINITION && step.ty == Some(types[0]) {
            return Ok(Some(operands[0]));
        }
        let mut ty = step.ty;
        if signedness::fit(step.definition, &mut types, &mut ty) {
            for (operand, wanted) in operands.iter_mut().zip(types) {
                *operand = self.cast(*operand, wanted, is_global)?;
            }
        }
        let wraps = is_global
            && step.definition.interface().is_some_and(|&opcode: &Opcode| opcode.is_usable_in_spec_constant())
            && operands.iter().all(|&operand| self.importer.value(operand).is_ok_and(is_constant));
        let state = step.state().with_operands(operands).with_result_types(ty);
        let result = if wraps { self.insert_wrapped(state) } else { self.insert(marked_if(is_global, state)) }?;
        result.zip(step.ty).map(|(result, ty)| self.cast(result, ty, is_global)).transpose()
    }

    /// Returns the first result.
    pub(super) fn insert(&mut self, state: OperationState) -> Result<Option<ValueId>> {
        let op = self.importer.insert(state)?;
        Ok(self.importer.op(op)?.results().first().map(|result| result.id()))
    }

    fn insert_wrapped(&mut self, state: OperationState) -> Result<Option<ValueId>> {
        let wrapper = SpecConstantOperationOp::build().with_result_types(state.result_types().iter().copied());
        let (wrapper, outside) = (self.importer.insert(wrapper.with_regions(1))?, self.importer.insertion_point());
        let block = add_entry_block(self.importer, wrapper, &[])?;
        self.importer.at(InsertionPoint::End(block));
        let result = self.insert(state)?;
        self.insert(OperationState::new(YieldOp::DEFINITION).with_operands(result))?;
        Ok(Some(self.importer.at(outside).op(wrapper)?.result_at(0).id()))
    }

    fn cast(&mut self, value: ValueId, ty: Type, is_global: bool) -> Result<ValueId> {
        if self.importer.value(value)?.ty() == ty {
            return Ok(value);
        }
        Ok(self.insert(marked_if(is_global, BitcastOp::build(value).with_result_types([ty])))?.unwrap_or(value))
    }
}

/// An array of `i32` attributes.
pub(super) fn numbers(words: &[u32]) -> Attribute {
    Attribute::array(words.iter().map(|word| Attribute::i32(word.cast_signed())).collect())
}

/// The literal words of a generic instruction.
pub(super) fn literals(words: &[u32]) -> Attribute {
    Attribute::i32_array(&Vec::from_iter(words.iter().map(|word| word.cast_signed())))
}

fn marked_if(is_global: bool, state: OperationState) -> OperationState {
    let is_due = is_global && state.attributes().get(mark::GLOBAL_CONSTANT).is_none();
    if is_due { state.with_discardable_attribute(mark::GLOBAL_CONSTANT, Attribute::unit()) } else { state }
}

fn is_plain(place: Place) -> bool {
    spirv::Op::from_u32(place.number).is_some_and(is_plain_instruction)
}

/// Whether an access to memory has an argument other than its alignment, for which no op has a place.
fn takes_more_words(step: &Step) -> bool {
    use MemoryAccess as Access;
    let plain = Access::VOLATILE | Access::ALIGNED | Access::NONTEMPORAL | Access::NON_PRIVATE_POINTER;
    step.attributes.iter().filter_map(|each| each.value().downcast::<Access>()).any(|&access| !plain.contains(access))
}
