//! Checks the instructions that the writer made against the rules of SPIR-V, and blames the ops that they came from.
//!
//! The verifier has already seen to what MLIR asks of each op. What is left depends on the whole module: its
//! capabilities, its entry points, its decorations and its flow of control. These are the rules of every client API.

mod decorations;
mod entry_points;
mod features;
mod images;
mod index;
mod layout;
mod memory;
mod modes;
mod pointers;
mod structure;
mod types;
mod values;

use std::fmt::Display;

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::Severity;
use mlirs_core::definition::Enumeration;
use mlirs_core::{Diagnostic, OpRef, Operation};
use spirv::{Capability, Op};

use crate::grammar::{Addition, Environment, Feature, Grammar, Need, Operand};
use crate::{MemoryModel, ModuleOp, TargetEnv};
pub(super) use index::Binary;
use index::Instruction;

/// Objects to an instruction's op unless a rule holds.
macro_rules! demand {
    ($checker:expr, $instruction:expr, $condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            $checker.object($instruction, format_args!($($message)+));
        }
    };
}

use demand;

/// What is wrong with a binary, and what it must declare.
pub(super) struct Report {
    /// A warning for each rule that is broken, and a remark for each repair that asks more of a device.
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) environment: Environment,
    /// The operands of each `OpEntryPoint`, with the variables that it is to list.
    pub(super) entry_points: Vec<Vec<u32>>,
}

struct Checker<'a, 'm> {
    binary: &'a Binary<'a, 'm>,
    module: ModuleOp<'m>,
    environment: &'a Environment,
    repairs: bool,
    objections: Vec<Diagnostic>,
    /// Each need that the environment does not meet, with the first op that has it.
    wishes: Vec<Wish<'m>>,
    wished: HashSet<(Need, String)>,
    features: HashSet<Feature>,
    uses: HashMap<u32, entry_points::Uses<'a, 'm>>,
    extents: layout::Extents,
}

/// A need that is not met.
pub(crate) struct Wish<'m> {
    pub(crate) origin: OpRef<'m>,
    pub(crate) need: Need,
    /// What follows the need in a message, as in " for 'f64'".
    pub(crate) purpose: String,
}

/// Checks `binary`. If it `repairs`, what has one right repair is no objection.
pub(super) fn check<'m>(
    binary: &Binary<'_, 'm>,
    module: ModuleOp<'m>,
    mut environment: Environment,
    repairs: bool,
) -> Report {
    let mut diagnostics = Vec::new();
    let target = TargetEnv::around(module.as_op()).map(|target| Environment::of_triple(target.triple()));
    let is_allowed = |addition| match addition {
        Addition::Capability(Capability::VulkanMemoryModel) if module.memory_model() != MemoryModel::Vulkan => false,
        _ => repairs && target.as_ref().is_none_or(|target| target.covers(addition)),
    };
    // A capability brings rules of its own, so all is checked again after one is added.
    loop {
        let mut checker = Checker::new(binary, module, &environment, repairs);
        let entry_points = checker.check_all();
        let (Checker { objections, wishes, .. }, before) = (checker, diagnostics.len());
        for Wish { origin, need, purpose } in &wishes {
            for addition in environment.grow_to_meet(need, &is_allowed) {
                let remark = origin.emit_op_error(format_args!("needs {addition}{purpose}, so the binary declares it"));
                diagnostics.push(remark.with_severity(Severity::Remark));
            }
        }
        if diagnostics.len() == before {
            let unmet = wishes.iter().map(|Wish { origin, need, purpose }| {
                origin.emit_op_error(format_args!("needs {}{purpose}", environment.lack(need)))
            });
            diagnostics.extend(unmet.chain(objections).map(|each| each.with_severity(Severity::Warning)));
            return Report { diagnostics, environment, entry_points };
        }
    }
}

/// What `binary` needs, and `environment` lacks.
pub(super) fn wishes<'m>(binary: &Binary<'_, 'm>, module: ModuleOp<'m>, environment: &Environment) -> Vec<Wish<'m>> {
    let mut checker = Checker::new(binary, module, environment, true);
    checker.check_all();
    checker.wishes
}

impl<'a, 'm> Checker<'a, 'm> {
    fn new(binary: &'a Binary<'a, 'm>, module: ModuleOp<'m>, environment: &'a Environment, repairs: bool) -> Self {
        Self {
            binary,
            module,
            environment,
            repairs,
            objections: Vec::new(),
            wishes: Vec::new(),
            wished: HashSet::new(),
            features: HashSet::new(),
            uses: HashMap::new(),
            extents: layout::Extents::default(),
        }
    }

    /// Returns the operands of each entry point.
    fn check_all(&mut self) -> Vec<Vec<u32>> {
        let (mut grammar, mut operands) = (Grammar::default(), Vec::new());
        for instruction in self.binary.instructions() {
            operands.clear();
            match grammar.decode(Feature::Instruction(instruction.opcode), instruction.operands, &mut operands) {
                Ok(()) => self.check_instruction(instruction, &operands),
                Err(mismatch) => self.object(instruction, mismatch),
            }
        }
        self.check_narrow_types();
        for function in self.binary.functions() {
            self.check_function(function);
        }
        self.check_entry_points()
    }

    fn check_instruction(&mut self, instruction: &'a Instruction<'a, 'm>, operands: &[Operand]) {
        // These know better which capability is meant, where the grammar names several.
        self.check_value(instruction);
        self.check_pointers(instruction);
        self.check_features(instruction, operands);
        self.check_narrow_values(instruction, operands);
        self.note_uses(instruction, operands);
        match instruction.opcode {
            Op::MemoryModel => self.check_declarations(instruction),
            Op::Variable => self.check_variable(instruction),
            Op::FunctionParameter => self.check_aliasing(instruction),
            opcode if opcode.is_type() => self.check_type(instruction),
            opcode if opcode.is_annotation() => self.check_decoration(instruction),
            _ => {
                self.check_access(instruction);
                self.check_image_access(instruction);
                self.check_sampled_operands(instruction, operands);
                self.check_rounded_operands(instruction, operands);
            }
        }
    }

    fn has(&self, capability: Capability) -> bool {
        self.environment.has(capability)
    }

    #[cold]
    fn object(&mut self, instruction: &Instruction<'_, 'm>, message: impl Display) {
        self.objections.push(instruction.origin.emit_op_error(message));
    }

    /// `purpose` follows what is needed, as in " for 'f64'".
    fn need(&mut self, instruction: &Instruction<'_, 'm>, need: Need, purpose: impl Display) {
        if self.environment.meets(&need) {
            return;
        }
        let purpose = purpose.to_string();
        if self.wished.insert((need.clone(), purpose.clone())) {
            self.wishes.push(Wish { origin: instruction.origin, need, purpose });
        }
    }

    /// Needs the first of `capabilities`, unless the module has another of them.
    fn need_capability(
        &mut self,
        instruction: &Instruction<'_, 'm>,
        capabilities: &[Capability],
        purpose: impl Display,
    ) {
        if !capabilities.iter().any(|&capability| self.has(capability)) {
            self.need(instruction, Need::capability(capabilities), purpose);
        }
    }

    /// Holds to one of the limits that the specification lets every implementation have.
    fn limit(&mut self, instruction: &Instruction<'_, 'm>, count: usize, most: usize, things: &str) {
        demand!(self, instruction, count <= most, "makes {count} {things}, and SPIR-V allows {most}");
    }
}

/// `'A', 'B' or 'C'`
fn alternatives<E: Enumeration>(cases: &[E]) -> String {
    let names: Vec<_> = cases.iter().map(|case| format!("'{case}'")).collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}
