//! Reading an instruction by its [`Layout`], and making its op.

use mlirs_core::base::{Name, with_room};
use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::{Enumeration, OpDefinition};
use mlirs_core::{Attribute, Diagnostic, InsertionPoint, Op, Operation, OperationState, Result, Type, ValueId};
use smallvec::SmallVec;

use super::input::{Instruction, Place};
use super::{Reader, add_entry_block, signedness};
use crate::Opcode::{self, OpExtInst, OpFunctionCall};
use crate::binary::layout::{Code, Encoding, Field, InstructionSet, Layout, Word};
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
    pub(super) fn read_step(&mut self, instruction: &mut Instruction<'_>) -> Result<(Step, Option<u32>)> {
        let layout = self.layout_of(instruction)?;
        let (mut ty, mut id) = (None, None);
        if layout.has_result() {
            let is_call = layout.code == Code::Core(OpFunctionCall);
            ty = Some(if is_call { self.any_type(instruction) } else { self.value_type(instruction) }?)
                .filter(|ty| !ty.is_none());
            id = Some(self.new_id(instruction)?);
        }
        if let Code::Extended(..) = layout.code {
            instruction.word().and_then(|_| instruction.word())?;
        }
        let mut step = self.read_fields(layout, ty, instruction)?;
        for decoration in id.map_or(Ok(Vec::new()), |id| self.take_attributes(id))? {
            if step.definition.is_inherent(decoration.name()) {
                return Err(instruction.error(format_args!(
                    "has a decoration that its op would take for its own '{}'",
                    decoration.name()
                )));
            }
            step.attributes.push(decoration);
        }
        Ok((Step { location: self.location.clone(), ..step }, id.filter(|_| ty.is_some())))
    }

    pub(super) fn layout_of(&self, instruction: &Instruction<'_>) -> Result<&'static Layout> {
        let opcode = instruction.opcode().ok_or_else(|| no_op(instruction))?;
        if opcode != OpExtInst {
            return Layout::of_code(Code::Core(opcode)).ok_or_else(|| instruction.error("cannot stand here"));
        }
        let &[_, _, set, number, ..] = { *instruction }.rest() else {
            return Err(instruction.error("has too few operands"));
        };
        let name = self
            .strings
            .get(&set)
            .ok_or_else(|| instruction.error(format_args!("names %{set}, which is no instruction set")))?;
        let set = InstructionSet::ALL.into_iter().find(|set| set.name().as_bytes() == name);
        set.and_then(|set| Layout::of_code(Code::Extended(set, number))).ok_or_else(|| {
            let known = match set {
                Some(InstructionSet::Gl) => spirv::GlslStd450Op::from_u32(number).map(|op| format!("{op:?}")),
                Some(InstructionSet::Cl) => spirv::OpenclStd100Op::from_u32(number).map(|op| format!("{op:?}")),
                None => None,
            };
            let (set, op) = (name.escape_ascii(), known.unwrap_or_else(|| format!("instruction {number}")));
            Diagnostic::error(format_args!("{set} {op} at word {} has no spirv op", instruction.place.position))
        })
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
            Encoding::Function => return Ok(self.names.reference(instruction.word()?, "fn")),
        };
        (word.read)(number)
            .ok_or_else(|| instruction.error(format_args!("has the {name} {number}, which the spirv dialect lacks")))
    }

    /// Makes the ops for one use of a constant, at the insertion point.
    pub(super) fn emit_constant(&mut self, index: usize) -> Result<ValueId> {
        let step = self.constants.all[index].step.clone();
        let operands = step.operands.iter().map(|&part| with_room(|| self.emit_constant(part as usize)));
        let operands = operands.collect::<Result<Values>>()?;
        let may_wrap = step.definition.interface().is_some_and(|&opcode: &Opcode| opcode.is_usable_in_spec_constant());
        self.emit_step(&step, operands, may_wrap)?.ok_or_else(|| step.place.error("has no result"))
    }

    /// Makes the op of `step` at the insertion point, with the casts that it needs, and returns its result. If it
    /// `may_wrap`, an op on constants goes into a `spirv.SpecConstantOperation`.
    pub(super) fn emit_step(&mut self, step: &Step, mut operands: Values, may_wrap: bool) -> Result<Option<ValueId>> {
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
                *operand = self.cast(*operand, wanted)?;
            }
        }
        let wraps = may_wrap && operands.iter().all(|&operand| self.importer.value(operand).is_ok_and(is_constant));
        let state = step.state().with_operands(operands).with_result_types(ty);
        let result = if wraps { self.insert_wrapped(state) } else { self.insert(state) }?;
        result.zip(step.ty).map(|(result, ty)| self.cast(result, ty)).transpose()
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

    fn cast(&mut self, value: ValueId, ty: Type) -> Result<ValueId> {
        if self.importer.value(value)?.ty() == ty {
            return Ok(value);
        }
        Ok(self.insert(BitcastOp::build(value).with_result_types([ty]))?.unwrap_or(value))
    }
}

/// An array of `i32` attributes.
pub(super) fn numbers(words: &[u32]) -> Attribute {
    Attribute::array(words.iter().map(|word| Attribute::i32(word.cast_signed())).collect())
}

pub(super) fn no_op(instruction: &Instruction<'_>) -> Diagnostic {
    let name = spirv::Op::from_u32(instruction.place.number).map(|name| format!("{name:?}"));
    instruction.error(if name.is_some_and(|name| name.starts_with("Type")) {
        "has no spirv type"
    } else {
        "has no spirv op"
    })
}
