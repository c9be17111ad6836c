//! Running one function of a module.

use std::fmt;

use mlirs_core::{Diagnostic, Diagnostics, Module, OpRef, Operation, Region, Result, Type};

use crate::code::Hooks;
use crate::{Datum, Event, Machine, Memory, Outcome, Tensor, signature};

/// Runs a function whose ops have [`Semantics`](crate::Semantics).
pub struct Interpreter<'m> {
    function: OpRef<'m>,
    memory: Memory,
    most_steps: u64,
    is_lenient: bool,
    pub(crate) hooks: Hooks<'m>,
}

/// Names one of the [`Outputs`]. It prints as `result0` or `arg2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// The result at this position.
    Result(usize),
    /// The memref argument at this position, as the function left it.
    Argument(usize),
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Result(position) => write!(f, "result{position}"),
            Self::Argument(position) => write!(f, "arg{position}"),
        }
    }
}

/// What a function computed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outputs {
    /// Its results. A scalar has rank 0.
    pub results: Vec<Tensor>,
    /// For each argument that is a memref and was not freed, what it holds at the end.
    pub arguments: Vec<Option<Tensor>>,
    /// The rules that a lenient run has seen broken.
    pub warnings: Vec<Diagnostic>,
}

impl Outputs {
    /// The results, and then the memref arguments.
    pub fn iter(&self) -> impl Iterator<Item = (Output, &Tensor)> {
        let results = self.results.iter().enumerate().map(|(position, tensor)| (Output::Result(position), tensor));
        let arguments = self.arguments.iter().enumerate();
        results.chain(arguments.filter_map(|(position, tensor)| Some((Output::Argument(position), tensor.as_ref()?))))
    }
}

impl<'m> Interpreter<'m> {
    /// For the function called `entry`. Without a name it is the only function, the only public one, or `main`.
    pub fn new(module: &'m Module, entry: Option<&str>) -> Result<Self> {
        let function = signature::entry(module, entry)?;
        Ok(Self {
            function,
            memory: Memory::default(),
            most_steps: u64::MAX,
            is_lenient: false,
            hooks: Hooks::default(),
        })
    }

    /// Takes the tensors and buffers of a run from `memory`.
    #[must_use]
    pub fn memory(self, memory: Memory) -> Self {
        Self { memory, ..self }
    }

    /// Stops a run after this many ops. By default there is no limit.
    #[must_use]
    pub fn max_steps(self, most_steps: u64) -> Self {
        Self { most_steps, ..self }
    }

    /// Whether to run a module that was read with warnings, and to go on where a broken rule leaves a plain result.
    #[must_use]
    pub fn lenient(self, is_lenient: bool) -> Self {
        Self { is_lenient, ..self }
    }

    /// Calls `observer` after each op but a terminator. A fault that it returns stops the run.
    #[must_use]
    pub fn on_op(mut self, observer: impl FnMut(Event<'_, 'm>) -> Outcome + 'm) -> Self {
        self.hooks.observer = Some(Box::new(observer));
        self
    }

    /// Calls `printer` with what the program prints, which is otherwise dropped.
    #[must_use]
    pub fn on_print(mut self, printer: impl FnMut(&str) + 'm) -> Self {
        self.hooks.printer = Some(Box::new(printer));
        self
    }

    /// Calls `progress` now and then with the number of steps so far.
    #[must_use]
    pub fn on_progress(mut self, progress: impl FnMut(u64) + 'm) -> Self {
        self.hooks.progress = Some(Box::new(progress));
        self
    }

    /// The function that it runs.
    pub fn function(&self) -> OpRef<'m> {
        self.function
    }

    /// The types of its arguments, with builtin types that [stand for](crate::Representation) those of dialects.
    pub fn argument_types(&self) -> Vec<Type> {
        let [arguments, _] = signature::types(self.function);
        arguments
    }

    /// Adds a random input for each argument that `inputs` does not cover. One seed always gives the same.
    pub fn fill_randomly(&self, inputs: &mut Vec<Tensor>, seed: u64) -> Result<()> {
        let mut random = fastrand::Rng::with_seed(seed);
        for (position, ty) in self.argument_types().into_iter().enumerate().skip(inputs.len()) {
            inputs.push(signature::random(&self.memory, ty, &mut random).map_err(|error| {
                self.at_argument(position, format_args!("argument #{position} cannot be random: {}", error.message()))
            })?);
        }
        Ok(())
    }

    /// Runs the function on one tensor for each argument. Their sizes fix those that the types leave open.
    pub fn run(&mut self, inputs: &[Tensor]) -> Result<Outputs, Diagnostics> {
        Diagnostics::verdict(self.function.module().warnings().to_vec(), self.is_lenient)?;
        let arguments = self.arguments(inputs)?;
        let mut machine = Machine::new(self.memory.clone(), self.most_steps, std::mem::take(&mut self.hooks));
        let memref =
            |argument: &Datum<'m>| if let Datum::MemRef(memref) = argument { Some(memref.clone()) } else { None };
        machine.warnings = self.is_lenient.then(Vec::new);
        machine.arguments = arguments.iter().map(memref).collect();
        let outputs = machine.call(self.function, arguments).and_then(|results| self.outputs(&machine, results));
        let outputs = outputs.map_err(|fault| machine.blame(self.last_op(), fault).into());
        self.hooks = machine.hooks;
        outputs
    }

    fn arguments(&self, inputs: &[Tensor]) -> Result<Vec<Datum<'m>>> {
        let types = self.argument_types();
        if types.len() != inputs.len() {
            let (name, wanted) = (self.function.symbol_name().unwrap_or_default().escape_ascii(), types.len());
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(self
                .function
                .emit_error(format_args!("@{name} takes {wanted} input{plural}, but got {}", inputs.len())));
        }
        let argument = |(position, (ty, input)): (usize, (Type, &Tensor))| {
            signature::argument(&self.memory, ty, input).map_err(|fault| {
                let given = input.type_text();
                self.at_argument(
                    position,
                    format_args!("argument #{position} is '{ty}', but its input is {given}: {fault}"),
                )
            })
        };
        types.into_iter().zip(inputs).enumerate().map(argument).collect()
    }

    fn at_argument(&self, position: usize, message: fmt::Arguments<'_>) -> Diagnostic {
        match self.function.region_at(0).arguments().get(position) {
            Some(argument) => argument.emit_error(message),
            None => self.function.emit_error(message),
        }
    }

    fn outputs(&self, machine: &Machine<'m>, results: Vec<Datum<'m>>) -> Outcome<Outputs> {
        let [_, types] = signature::types(self.function);
        let results = types.into_iter().zip(results).map(|(ty, value)| signature::output(&self.memory, ty, value));
        let arguments = machine.arguments.iter().map(|memref| {
            let alive = memref.as_ref().filter(|memref| !memref.is_freed());
            alive.map(|memref| memref.read(&self.memory)?.defined().cloned()).transpose()
        });
        let warnings = machine.warnings.iter().flatten().map(|(_, warning)| warning.clone()).collect();
        Ok(Outputs {
            results: results.collect::<Outcome<_>>()?,
            arguments: arguments.collect::<Outcome<_>>()?,
            warnings,
        })
    }

    /// The op that returns, if there is just one.
    pub(crate) fn last_op(&self) -> OpRef<'m> {
        self.function.region_at(0).single_block().and_then(|block| block.terminator()).unwrap_or(self.function)
    }
}
