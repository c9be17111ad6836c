//! Entry points, and all that they reach through calls: the variables, and the ops that only some stages have.

use hashbrown::{HashMap, HashSet};
use mlirs_core::Operation;
use mlirs_core::definition::Enumeration;
use spirv::{Capability, Op};

use super::index::{Part, split_name};
use super::{Checker, Instruction, alternatives, demand};
use crate::ExecutionModel::{self, *};
use crate::grammar::Operand;
use crate::ops::image_options::Access;
use crate::{Decoration, ExecutionMode, Opcode, StorageClass, Version};

/// What one function uses.
#[derive(Default)]
pub(super) struct Uses<'a, 'm> {
    calls: Vec<&'a Instruction<'a, 'm>>,
    variables: Vec<u32>,
    /// Each callee and each variable is listed once.
    listed: HashSet<u32>,
    /// The first instruction of each kind that only some stages have.
    confined: Vec<Confined<'a, 'm>>,
}

#[derive(Clone, Copy)]
struct Confined<'a, 'm> {
    instruction: &'a Instruction<'a, 'm>,
    models: &'static [ExecutionModel],
    action: &'static str,
}

const DERIVES: &str = "needs derivatives";

impl<'a, 'm> Checker<'a, 'm> {
    pub(super) fn note_uses(&mut self, instruction: &'a Instruction<'a, 'm>, operands: &[Operand]) {
        if instruction.function == 0 {
            return;
        }
        for operand in operands {
            let Operand::Id(_, id) = *operand else { continue };
            let source = self.binary.definition(id);
            let is_variable = source.opcode == Op::Variable && source.function == 0;
            if is_variable || source.opcode == Op::Function {
                let uses = self.uses.entry(instruction.function).or_default();
                match uses.listed.insert(id) {
                    true if is_variable => uses.variables.push(id),
                    true => uses.calls.push(instruction),
                    false => continue,
                }
                if let Some((models, action)) = source.case(0).filter(|_| is_variable).and_then(stages_with_memory) {
                    self.confine(instruction, models, action);
                }
            }
        }
        let (models, action): (&[_], _) = match instruction.opcode {
            Op::Kill | Op::TerminateInvocation | Op::DemoteToHelperInvocation => (&[Fragment], "discards a fragment"),
            Op::IsHelperInvocationEXT => (&[Fragment], "asks about a fragment"),
            Op::BeginInvocationInterlockEXT | Op::EndInvocationInterlockEXT => (&[Fragment], "orders fragments"),
            Op::EmitVertex | Op::EndPrimitive | Op::EmitStreamVertex | Op::EndStreamPrimitive => {
                (&[Geometry], "makes geometry")
            }
            Op::EmitMeshTasksEXT => (&[TaskEXT], "starts mesh shaders"),
            Op::SetMeshOutputsEXT => (&[MeshEXT], "sizes a mesh"),
            Op::TraceRayKHR => (&[RayGenerationKHR, ClosestHitKHR, MissKHR], "traces a ray"),
            Op::ExecuteCallableKHR => (&[RayGenerationKHR, ClosestHitKHR, MissKHR, CallableKHR], "runs a callable"),
            Op::ReportIntersectionKHR => (&[IntersectionKHR], "reports a hit"),
            Op::IgnoreIntersectionKHR | Op::TerminateRayKHR => (&[AnyHitKHR], "decides on a hit"),
            opcode if needs_derivatives(opcode) => (&[Fragment], DERIVES),
            Op::ControlBarrier if self.environment.version() < Version::V1_3 => {
                (&[TessellationControl, GLCompute, Kernel], "waits for a group, before version v1.3")
            }
            _ => return,
        };
        self.confine(instruction, models, action);
    }

    /// Only entry points of `models` may reach the instruction.
    pub(super) fn confine(
        &mut self,
        instruction: &'a Instruction<'a, 'm>,
        models: &'static [ExecutionModel],
        action: &'static str,
    ) {
        let confined = &mut self.uses.entry(instruction.function).or_default().confined;
        if confined.iter().all(|each| each.action != action) {
            confined.push(Confined { instruction, models, action });
        }
    }

    /// Returns the operands of each.
    pub(super) fn check_entry_points(&mut self) -> Vec<Vec<u32>> {
        let all = self.binary.instructions();
        let entries: Vec<_> = all.iter().filter(|each| each.opcode == Op::EntryPoint).collect();
        let has_graph_entry = all.iter().any(|each| each.opcode == Op::GraphEntryPointARM);
        let fits = has_graph_entry || !self.has(Capability::GraphARM);
        demand!(self, &all[0], fits, "has the capability 'GraphARM', so it needs a 'spirv.ARM.GraphEntryPoint'");
        if entries.is_empty() && !has_graph_entry {
            self.need_capability(&all[0], &[Capability::Linkage], " for having no entry point");
        }
        let mut modes: HashMap<u32, Vec<_>> = HashMap::new();
        for mode in all.iter().filter(|each| matches!(each.opcode, Op::ExecutionMode | Op::ExecutionModeId)) {
            modes.entry(mode.word(0)).or_default().push(mode);
        }
        let functions: HashSet<_> = entries.iter().map(|entry| entry.word(1)).collect();
        for call in all.iter().filter(|each| each.opcode == Op::FunctionCall && functions.contains(&each.word(0))) {
            self.object(call, "calls an entry point");
        }
        for mode in all.iter().filter(|each| each.opcode == Op::ExecutionModeId && !functions.contains(&each.word(0))) {
            self.object(
                mode,
                format_args!("has an execution mode for {}, which is no entry point", self.name(mode.word(0))),
            );
        }
        let (uses, mut names) = (std::mem::take(&mut self.uses), HashSet::new());
        let check = |entry: &'a Instruction<'a, 'm>| {
            let (name, listed) = split_name(&entry.operands[2..]);
            demand!(
                self,
                entry,
                names.insert((entry.word(0), name)),
                "has the name and the model of another entry point"
            );
            let is_linked = self.binary.is_decorated(entry.word(1), Decoration::LinkageAttributes);
            demand!(
                self,
                entry,
                !is_linked,
                "names {}, which must not have linkage attributes",
                self.name(entry.word(1))
            );
            let modes = modes.get(&entry.word(1)).map_or(&[][..], Vec::as_slice);
            self.check_modes(entry, modes);
            let reached = self.reach(entry.word(1), &uses);
            self.check_stage(entry, modes, &reached);
            let head = &entry.operands[..entry.operands.len() - listed.len()];
            [head, &self.check_interface(entry, listed, &reached)].concat()
        };
        entries.into_iter().map(check).collect()
    }

    /// What `function` and all that it calls use.
    fn reach<'u>(&mut self, function: u32, uses: &'u HashMap<u32, Uses<'a, 'm>>) -> Vec<&'u Uses<'a, 'm>> {
        let mut reached = Vec::from_iter(uses.get(&function));
        let mut path = Vec::from_iter(uses.get(&function).map(|own| (function, own.calls.iter())));
        let mut is_on_path: HashMap<_, _> = [(function, true)].into_iter().collect();
        while let Some((caller, calls)) = path.last_mut() {
            let Some(call) = calls.next() else {
                is_on_path.insert(*caller, false);
                path.pop();
                continue;
            };
            let callee = call.word(0);
            match (is_on_path.get(&callee), uses.get(&callee)) {
                (Some(true), _) => self.object(call, format_args!("calls {} recursively", self.name(callee))),
                (None, Some(own)) => {
                    is_on_path.insert(callee, true);
                    reached.push(own);
                    path.push((callee, own.calls.iter()));
                }
                _ => {}
            }
        }
        reached
    }

    fn check_stage(&mut self, entry: &Instruction<'_, 'm>, modes: &[&Instruction<'_, 'm>], reached: &[&Uses<'a, 'm>]) {
        use ExecutionMode::{DerivativeGroupLinearNV, DerivativeGroupQuadsNV};
        let Some(model) = entry.case::<ExecutionModel>(0) else { return };
        let has_derivatives =
            modes.iter().any(|mode| matches!(mode.case(1), Some(DerivativeGroupQuadsNV | DerivativeGroupLinearNV)));
        for &Confined { instruction, models, action } in reached.iter().flat_map(|uses| &uses.confined) {
            let has_groups = matches!(model, GLCompute | TaskEXT | MeshEXT) && has_derivatives;
            let is_allowed = models.contains(&model) || (action == DERIVES && has_groups);
            if !is_allowed {
                let message = format_args!("{action}, so it is only for the model {}", alternatives(models));
                let entry = entry.origin.emit_error(format_args!("this entry point reaches it, and is '{model}'"));
                self.objections.push(instruction.origin.emit_op_error(message).with_related(entry));
            }
        }
    }

    /// Returns what the entry point is to list.
    fn check_interface(&mut self, entry: &Instruction<'_, 'm>, listed: &[u32], reached: &[&Uses<'a, 'm>]) -> Vec<u32> {
        let (binary, lists_all) = (self.binary, self.environment.version() >= Version::V1_4);
        let belongs = |id| lists_all || matches!(binary.class_of(id), Some(StorageClass::Input | StorageClass::Output));
        let (mut interface, mut seen) = (Vec::new(), HashSet::new());
        for &id in listed {
            let fault = match seen.insert(id) {
                _ if !belongs(id) => "though only inputs and outputs may be listed before version v1.4",
                false => "twice",
                true => {
                    interface.push(id);
                    continue;
                }
            };
            demand!(self, entry, self.repairs, "lists {} {fault}", self.name(id));
        }
        for &id in reached.iter().flat_map(|uses| &uses.variables).filter(|&&id| belongs(id) && seen.insert(id)) {
            demand!(self, entry, self.repairs, "does not list {}, which it uses", self.name(id));
            interface.push(id);
        }
        self.check_shared_variables(entry, &interface);
        if self.repairs { interface } else { listed.to_vec() }
    }

    fn check_shared_variables(&mut self, entry: &Instruction<'_, 'm>, interface: &[u32]) {
        let binary = self.binary;
        let of_class = |class| interface.iter().copied().filter(move |&id| binary.class_of(id) == Some(class));
        let holds = |id, part| binary.contents(binary.pointee_of(id)).has(part);
        for class in [StorageClass::Input, StorageClass::Output] {
            let built_ins = || of_class(class).filter(|&id| holds(id, Part::BuiltIns));
            for id in built_ins().filter(|&id| !holds(id, Part::Block)) {
                self.object(entry, format_args!("uses {}, whose struct of built-ins must be a 'Block'", self.name(id)));
            }
            let count = built_ins().count();
            demand!(self, entry, count <= 1, "has more than one '{class}' struct of built-ins");
        }
        let payloads = of_class(StorageClass::TaskPayloadWorkgroupEXT).count();
        demand!(self, entry, payloads <= 1, "has more than one 'TaskPayloadWorkgroupEXT' variable");
        let (blocks, others): (Vec<_>, Vec<_>) =
            of_class(StorageClass::Workgroup).partition(|&id| holds(id, Part::Block));
        if !blocks.is_empty() {
            let purpose = " for a 'Block' in 'Workgroup' memory";
            self.need_capability(entry, &[Capability::WorkgroupMemoryExplicitLayoutKHR], purpose);
            let are_aliased =
                blocks.len() == 1 || blocks.iter().all(|&id| binary.is_decorated(id, Decoration::Aliased));
            let fits = others.is_empty() && are_aliased;
            demand!(
                self,
                entry,
                fits,
                "has a 'Block' in 'Workgroup' memory, so all there must be blocks and 'Aliased'"
            );
        }
    }

    /// `@name`
    fn name(&self, id: u32) -> String {
        format!("@{}", self.binary.definition(id).origin.symbol_name().unwrap_or_default().escape_ascii())
    }
}

fn needs_derivatives(opcode: Op) -> bool {
    let access = Opcode::from_value(opcode as u32).and_then(Access::of);
    (Op::DPdx..=Op::FwidthCoarse).contains(&opcode)
        || opcode == Op::ImageQueryLod
        || access == Some(Access::ImplicitLod)
}

fn stages_with_memory(class: StorageClass) -> Option<(&'static [ExecutionModel], &'static str)> {
    use StorageClass::*;
    Some(match class {
        CallableDataKHR => (&[RayGenerationKHR, ClosestHitKHR, CallableKHR, MissKHR], "uses the data for a callable"),
        IncomingCallableDataKHR => (&[CallableKHR], "uses the data from a caller"),
        RayPayloadKHR => (&[RayGenerationKHR, ClosestHitKHR, MissKHR], "uses the payload of a new ray"),
        IncomingRayPayloadKHR => (&[AnyHitKHR, ClosestHitKHR, MissKHR], "uses the payload of an incoming ray"),
        HitAttributeKHR => (&[IntersectionKHR, AnyHitKHR, ClosestHitKHR], "uses an attribute of a hit"),
        ShaderRecordBufferKHR => (
            &[RayGenerationKHR, IntersectionKHR, AnyHitKHR, ClosestHitKHR, CallableKHR, MissKHR],
            "uses a shader record",
        ),
        TaskPayloadWorkgroupEXT => (&[TaskEXT, MeshEXT], "uses the payload of a task"),
        _ => return None,
    })
}
