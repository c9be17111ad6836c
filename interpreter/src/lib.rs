//! Runs MLIR functions, with an error wherever a program's behaviour would be undefined.
//!
//! This crate knows no dialect. Each says what its ops compute by giving them [`Semantics`], which turn an op into
//! steps once. Those of this project do so in the module `run`, behind a feature of that name.
//!
//! An [`Interpreter`] runs one function on [`Tensor`]s, and [`compare`] tells where two programs part.
#![forbid(unsafe_code)]

mod code;
mod comparison;
mod data;
mod fault;
mod interpreter;
mod signature;

pub use code::{Body, Compiler, Event, Indices, Machine, Semantics, Slot, Turns};
pub use comparison::{Comparison, Difference, compare};
pub use data::{Axis, Datum, Element, Lane, MemRef, Memory, Number, Representation, Scratch, Sizes, Tensor, View};
pub use fault::{Fault, Outcome};
pub use interpreter::{Interpreter, Output, Outputs};
pub use mlirs_core;
