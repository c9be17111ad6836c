//! The ops at the top of a module, other than functions.

use mlirs_core::base::with_room;
use mlirs_core::constraints::I32Attr;
use mlirs_core::definition::{AttributeConstraint, Enumeration};
use mlirs_core::{Attribute, Op, OperationState, Result, Type};

use super::Reader;
use super::constants::Constant;
use super::input::{Instruction, Place};
use super::steps::{Step, literals, numbers};
use crate::Opcode::{self, OpEntryPoint, OpExecutionMode};
use crate::binary::format::mark;
use crate::{
    AddressOfOp, Decoration, EXTSpecConstantCompositeReplicateOp, EntryPointOp, ExecutionMode, ExecutionModeOp,
    ExecutionModel, GlobalSpecConstantOperationOp, GlobalVariableOp, GraphEntryPointARMOp, PointerType, ReferenceOfOp,
    SpecConstantCompositeOp, SpecConstantOp,
};

impl Reader<'_, '_, '_> {
    pub(super) fn read_global_variable(&mut self, instruction: &mut Instruction<'_>) -> Result<()> {
        let (ty, id) = (self.type_that(instruction, Type::is::<PointerType>, "a pointer")?, self.new_id(instruction)?);
        let class = instruction.case()?;
        let Some(pointer) = ty.downcast::<PointerType>().filter(|pointer| pointer.storage_class() == class) else {
            return Err(instruction.error("has another storage class than its type"));
        };
        let mut state = GlobalVariableOp::build().with_attribute("type", ty);
        if !instruction.is_empty() {
            let initializer = self.read_part(instruction)?;
            match self.constants.nulls.get(&pointer.pointee()) == Some(&initializer) {
                true => state.set_attribute(mark::NULL_INITIALIZER, Attribute::unit()),
                false => state.set("initializer", self.symbol_for(initializer, instruction.place)?),
            }
        }
        for attribute in self.take_attributes(id)? {
            state.set_attribute(attribute.name(), attribute.into_value());
        }
        let symbol = self.names.reference(id, "var");
        let (state, line) = (self.names.with_symbol(state, id, &symbol), self.debug.line.take());
        self.add_line_to_module(line)?;
        self.add_to_module(state)?;
        let step = Step::new(AddressOfOp::DEFINITION, instruction.place, Some(ty));
        self.add_constant(Constant::reference(id, step, "variable", symbol))
    }

    pub(super) fn spec_constant(&mut self, id: u32, place: Place, ty: Type, value: Attribute) -> Result<Constant> {
        let mut state = SpecConstantOp::build().with_attribute("default_value", value);
        if let Some(number) = self.decorations.take_word(id, Decoration::SpecId)? {
            state.set_attribute("spec_id", Attribute::i32(number.cast_signed()));
        }
        let symbol = self.add_spec_constant(id, state)?;
        Ok(reference_to(id, place, Some(ty), symbol))
    }

    /// One that holds an `OpSpecConstantOp` cannot be a symbol, and is constructed at each use.
    pub(super) fn spec_composite(&mut self, mut composite: Constant) -> Result<Constant> {
        if !composite.can_be_symbol {
            if composite.value().is_none() {
                composite.step.attributes.extend(self.names.take(composite.id, b""));
            }
            return Ok(composite);
        }
        let (id, place, ty) = (composite.id, composite.step.place, composite.step.ty);
        let symbol = self.add_spec_composite(id, ty, &composite.parts, place)?;
        Ok(reference_to(id, place, ty, symbol))
    }

    pub(super) fn spec_replicate(&mut self, id: u32, place: Place, ty: Type, part: usize) -> Result<Constant> {
        let state = EXTSpecConstantCompositeReplicateOp::build().with_attribute("type", ty);
        let state = state.with_attribute("constituent", self.symbol_for(part, place)?);
        let symbol = self.add_spec_constant(id, state)?;
        Ok(reference_to(id, place, Some(ty), symbol))
    }

    /// Returns the modes that no op can hold: those with constants for operands, and those that the dialect lacks.
    pub(super) fn read_entry_points(&mut self) -> Result<Vec<Attribute>> {
        let strays = self.graph_entry_points.values().flatten().map(|entry| entry.place);
        if let Some(place) = strays.min_by_key(|place| place.position) {
            return Err(place.blame(self.importer, "names no graph"));
        }
        let mut modes = Vec::new();
        for mut instruction in std::mem::take(&mut self.deferred) {
            self.importer.seek(instruction.place.offset());
            if instruction.opcode() == Some(OpEntryPoint) {
                let state =
                    EntryPointOp::build().with_attribute("execution_model", instruction.case::<ExecutionModel>()?);
                self.add_entry_point(state, instruction)?;
                continue;
            }
            let (function, number) = (self.read_function_name(&mut instruction)?, instruction.word()?);
            let (mode, words) = (ExecutionMode::from_value(number), instruction.rest());
            let operands = match (mode, instruction.opcode() == Some(OpExecutionMode)) {
                (Some(mode), true) => {
                    let state = ExecutionModeOp::build().with_attribute("fn", function);
                    self.add_to_module(
                        state.with_attribute("execution_mode", mode).with_attribute("values", numbers(words)),
                    )?;
                    continue;
                }
                (None, true) => vec![literals(words)],
                (_, false) => {
                    words.iter().map(|&id| self.mode_operand(id, instruction.place)).collect::<Result<_>>()?
                }
            };
            let mode = mode.map_or_else(|| Attribute::i32(number.cast_signed()), Into::into);
            modes.push(Attribute::array([function, mode].into_iter().chain(operands).collect()));
        }
        Ok(modes)
    }

    /// Adds those of the graph `id`, and returns whether it has any.
    pub(super) fn add_graph_entry_points(&mut self, id: u32) -> Result<bool> {
        let Some(entries) = self.graph_entry_points.remove(&id) else { return Ok(false) };
        entries
            .into_iter()
            .try_for_each(|entry| self.add_entry_point(GraphEntryPointARMOp::build(), entry))
            .map(|()| true)
    }

    fn mode_operand(&mut self, id: u32, user: Place) -> Result<Attribute> {
        self.types.get(id).map_or_else(|| self.reference_to_constant(id, user), |ty| Ok(Attribute::from_type(ty)))
    }

    fn add_entry_point(&mut self, state: OperationState, mut instruction: Instruction<'_>) -> Result<()> {
        let function = self.read_function_name(&mut instruction)?;
        instruction.string()?;
        let variable = |&id| self.constants.target(id).filter(|target| target.as_symbol_ref().is_some());
        let interface: Option<_> = instruction.rest().iter().map(variable).collect();
        let interface = interface.ok_or_else(|| instruction.error("lists an id that is no global variable"))?;
        self.add_to_module(
            state.with_attribute("fn", function).with_attribute("interface", Attribute::array(interface)),
        )
        .map(drop)
    }

    fn read_function_name(&mut self, instruction: &mut Instruction<'_>) -> Result<Attribute> {
        let id = instruction.word()?;
        let missing = || instruction.error(format_args!("names %{id}, which the file does not define"));
        self.ids.contains(&id).then(|| self.names.reference(id, "fn")).ok_or_else(missing)
    }

    /// How a type or an attribute refers to the constant `id`.
    pub(super) fn reference_to_constant(&mut self, id: u32, user: Place) -> Result<Attribute> {
        self.value_or_symbol(self.part(id, user)?, user)
    }

    /// A specialization constant that nothing uses may still be looked for by its name.
    pub(super) fn keep_unused_constants(&mut self) -> Result<()> {
        for index in (0..self.constants.all.len()).rev() {
            let constant = &self.constants.all[index];
            if constant.is_specialized && !constant.is_used && constant.has_symbol_form {
                self.symbol_for(index, constant.step.place)?;
            }
        }
        Ok(())
    }

    fn value_or_symbol(&mut self, index: usize, user: Place) -> Result<Attribute> {
        let value = self.constants.all[index].value().filter(|value| value.ty().is_some()).cloned();
        value.map_or_else(|| self.symbol_for(index, user), Ok)
    }

    /// The dialect builds initializers and composites only from specialization constants. One that has no
    /// `spec_id` cannot be set, so it can stand for a plain constant.
    fn symbol_for(&mut self, index: usize, user: Place) -> Result<Attribute> {
        let constant = &self.constants.all[index];
        let (id, ty) = (constant.id, constant.step.ty);
        let symbol = match (&constant.symbol, constant.value()) {
            _ if !constant.has_symbol_form => {
                return Err(user.error(format_args!("names %{id}, which no 'spirv.SpecConstant' can hold")));
            }
            (Some(symbol), _) => return Ok(symbol.clone()),
            (None, _) if !constant.parts.is_empty() => {
                let parts = constant.parts.clone();
                with_room(|| self.add_spec_composite(id, ty, &parts, user))?
            }
            (None, Some(value)) => {
                self.add_spec_constant(id, SpecConstantOp::build().with_attribute("default_value", value.clone()))?
            }
            (None, None) => {
                let step = constant.step.clone();
                with_room(|| self.add_spec_operation(id, step, user))?
            }
        };
        self.constants.all[index].is_used = true;
        Ok(self.constants.all[index].symbol.insert(symbol).clone())
    }

    fn add_spec_operation(&mut self, id: u32, step: Step, user: Place) -> Result<Attribute> {
        let operands = step.operands.iter().map(|&operand| self.value_or_symbol(operand as usize, user));
        let mut words = operands.collect::<Result<Vec<_>>>()?;
        let mut state =
            GlobalSpecConstantOperationOp::build().with_attribute("type", step.ty.unwrap_or_else(Type::none));
        for attribute in step.attributes {
            match attribute.value().as_array().filter(|_| step.definition.is_inherent(attribute.name())) {
                Some(indices) => {
                    words.push(Attribute::i32_array(&Vec::from_iter(indices.iter().filter_map(I32Attr::read))))
                }
                None => state.set_attribute(attribute.name(), attribute.into_value()),
            }
        }
        let opcode = step.definition.interface::<Opcode>().map(Opcode::to_string).unwrap_or_default();
        let state = state.with_attribute("opcode", Attribute::string(opcode));
        self.add_spec_constant(id, state.with_attribute("words", Attribute::array(words)))
    }

    fn add_spec_composite(&mut self, id: u32, ty: Option<Type>, parts: &[u32], user: Place) -> Result<Attribute> {
        let parts: Result<_> = parts.iter().map(|&part| self.symbol_for(part as usize, user)).collect();
        let state = SpecConstantCompositeOp::build().with_attribute("constituents", Attribute::array(parts?));
        self.add_spec_constant(id, state.with_attribute("type", ty.unwrap_or_else(Type::none)))
    }

    fn add_spec_constant(&mut self, id: u32, state: OperationState) -> Result<Attribute> {
        let symbol = self.names.new_reference(id, "spec_const");
        let state = self.names.with_symbol(state, id, &symbol);
        self.add_to_module(state).map(|_| symbol)
    }
}

fn reference_to(id: u32, place: Place, ty: Option<Type>, symbol: Attribute) -> Constant {
    let mut constant = Constant::reference(id, Step::new(ReferenceOfOp::DEFINITION, place, ty), "spec_const", symbol);
    constant.can_be_symbol = true;
    constant
}
