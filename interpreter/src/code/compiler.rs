//! Turning the ops of a function into steps.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::with_room;
use mlirs_core::ir::ValueRange;
use mlirs_core::{Attribute, BlockRef, OpRef, Operation, Region, RegionRef, Traits, Type, Value};

use super::body::{Block, Body, Choice, Exit, Step};
use super::lifetimes::last_uses;
use super::machine::{Frame, Kind};
use super::sweep::{Role, Sweep};
use super::{Event, Machine, Slot};
use crate::data::represented;
use crate::{Datum, Element, Memory, Number, Outcome, demand, fault};

/// The interface that says what an op computes. Its function is called once, and adds the op's steps.
///
/// An op lists it among its interfaces, or gets it by [`semantics!`](crate::semantics). A terminator that only hands on
/// its operands needs none if it is `RETURN_LIKE`.
pub struct Semantics(pub for<'m> fn(OpRef<'m>, &mut Compiler<'m, '_>) -> Outcome);

/// Attaches [`Semantics`] to ops in a context: `semantics!(context; AddOp SubOp => compile;)`.
#[macro_export]
macro_rules! semantics {
    ($context:expr; $($($op:ident)+ => $compile:expr;)*) => {$({
        static SEMANTICS: $crate::Semantics = $crate::Semantics($compile);
        for op in [$(<$op as $crate::mlirs_core::Op>::DEFINITION),+] {
            $context.attach(op, &SEMANTICS);
        }
    })*};
}

/// Gives values their slots, and collects the steps of one function.
pub struct Compiler<'m, 'a> {
    machine: &'a mut Machine<'m>,
    frame: Frame<'m>,
    slots: HashMap<Value<'m>, Slot>,
    /// The values that one op may take out of their slots, and that op.
    takers: HashMap<Value<'m>, OpRef<'m>>,
    kept: HashSet<Value<'m>>,
    depth: usize,
    op: OpRef<'m>,
    steps: Vec<Step<'m>>,
    /// Those of the steps that have one.
    pub(super) roles: Vec<Role>,
    choice: Option<Choice<'m>>,
}

impl<'m, 'a> Compiler<'m, 'a> {
    pub(super) fn new(machine: &'a mut Machine<'m>, function: OpRef<'m>) -> Self {
        let (frame, slots, takers, kept, steps, roles) = Default::default();
        Self { machine, frame, slots, takers, kept, depth: 0, op: function, steps, roles, choice: None }
    }

    pub(super) fn into_frame(self) -> Frame<'m> {
        self.frame
    }

    /// Adds a step to the op.
    pub fn step(&mut self, step: impl Fn(&mut Machine<'m>) -> Outcome + 'm) -> Outcome {
        self.steps.push(Box::new(step));
        Ok(())
    }

    /// Adds a step that makes the number in `source` the op's one result.
    pub fn copy_number(&mut self, source: Slot) -> Outcome {
        let result = self.slot(self.op.result_at(0));
        self.roles.push(Role::Compute { inputs: vec![source], result, is_linear: true });
        self.step(move |machine| {
            machine.set_number(result, machine.number(source));
            Ok(())
        })
    }

    /// Adds a step that gives the op's one result.
    pub fn compute<T: Into<Datum<'m>>>(&mut self, compute: impl Fn(&mut Machine<'m>) -> Outcome<T> + 'm) -> Outcome {
        let result = self.slot(self.op.result_at(0));
        self.step(move |machine| compute(machine).map(|value| machine.set(result, value)))
    }

    /// For a terminator with successors: `choose` gives the position of the one to go on with.
    pub fn branch(&mut self, choose: impl Fn(&Machine<'m>) -> Outcome<usize> + 'm) -> Outcome {
        self.choice = Some(Box::new(choose));
        Ok(())
    }

    /// Where tensors and buffers come from.
    pub fn memory(&self) -> &Memory {
        self.machine.memory()
    }

    /// The type of `value`, with builtin types that [stand for](crate::Representation) those of dialects.
    pub fn ty(&self, value: Value<'m>) -> Type {
        self.represented(value.ty())
    }

    /// The same for any type.
    pub fn represented(&self, ty: Type) -> Type {
        represented(self.op.module().context(), ty)
    }

    /// The type of the numbers of `value`.
    pub fn element(&self, value: Value<'m>) -> Outcome<Element> {
        Element::of(self.ty(value))
    }

    /// Where `value` is kept.
    pub fn slot(&mut self, value: Value<'m>) -> Slot {
        if let Some(&slot) = self.slots.get(&value) {
            return slot;
        }
        let slot = if self.is_number(value) {
            self.number_slot(Number::UNSET)
        } else {
            self.frame.objects.push(Datum::Absent);
            Slot { index: self.frame.objects.len() as u32 - 1, kind: Kind::Object }
        };
        self.slots.insert(value, slot);
        slot
    }

    /// Where each of `values` is kept.
    pub fn slots(&mut self, values: ValueRange<'m>) -> Vec<Slot> {
        values.iter().map(|value| self.slot(value)).collect()
    }

    /// The slots of the op's first `N` operands.
    pub fn operands<const N: usize>(&mut self) -> [Slot; N] {
        std::array::from_fn(|index| self.slot(self.op.operand(index)))
    }

    /// The slot of an operand that a step [takes](Machine::take) once, and moves out if nothing else needs it.
    pub fn last_use(&mut self, value: Value<'m>) -> Slot {
        let slot = self.slot(value);
        if self.takers.get(&value) == Some(&self.op) { Slot { kind: Kind::LastUse, ..slot } } else { slot }
    }

    /// As [`last_use`](Self::last_use), for each of `values`.
    pub fn last_uses(&mut self, values: ValueRange<'m>) -> Vec<Slot> {
        values.iter().map(|value| self.last_use(value)).collect()
    }

    /// Keeps an argument of a region that is not compiled yet in its slot after its last use.
    pub fn keep(&mut self, argument: Value<'m>) {
        self.kept.insert(argument);
    }

    /// A new slot, which holds `number` when the function starts.
    pub fn number_slot(&mut self, number: impl Into<Number>) -> Slot {
        self.frame.numbers.push(number.into());
        Slot { index: self.frame.numbers.len() as u32 - 1, kind: Kind::Number }
    }

    /// Makes the op's one result a number that costs no step.
    pub fn constant_number(&mut self, number: Number) -> Outcome {
        let result = self.slot(self.op.result_at(0));
        demand!(result.is_number(), "has a constant that does not fit its type");
        self.frame.numbers[result.index as usize] = number;
        Ok(())
    }

    /// Makes the op's one result the number or the tensor that `value` gives.
    pub fn constant(&mut self, value: &'m Attribute) -> Outcome {
        let element = self.element(self.op.result_at(0))?;
        match element.read(value) {
            Some(number) => self.constant_number(number),
            None => self.compute(move |machine| machine.memory().constant(value, element)),
        }
    }

    /// The poison that the op gives. `cause` says when, as in "shifts by its width or more".
    pub fn poison(&mut self, cause: &'static str) -> Number {
        self.machine.origins.push((self.op, cause));
        Number::poison(self.machine.origins.len() as u32)
    }

    /// Compiles a region of the op.
    pub fn body(&mut self, region: RegionRef<'m>) -> Outcome<Body<'m>> {
        const LEVELS_PER_CHECK: usize = 8;
        demand!(!region.is_empty(), "has an empty region");
        let numbers: HashMap<_, _> = region.blocks().zip(0..).collect();
        let outer = (self.op, std::mem::take(&mut self.steps), std::mem::take(&mut self.roles), self.choice.take());
        self.depth += 1;
        let blocks = with_room(|| region.blocks().map(|block| self.block(block, &numbers)).collect());
        self.depth -= 1;
        (self.op, self.steps, self.roles, self.choice) = outer;
        Ok(Body { blocks, needs_room: self.depth % LEVELS_PER_CHECK == LEVELS_PER_CHECK - 1 })
    }

    fn is_number(&self, value: Value<'m>) -> bool {
        let ty = self.ty(value);
        ty.is_integer_or_index() || ty.is_float() || ty.as_complex().is_some()
    }

    fn block(&mut self, block: BlockRef<'m>, numbers: &HashMap<BlockRef<'m>, usize>) -> Block<'m> {
        let mut dying = HashMap::<_, Vec<_>>::new();
        for (value, last) in last_uses(block, |value| !self.is_number(value) && !self.kept.contains(&value)) {
            dying.entry(last.op).or_default().push(self.slot(value));
            self.takers.extend(last.is_sole.then_some((value, last.op)));
        }
        let (mut owners, terminator) = (Vec::new(), block.terminator());
        for op in block.ops() {
            self.compile(op);
            if Some(op) != terminator {
                self.after(op, dying.remove(&op).unwrap_or_default());
            }
            owners.resize(self.steps.len(), op);
        }
        let exit = match (self.choice.take(), terminator) {
            (Some(choose), Some(op)) => {
                let passed = op.successor_operands().into_iter().flatten().map(|values| self.last_uses(values));
                Exit::Branch(choose, op.successors().map(|block| numbers[&block]).zip(passed).collect())
            }
            (_, terminator) => Exit::Leave(terminator.map(|op| self.last_uses(op.operands())).unwrap_or_default()),
        };
        let (arguments, steps) = (self.slots(block.arguments()), std::mem::take(&mut self.steps));
        let last = terminator.or(block.parent_op()).unwrap_or(self.op);
        let sweep = match (&exit, std::mem::take(&mut self.roles)) {
            (Exit::Leave(results), roles) if roles.len() == steps.len() => Sweep::of(&arguments, roles, results),
            _ => None,
        };
        Block { arguments, steps, owners, op_count: block.ops().count().max(1) as u64, last, exit, sweep }
    }

    /// An op that cannot be run is an error only once it is reached.
    fn compile(&mut self, op: OpRef<'m>) {
        self.op = op;
        let compiled = match op.interface() {
            Some(Semantics(compile)) => compile(op, self),
            None if op.has(Traits::RETURN_LIKE) => Ok(()),
            None => Err(fault!("cannot be run: its dialect does not say what it computes")),
        };
        if let Err(fault) = compiled {
            let error = fault.at(op);
            self.steps.push(Box::new(move |_| Err(error.clone().into())));
        }
    }

    /// Shows the results of `op` to the observer, and frees the values that it used last.
    fn after(&mut self, op: OpRef<'m>, dying: Vec<Slot>) {
        if self.machine.hooks.observer.is_some() {
            let results = op.results().iter().map(|result| (self.slot(result), self.element(result).ok()));
            let results: Vec<_> = results.collect();
            self.steps.push(Box::new(move |machine| Event::send(machine, op, &results)));
        }
        if !dying.is_empty() {
            let reports = self.depth == 1;
            self.steps.push(Box::new(move |machine| {
                dying.iter().for_each(|&slot| machine.set(slot, Datum::Absent));
                if reports { machine.report() } else { Ok(()) }
            }));
        }
    }
}
