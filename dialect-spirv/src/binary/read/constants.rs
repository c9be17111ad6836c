//! Constants, and all else that a binary declares once and that the dialect repeats at each use.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::with_room;
use mlirs_core::definition::OpDefinition;
use mlirs_core::numeric::Float;
use mlirs_core::{Attribute, Op, Result, Type};

use super::Reader;
use super::generic::generic_step;
use super::input::{Instruction, Place};
use super::steps::Step;
use crate::Opcode::{self, *};
use crate::binary::format::mark;
use crate::binary::layout::{Code, Layout};
use crate::types::Composite;
use crate::{
    ArrayType, CompositeConstructOp, ConstantNullOp, ConstantOp, EXTConstantCompositeReplicateOp, InstructionType,
    PointerType, SpecArrayType, TensorArmType, UndefOp,
};

/// About how much text an op is, and how much an element of a constant.
const OP_BYTES: u64 = 32;
const ELEMENT_BYTES: u64 = 4;

#[derive(Default)]
pub(super) struct Constants {
    pub(super) all: Vec<Constant>,
    by_id: HashMap<u32, usize>,
    pub(super) nulls: HashMap<Type, usize>,
    /// The type and the words of each `OpSpecConstantOp`.
    operations: HashSet<(Type, Vec<u32>)>,
}

pub(super) struct Constant {
    /// The op that each use gets. Its operands count in [`Constants::all`].
    pub(super) step: Step,
    /// The id that a symbol for it is named after.
    pub(super) id: u32,
    /// The constituents of a composite.
    pub(super) parts: Vec<u32>,
    /// The specialization constant or the variable that stands for it, once there is one.
    pub(super) symbol: Option<Attribute>,
    /// Whether a specialization constant of MLIR's can stand for it.
    pub(super) can_be_symbol: bool,
    /// Whether one can if a `spirv.GlobalSpecConstantOperation` will do too.
    pub(super) has_symbol_form: bool,
    /// Whether a pipeline may change it.
    pub(super) is_specialized: bool,
    /// Whether an op has been made for it.
    pub(super) is_used: bool,
    /// How deep and how large one use of it is.
    levels: usize,
    pub(super) bytes: u64,
}

impl Constants {
    #[inline]
    pub(super) fn index(&self, id: u32) -> Option<usize> {
        self.by_id.get(&id).copied()
    }

    pub(super) fn value(&self, id: u32) -> Option<&Attribute> {
        self.all[self.index(id)?].value()
    }

    /// How an attribute refers to it.
    pub(super) fn target(&self, id: u32) -> Option<Attribute> {
        let constant = &self.all[self.index(id)?];
        constant.symbol.as_ref().or(constant.value().filter(|value| value.ty().is_some())).cloned()
    }
}

impl Constant {
    pub(super) fn new(id: u32, step: Step) -> Self {
        let (can_be_symbol, has_symbol_form, is_specialized, is_used) = Default::default();
        Self {
            step,
            id,
            parts: Vec::new(),
            symbol: None,
            can_be_symbol,
            has_symbol_form,
            is_specialized,
            is_used,
            levels: 1,
            bytes: OP_BYTES,
        }
    }

    /// An op that refers to `symbol` by its `attribute`.
    pub(super) fn reference(id: u32, step: Step, attribute: &str, symbol: Attribute) -> Self {
        let bytes = OP_BYTES + symbol.as_flat_symbol_ref().map_or(0, <[u8]>::len) as u64;
        Self { bytes, symbol: Some(symbol.clone()), ..Self::new(id, step.with_attribute(attribute, symbol)) }
    }

    /// The attribute of its `spirv.Constant`, if it is one.
    pub(super) fn value(&self) -> Option<&Attribute> {
        self.step
            .attributes
            .first()
            .filter(|_| self.step.definition == ConstantOp::DEFINITION)
            .map(|value| value.value())
    }

    fn of_value(id: u32, place: Place, ty: Type, value: Attribute) -> Self {
        let step = Step::new(ConstantOp::DEFINITION, place, Some(ty)).with_attribute("value", value);
        Self { can_be_symbol: ty.bit_width().is_some(), ..Self::new(id, step) }
    }
}

impl Reader<'_, '_, '_> {
    /// Reads the id of an integer constant that fits in a word.
    pub(super) fn number(&self, instruction: &mut Instruction<'_>) -> Result<u32> {
        let id = instruction.word()?;
        let value = self.constants.value(id).filter(|value| value.ty() != Some(Type::i1()));
        value.and_then(word_of).ok_or_else(|| match self.constants.index(id) {
            Some(index) if self.constants.all[index].value().is_none() => instruction
                .error(format_args!(
                    "takes a number from the specialization constant %{id}, and the spirv dialect needs it fixed"
                ))
                .with_note("spirv-opt --freeze-spec-const --fold-spec-const-op-composite fixes each at its default"),
            _ => instruction.error(format_args!("names %{id}, which is no integer constant of 32 bits above it")),
        })
    }

    /// Reads any other instruction that stands outside a function.
    pub(super) fn read_constant(&mut self, opcode: Opcode, instruction: &mut Instruction<'_>) -> Result<()> {
        let is_constant = (OpConstantTrue..=OpSpecConstantOp).contains(&opcode)
            || matches!(opcode, OpUndef | OpGraphConstantARM)
            || matches!(opcode, OpConstantCompositeReplicateEXT | OpSpecConstantCompositeReplicateEXT);
        if !is_constant {
            return Err(instruction.error("cannot stand outside a function"));
        }
        let (ty, id, place) = (self.value_type(instruction)?, self.new_id(instruction)?, instruction.place);
        let constant = match opcode {
            OpConstantTrue | OpConstantFalse | OpConstant => {
                Constant::of_value(id, place, ty, read_scalar(opcode, ty, instruction)?)
            }
            OpSpecConstantTrue | OpSpecConstantFalse | OpSpecConstant => {
                let value = read_scalar(opcode, ty, instruction)?;
                self.spec_constant(id, place, ty, value)?
            }
            OpConstantComposite | OpSpecConstantComposite => {
                let parts = self.read_parts(instruction)?;
                let composite = self.composite(id, place, ty, parts)?;
                if opcode == OpConstantComposite { composite } else { self.spec_composite(composite)? }
            }
            OpConstantNull => {
                let index = self.null(id, place, ty)?;
                self.constants.by_id.insert(id, index);
                return Ok(());
            }
            OpConstantCompositeReplicateEXT => self.read_replicate(id, ty, instruction)?,
            OpSpecConstantCompositeReplicateEXT => {
                let part = self.read_part(instruction)?;
                self.spec_replicate(id, place, ty, part)?
            }
            OpSpecConstantOp => self.read_operation(id, ty, instruction)?,
            OpUndef => Constant::new(id, Step::new(UndefOp::DEFINITION, place, Some(ty))),
            _ => Constant::new(id, self.read_computation(ty, instruction)?),
        };
        let is_specialized = (OpSpecConstantTrue..=OpSpecConstantOp).contains(&opcode);
        self.add_constant(Constant {
            is_specialized: is_specialized || opcode == OpSpecConstantCompositeReplicateEXT,
            ..constant
        })
    }

    pub(super) fn add_constant(&mut self, constant: Constant) -> Result<()> {
        let id = constant.id;
        let index = self.keep(constant)?;
        self.constants.by_id.insert(id, index);
        Ok(())
    }

    /// Reads the id of a constant, and returns its index.
    pub(super) fn read_part(&self, instruction: &mut Instruction<'_>) -> Result<usize> {
        let id = instruction.word()?;
        self.part(id, instruction.place)
    }

    pub(super) fn is_specialized(&self, id: u32) -> bool {
        self.constants.index(id).is_some_and(|index| self.constants.all[index].is_specialized)
    }

    pub(super) fn part(&self, id: u32, place: Place) -> Result<usize> {
        self.constants.index(id).ok_or_else(|| place.error(format_args!("names %{id}, which is no constant above it")))
    }

    fn read_parts(&self, instruction: &mut Instruction<'_>) -> Result<Vec<u32>> {
        instruction.rest().iter().map(|&id| Ok(self.part(id, instruction.place)? as u32)).collect()
    }

    fn keep(&mut self, mut constant: Constant) -> Result<usize> {
        let step = &constant.step;
        let is_listed =
            !constant.parts.is_empty() && step.ty.and_then(Composite::of).and_then(Composite::count).is_some();
        let is_computed = is_listed || step.definition.interface().copied().is_some_and(Opcode::can_be_spec_constant);
        let mut inputs = step.operands.iter().chain(&constant.parts).map(|&part| &self.constants.all[part as usize]);
        constant.has_symbol_form = constant.can_be_symbol || (is_computed && inputs.all(|part| part.has_symbol_form));
        self.importer.check_size(constant.levels, constant.bytes)?;
        self.constants.all.push(constant);
        Ok(self.constants.all.len() - 1)
    }

    /// A `spirv.Constant` where the dialect has one of this type, and otherwise the op that constructs it.
    fn composite(&mut self, id: u32, place: Place, ty: Type, parts: Vec<u32>) -> Result<Constant> {
        let constants = || parts.iter().map(|&part| &self.constants.all[part as usize]);
        let values: Option<Vec<_>> = constants().map(|part| part.value().cloned()).collect();
        let can_be_symbol =
            constants().all(|part| part.can_be_symbol) && Composite::of(ty).and_then(Composite::count).is_some();
        let constant = match values.filter(|_| ty.is::<ArrayType>() || ty.is_shaped()) {
            Some(values) => {
                let levels = constants().map(|part| part.levels + 1).max().unwrap_or(1);
                let bytes =
                    constants().map(|part| part.bytes - OP_BYTES + ELEMENT_BYTES).fold(OP_BYTES, u64::saturating_add);
                let value =
                    if ty.is::<ArrayType>() { Some(Attribute::array(values)) } else { self.dense(ty, &values, bytes)? };
                let value = value.ok_or_else(|| place.error("has constituents that do not fill its type"))?;
                Constant { levels, bytes, ..Constant::of_value(id, place, ty, value) }
            }
            None => self.computed(id, Step { operands: parts[..].into(), ..construction(ty, parts.len(), place) }),
        };
        Ok(Constant { parts, can_be_symbol, ..constant })
    }

    /// The constituents of a tensor are its rows, whose data is copied.
    fn dense(&mut self, ty: Type, values: &[Attribute], bytes: u64) -> Result<Option<Attribute>> {
        if !ty.is::<TensorArmType>() || values.iter().all(|value| value.as_dense().is_none()) {
            return Ok(Attribute::dense_from_attributes(ty, values));
        }
        self.importer.count_copy(bytes)?;
        let mut data = Vec::new();
        for value in values {
            let Some(row) = value.as_dense().filter(|row| row.ty().element_type() == ty.element_type()) else {
                return Ok(None);
            };
            let copies = if row.is_splat() { row.len() } else { 1 };
            self.importer.count_copy((copies as u64).saturating_mul(row.bytes().len() as u64))?;
            data.extend(row.bytes().repeat(copies));
        }
        Ok(Attribute::dense_from_bytes(ty, data))
    }

    fn computed(&self, id: u32, step: Step) -> Constant {
        let operands = || step.operands.iter().map(|&part| &self.constants.all[part as usize]);
        let levels = operands().map(|part| part.levels + 1).max().unwrap_or(1);
        let bytes = operands().map(|part| part.bytes).fold(OP_BYTES, u64::saturating_add);
        Constant { levels, bytes, ..Constant::new(id, step) }
    }

    fn null(&mut self, id: u32, place: Place, ty: Type) -> Result<usize> {
        if let Some(&index) = self.constants.nulls.get(&ty) {
            return Ok(index);
        }
        let lacked = || place.error("is of a type whose null value the spirv dialect cannot spell");
        let constant = match Composite::of(ty) {
            _ if has_no_listed_null(ty) => Constant::new(id, Step::new(ConstantNullOp::DEFINITION, place, Some(ty))),
            None => Constant::of_value(id, place, ty, scalar(ty, 0).ok_or_else(lacked)?),
            Some(_) if ty.is_shaped() && !ty.is_vector() => {
                let zeros = Attribute::dense_from_attributes(ty, scalar(ty.element_type(), 0).as_slice());
                Constant::of_value(id, place, ty, zeros.ok_or_else(lacked)?)
            }
            Some(composite) => {
                let count = composite.count().ok_or_else(lacked)?;
                self.importer.count_copy(count * ELEMENT_BYTES)?;
                let types = (0..count as usize).filter_map(|index| composite.element(index));
                let parts: Result<_> = with_room(|| types.map(|part| Ok(self.null(id, place, part)? as u32)).collect());
                self.composite(id, place, ty, parts?)?
            }
        };
        let index = self.keep(constant)?;
        self.constants.nulls.insert(ty, index);
        Ok(index)
    }

    fn read_replicate(&mut self, id: u32, ty: Type, instruction: &mut Instruction<'_>) -> Result<Constant> {
        const REPLICATE: &OpDefinition = EXTConstantCompositeReplicateOp::DEFINITION;
        let part = &self.constants.all[self.read_part(instruction)?];
        if part.value().is_none() && part.step.definition != REPLICATE {
            return Err(instruction.error("repeats something that is no 'spirv.Constant'"));
        }
        let step =
            Step { attributes: part.step.attributes.clone(), ..Step::new(REPLICATE, instruction.place, Some(ty)) };
        Ok(Constant { levels: part.levels, bytes: part.bytes, ..Constant::new(id, step) })
    }

    fn read_operation(&mut self, id: u32, ty: Type, instruction: &mut Instruction<'_>) -> Result<Constant> {
        let is_new = self.constants.operations.insert((ty, { *instruction }.rest().into()));
        instruction.place.number = instruction.word()?;
        // The op for the length of a cooperative matrix does not take the generic types.
        let is_of_generic = self.types.get(instruction.peek()?).is_some_and(Type::is::<InstructionType>);
        if is_of_generic {
            let step = self.read_generic(Some(ty), *instruction)?;
            instruction.rest();
            return Ok(Constant::new(id, step.with_attribute(mark::GLOBAL_CONSTANT, Attribute::unit())));
        }
        let mut step = self.read_computation(ty, instruction)?;
        step.attributes.extend(self.take_attributes(id)?.into_iter().chain(self.names.take(id, b"")));
        if !is_new {
            step = step.with_attribute(mark::GLOBAL_CONSTANT, Attribute::i64(id.into()));
        }
        for operand in &mut step.operands {
            *operand = self.part(*operand, instruction.place)? as u32;
        }
        Ok(self.computed(id, step))
    }

    fn read_computation(&mut self, ty: Type, instruction: &mut Instruction<'_>) -> Result<Step> {
        let layout = instruction.opcode().and_then(|opcode| Layout::of_code(Code::Core(opcode)));
        let layout = layout.filter(|layout| layout.has_result());
        self.read_fields(
            layout.ok_or_else(|| instruction.error("cannot be a specialization constant"))?,
            Some(ty),
            instruction,
        )
    }
}

/// The op that makes a `ty` of `count` parts.
fn construction(ty: Type, count: usize, place: Place) -> Step {
    if !ty.is::<InstructionType>() {
        return Step::new(CompositeConstructOp::DEFINITION, place, Some(ty));
    }
    let words = Attribute::array(vec![Attribute::unit(); count]);
    generic_step(spirv::Op::CompositeConstruct, place, Some(ty)).with_attribute("words", words)
}

fn has_no_listed_null(ty: Type) -> bool {
    ty.is::<PointerType>() || ty.is::<SpecArrayType>() || ty.is::<InstructionType>()
}

/// The bits of an integer attribute, if they fit in a word.
pub(super) fn word_of(value: &Attribute) -> Option<u32> {
    value.as_integer()?.wrapped(value.ty()?.bit_width()?, false).to_u64()?.try_into().ok()
}

fn read_scalar(opcode: Opcode, ty: Type, instruction: &mut Instruction<'_>) -> Result<Attribute> {
    let value = match (opcode, ty.bit_width()) {
        (OpConstant | OpSpecConstant, Some(width @ 2..)) => scalar(ty, instruction.literal(width)?),
        (OpConstantTrue | OpSpecConstantTrue, Some(1)) => Some(Attribute::bool(true)),
        (OpConstantFalse | OpSpecConstantFalse, Some(1)) => Some(Attribute::bool(false)),
        _ => None,
    };
    value.ok_or_else(|| instruction.error("cannot have this type"))
}

fn scalar(ty: Type, bits: u64) -> Option<Attribute> {
    let bits = bits & u64::MAX >> (64 - ty.bit_width()?);
    Some(match ty.float_kind() {
        Some(kind) => Attribute::from_float(Float::from_bits(kind, bits.into())),
        None => Attribute::integer(ty, bits),
    })
}
