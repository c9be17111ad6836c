//! Lists of indices and sizes, and affine expressions.

use mlirs_core::affine::{AffineExpr, AffineExprKind, AffineMap};
use mlirs_core::ir::ValueRange;
use mlirs_core::{DYNAMIC, Type};
use smallvec::SmallVec;

use super::sweep::Role;
use super::{Compiler, Machine, Slot};
use crate::{Fault, Outcome, Sizes, demand, fault};

/// The values of some `index` slots.
pub type Indices = SmallVec<[i64; 6]>;

impl Machine<'_> {
    /// The `index` in each of `slots`.
    pub fn indices(&self, slots: &[Slot]) -> Outcome<Indices> {
        slots.iter().map(|&slot| self.index(slot)).collect()
    }

    /// The same, where none may be negative.
    pub fn sizes(&self, slots: &[Slot]) -> Outcome<Sizes> {
        let sizes = self.indices(slots)?;
        demand!(sizes.iter().all(|&size| size >= 0), "has a negative size in {sizes:?}");
        Ok(sizes.iter().map(|&size| size as usize).collect())
    }
}

impl<'m> Compiler<'m, '_> {
    /// A slot for each of `numbers`. Each `DYNAMIC` among them stands for the next of `values`.
    pub fn mixed(&mut self, numbers: &[i64], values: ValueRange<'m>) -> Outcome<Vec<Slot>> {
        let mut values = values.iter();
        let slot = |&number| match number {
            DYNAMIC => values.next().map(|value| self.slot(value)).ok_or_else(|| fault!("lacks a dynamic size")),
            _ => Ok(self.number_slot(number)),
        };
        numbers.iter().map(slot).collect()
    }

    /// A slot for each size of `ty`, of which `dynamic` gives those that it leaves open.
    pub fn shape(&mut self, ty: Type, dynamic: ValueRange<'m>) -> Outcome<Vec<Slot>> {
        self.mixed(ty.shape().ok_or_else(|| fault!("needs the rank of '{ty}'"))?, dynamic)
    }

    /// Adds the steps that apply `map` to its dimensions and symbols in `inputs`, and gives the slots of its results.
    pub fn apply(&mut self, map: &AffineMap, inputs: &[Slot]) -> Outcome<Vec<Slot>> {
        demand!(inputs.len() == map.num_inputs(), "has {} operands for the map {map}", inputs.len());
        map.results().iter().map(|expr| self.evaluate(expr, map.num_dims(), inputs)).collect()
    }

    /// The same for one expression, whose first `dims` inputs are dimensions.
    pub fn evaluate(&mut self, expr: &AffineExpr, dims: usize, inputs: &[Slot]) -> Outcome<Slot> {
        let input = |expr: &AffineExpr| match expr.kind() {
            AffineExprKind::Dim(position) => inputs.get(position as usize).copied(),
            AffineExprKind::Symbol(position) => inputs.get(dims + position as usize).copied(),
            _ => None,
        };
        if let Some(slot) = input(expr).or_else(|| expr.as_constant().map(|number| self.number_slot(number))) {
            return Ok(slot);
        }
        let sum = expr.linear_terms().and_then(|(terms, constant)| {
            let terms = terms.iter().map(|(variable, factor)| Some((input(variable)?, *factor)));
            Some((terms.collect::<Option<Vec<_>>>()?, constant))
        });
        let (result, expr, inputs) = (self.number_slot(0), expr.clone(), inputs.to_vec());
        let failure = move |expr: &AffineExpr, inputs: Outcome<Indices>| -> Fault {
            inputs
                .map_or_else(|fault| fault, |inputs| fault!("overflows or has a bad divisor in {expr} for {inputs:?}"))
        };
        let read = sum.as_ref().map_or_else(|| inputs.clone(), |(terms, _)| terms.iter().map(|term| term.0).collect());
        self.roles.push(Role::Compute { inputs: read, result, is_linear: sum.is_some() });
        match sum {
            Some((terms, constant)) => self.step(move |machine| {
                let mut sum = constant;
                for &(slot, factor) in &terms {
                    let next = machine.index(slot)?.checked_mul(factor).and_then(|term| sum.checked_add(term));
                    sum = next.ok_or_else(|| failure(&expr, machine.indices(&inputs)))?;
                }
                machine.set_number(result, sum);
                Ok(())
            }),
            None => self.step(move |machine| {
                let values = machine.indices(&inputs)?;
                let (dims, symbols) = values.split_at(dims.min(values.len()));
                let value = expr.evaluate(dims, symbols).ok_or_else(|| failure(&expr, Ok(values.clone())))?;
                machine.set_number(result, value);
                Ok(())
            }),
        }?;
        Ok(result)
    }
}
