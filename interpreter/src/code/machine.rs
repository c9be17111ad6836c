//! The state of a run.

use std::rc::{Rc, Weak};

use hashbrown::HashMap;
use mlirs_core::base::{Severity, with_room};
use mlirs_core::{Diagnostic, OpRef, Operation, Region};
use smallvec::SmallVec;

use super::{Body, Compiler, Event};
use crate::data::Buffer;
use crate::fault::Cause;
use crate::{Datum, Fault, MemRef, Memory, Number, Outcome, Tensor, demand, fault};

const MOST_CALLS: usize = 10_000;

/// How many steps lie between two reports of progress. A step on tensors reports by itself.
const STEPS_PER_REPORT: u64 = 1 << 16;

/// Where a value is kept while its function runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    pub(super) index: u32,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Number,
    Object,
    /// An object that no later op uses.
    LastUse,
}

impl Slot {
    /// Whether it holds a single number.
    #[inline]
    pub fn is_number(self) -> bool {
        self.kind == Kind::Number
    }
}

#[derive(Clone, Default)]
pub(super) struct Frame<'m> {
    pub(super) numbers: Vec<Number>,
    pub(super) objects: Vec<Datum<'m>>,
}

struct Function<'m> {
    body: Body<'m>,
    /// With the constants in place.
    frame: Frame<'m>,
}

type Observer<'m> = Box<dyn FnMut(Event<'_, 'm>) -> Outcome + 'm>;
type Printer<'m> = Box<dyn FnMut(&str) + 'm>;

/// What a run tells its caller as it goes.
#[derive(Default)]
pub(crate) struct Hooks<'m> {
    pub(crate) observer: Option<Observer<'m>>,
    pub(crate) printer: Option<Printer<'m>>,
    pub(crate) progress: Option<Box<dyn FnMut(u64) + 'm>>,
}

/// What steps read and write.
pub struct Machine<'m> {
    frame: Frame<'m>,
    memory: Memory,
    steps: u64,
    next_report: u64,
    most_steps: u64,
    calls: usize,
    functions: HashMap<OpRef<'m>, Rc<Function<'m>>>,
    globals: HashMap<OpRef<'m>, Datum<'m>>,
    /// The buffers that go when their scope ends, oldest first.
    stack: Vec<Weak<Buffer>>,
    /// The ops that can make poison, and when they do.
    pub(super) origins: Vec<(OpRef<'m>, &'static str)>,
    pub(crate) hooks: Hooks<'m>,
    /// What each op has been forgiven; `None` unless the run is lenient.
    pub(crate) warnings: Option<Vec<(OpRef<'m>, Diagnostic)>>,
    /// What the entry function was given, for those that are memrefs.
    pub(crate) arguments: Vec<Option<Rc<MemRef>>>,
}

impl<'m> Machine<'m> {
    pub(crate) fn new(memory: Memory, most_steps: u64, hooks: Hooks<'m>) -> Self {
        Self {
            frame: Frame::default(),
            memory,
            steps: 0,
            next_report: 0,
            most_steps,
            calls: 0,
            functions: HashMap::new(),
            globals: HashMap::new(),
            stack: Vec::new(),
            origins: Vec::new(),
            hooks,
            warnings: None,
            arguments: Vec::new(),
        }
    }

    /// Where tensors and buffers come from.
    #[inline]
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The number in `slot`, which may be poison.
    #[inline(always)]
    pub fn number(&self, slot: Slot) -> Number {
        self.frame.numbers[slot.index as usize]
    }

    /// The `index` in `slot`.
    #[inline(always)]
    pub fn index(&self, slot: Slot) -> Outcome<i64> {
        Ok(self.number(slot).defined()?.signed(64))
    }

    /// The `i1` in `slot`.
    #[inline]
    pub fn truth(&self, slot: Slot) -> Outcome<bool> {
        Ok(self.index(slot)? != 0)
    }

    /// The tensor or vector in `slot`, all of whose elements must be set.
    pub fn tensor(&self, slot: Slot) -> Outcome<&Tensor> {
        self.partial_tensor(slot)?.defined()
    }

    /// The tensor or vector in `slot`, for a step that moves elements without looking at them.
    #[inline]
    pub fn partial_tensor(&self, slot: Slot) -> Outcome<&Tensor> {
        match self.object(slot) {
            Some(Datum::Tensor(tensor)) => Ok(tensor),
            _ => Err(fault!("has an operand that is no tensor or vector of numbers")),
        }
    }

    /// As [`partial_tensor`](Self::partial_tensor). At the [last use](Compiler::last_use) of a value, the tensor can
    /// then be changed without a copy.
    pub fn take_tensor(&mut self, slot: Slot) -> Outcome<Tensor> {
        match self.take(slot) {
            Datum::Tensor(tensor) => Ok(tensor),
            _ => Err(fault!("has an operand that is no tensor or vector of numbers")),
        }
    }

    /// The memref in `slot`.
    #[inline(always)]
    pub fn memref(&self, slot: Slot) -> Outcome<&MemRef> {
        match self.object(slot) {
            Some(Datum::MemRef(memref)) => Ok(memref),
            _ => Err(fault!("has an operand that is no memref")),
        }
    }

    #[inline(always)]
    fn object(&self, slot: Slot) -> Option<&Datum<'m>> {
        self.frame.objects.get(slot.index as usize).filter(|_| !slot.is_number())
    }

    /// The value in `slot`, which stays there.
    pub fn get(&self, slot: Slot) -> Datum<'m> {
        self.object(slot).cloned().unwrap_or_else(|| self.number(slot).into())
    }

    /// The value in `slot`, which leaves it at its last use.
    pub fn take(&mut self, slot: Slot) -> Datum<'m> {
        match slot.kind {
            Kind::LastUse => std::mem::take(&mut self.frame.objects[slot.index as usize]),
            _ => self.get(slot),
        }
    }

    /// Puts a number in `slot`.
    #[inline(always)]
    pub fn set_number(&mut self, slot: Slot, number: impl Into<Number>) {
        self.frame.numbers[slot.index as usize] = number.into();
    }

    /// Puts any value in `slot`. A slot for a number takes the first element of a tensor.
    pub fn set(&mut self, slot: Slot, datum: impl Into<Datum<'m>>) {
        match (slot.kind, datum.into()) {
            (Kind::Number, Datum::Number(number)) => self.set_number(slot, number),
            (Kind::Number, Datum::Tensor(tensor)) => self.set_number(slot, tensor.get(0)),
            (Kind::Number, _) => self.set_number(slot, Number::UNSET),
            (_, datum) => self.frame.objects[slot.index as usize] = datum,
        }
    }

    /// Gives each of `to` the value of one of `from`, all at once.
    #[inline]
    pub fn assign(&mut self, to: &[Slot], from: &[Slot]) {
        match (to, from) {
            ([], _) => {}
            (&[to], &[from]) if to.is_number() && from.is_number() => self.set_number(to, self.number(from)),
            _ => self.assign_many(to, from),
        }
    }

    fn assign_many(&mut self, to: &[Slot], from: &[Slot]) {
        let values: SmallVec<[_; 4]> = from.iter().map(|&slot| self.take(slot)).collect();
        to.iter().zip(values).for_each(|(&slot, value)| self.set(slot, value));
    }

    /// Runs a function, and gives its results.
    pub fn call(&mut self, function: OpRef<'m>, arguments: Vec<Datum<'m>>) -> Outcome<Vec<Datum<'m>>> {
        demand!(self.calls < MOST_CALLS, "is past the limit of {MOST_CALLS} nested calls");
        let function = self.compiled(function)?;
        let caller = std::mem::replace(&mut self.frame, function.frame.clone());
        self.calls += 1;
        function.body.arguments().iter().zip(arguments).for_each(|(&slot, value)| self.set(slot, value));
        let results = self.in_scope(|machine| {
            let returned = with_room(|| function.body.run(machine))?;
            Ok(returned.iter().map(|&slot| machine.take(slot)).collect())
        });
        (self.frame, self.calls) = (caller, self.calls - 1);
        results
    }

    fn compiled(&mut self, function: OpRef<'m>) -> Outcome<Rc<Function<'m>>> {
        if let Some(compiled) = self.functions.get(&function) {
            return Ok(compiled.clone());
        }
        let name = function.symbol_name().unwrap_or_default().escape_ascii();
        let region = function.regions().next().filter(|region| !region.is_empty());
        let region = region.ok_or_else(|| fault!("calls @{name}, which has no body"))?;
        let mut compiler = Compiler::new(self, function);
        let body = compiler.body(region)?;
        let compiled = Rc::new(Function { body, frame: compiler.into_frame() });
        self.functions.insert(function, compiled.clone());
        Ok(compiled)
    }

    /// The value that the op `global` holds for the whole run, if it has one yet.
    pub fn global(&self, global: OpRef<'m>) -> Option<&Datum<'m>> {
        self.globals.get(&global)
    }

    /// Sets that value.
    pub fn set_global(&mut self, global: OpRef<'m>, value: Datum<'m>) {
        self.globals.insert(global, value);
    }

    /// Frees `memref` when the innermost function or [scope](Self::in_scope) ends.
    pub fn free_with_scope(&mut self, memref: &MemRef) {
        memref.buffer.owner.set(Some("its scope"));
        // In a loop, the entry of the turn before is mostly dead by now. Reusing it keeps older entries in place.
        match self.stack.last_mut().filter(|last| last.strong_count() == 0 && !Weak::ptr_eq(last, &Weak::new())) {
            Some(last) => *last = Rc::downgrade(&memref.buffer),
            None => self.stack.push(Rc::downgrade(&memref.buffer)),
        }
    }

    /// Runs `work` as a scope of allocations.
    pub fn in_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.stack.len();
        // A marker, which is never reused.
        self.stack.push(Weak::new());
        let result = work(self);
        self.stack.drain(start..).filter_map(|buffer| buffer.upgrade()).for_each(|buffer| buffer.free());
        result
    }

    /// Gives the caller of the run what the program prints.
    pub fn print(&mut self, text: &str) {
        if let Some(printer) = &mut self.hooks.printer {
            printer(text);
        }
    }

    /// For a broken rule of `op` after which a result is still plain. It is a warning in a
    /// [lenient](crate::Interpreter::lenient) run, and else stays a fault.
    pub fn forgive(&mut self, op: OpRef<'m>, fault: Fault) -> Outcome {
        let warning = fault.at(op);
        let Some(warnings) = &mut self.warnings else { return Err(warning.with_note("a lenient run goes on").into()) };
        if warnings.iter().all(|&(other, _)| other != op) {
            warnings.push((op, warning.with_severity(Severity::Warning)));
        }
        Ok(())
    }

    /// Counts `steps` more against the limit. The interpreter counts one for each op.
    #[inline(always)]
    pub fn count(&mut self, steps: u64) -> Outcome {
        self.steps += steps;
        if self.steps > self.next_report { self.report() } else { Ok(()) }
    }

    #[cold]
    pub(super) fn report(&mut self) -> Outcome {
        demand!(self.steps <= self.most_steps, "is past the limit of {} steps", self.most_steps);
        self.next_report = self.most_steps.min(self.steps + STEPS_PER_REPORT);
        if let Some(progress) = &mut self.hooks.progress {
            progress(self.steps);
        }
        Ok(())
    }

    /// The error for a `fault` of `op`. The use of poison is the fault of the op that made it.
    #[cold]
    pub(crate) fn blame(&self, op: OpRef<'m>, fault: Fault) -> Diagnostic {
        match *fault.0 {
            Cause::Poison(origin) if let Some(&(maker, cause)) = self.origins.get(origin as usize - 1) => maker
                .emit_op_error(format_args!("{cause}, so its result is poison"))
                .with_related(op.emit_error(format_args!("'{}' depends on that result", op.name()))),
            _ => fault.at(op),
        }
    }
}
