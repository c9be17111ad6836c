//! Where each point of the loops lies in an operand.

use std::rc::Rc;

use mlirs_core::affine::{AffineExpr, AffineMap};
use mlirs_interpreter::{Axis, Datum, Indices, MemRef, Memory, Number, Outcome, Tensor, View, demand, fault};

use crate::structured::as_loop;

/// An indexing map, ready to be turned into strides.
pub(super) struct Subscripts {
    map: AffineMap,
    /// `None` if the map divides.
    sums: Option<Vec<Sum>>,
}

/// A constant, and a multiple of some loops.
struct Sum {
    constant: i64,
    terms: Vec<(usize, i64)>,
}

/// The numbers of an operand, by their positions.
pub(super) enum Elements {
    Tensor(Tensor),
    /// `row` is the whole buffer.
    MemRef {
        memref: Rc<MemRef>,
        row: Box<MemRef>,
    },
}

/// An operand while the loops run.
pub(super) struct Operand<'a> {
    pub(super) elements: Elements,
    subscripts: &'a Subscripts,
    own: View,
    /// With an axis for each loop; `None` if the map must be worked out at each point.
    pub(super) strided: Option<View>,
    position: i64,
}

impl Subscripts {
    pub(super) fn new(map: AffineMap) -> Self {
        let sum = |subscript: &AffineExpr| {
            let (terms, constant) = subscript.linear_terms()?;
            let terms = terms.iter().map(|(variable, factor)| Some((as_loop(variable)?, *factor)));
            Some(Sum { constant, terms: terms.collect::<Option<_>>()? })
        };
        Self { sums: map.results().iter().map(sum).collect(), map }
    }

    pub(super) fn are_linear(&self) -> bool {
        self.sums.is_some()
    }

    fn at(&self, point: &[i64]) -> Outcome<Indices> {
        let indices = self.map.results().iter().map(|subscript| subscript.evaluate(point, &[]));
        indices.collect::<Option<_>>().ok_or_else(|| fault!("overflows or has a bad divisor in {}", self.map))
    }

    /// Fails unless loops of these lengths fit an operand of this shape, the `number`th.
    pub(super) fn check(&self, number: usize, shape: &[usize], trips: &[usize]) -> Outcome {
        for (axis, (subscript, &size)) in self.map.results().iter().zip(shape).enumerate() {
            if let Some(count) = as_loop(subscript).map(|position| trips[position]) {
                demand!(size == count, "needs the size {count} on axis {axis} of operand #{number}, not {shape:?}");
            }
        }
        for (axis, (sum, &size)) in self.sums.iter().flatten().zip(shape).enumerate().filter(|_| !trips.contains(&0)) {
            if let Some(index) = sum.ends(trips).into_iter().find(|index| !(0..size as i128).contains(index)) {
                return Err(fault!("reaches the index {index} on axis {axis} of operand #{number}, outside {shape:?}"));
            }
        }
        Ok(())
    }

    /// Only the stride of a loop of one turn can wrap, once the sizes are checked.
    fn strided(&self, own: &View, trips: &[usize]) -> Option<View> {
        let mut view = View { offset: own.offset, ..View::repeating(trips) };
        for (sum, axis) in self.sums.as_ref()?.iter().zip(&own.axes) {
            view.offset = view.offset.wrapping_add(sum.constant.wrapping_mul(axis.stride));
            for &(position, factor) in &sum.terms {
                let Axis { stride, .. } = &mut view.axes[position];
                *stride = stride.wrapping_add(factor.wrapping_mul(axis.stride));
            }
        }
        Some(view)
    }
}

impl Sum {
    /// Its least and its greatest value.
    fn ends(&self, trips: &[usize]) -> [i128; 2] {
        let reaches = self.terms.iter().map(|&(position, factor)| (trips[position] as i128 - 1) * i128::from(factor));
        reaches.fold([self.constant.into(); 2], |[least, most]: [i128; 2], reach| {
            [least.saturating_add(reach.min(0)), most.saturating_add(reach.max(0))]
        })
    }
}

impl Elements {
    pub(super) fn of(value: Datum<'_>) -> Outcome<Self> {
        match value {
            Datum::Tensor(tensor) => Ok(Self::Tensor(tensor)),
            Datum::MemRef(memref) => {
                let last = memref.view().span().map_or(0, |(_, last)| last.max(0) as usize);
                let row = memref.with_view(View::dense(&[last + 1]))?;
                Ok(Self::MemRef { memref, row: Box::new(row) })
            }
            _ => Err(fault!("has an operand that is no tensor or memref")),
        }
    }

    pub(super) fn view(&self) -> View {
        match self {
            Self::Tensor(tensor) => tensor.view(),
            Self::MemRef { memref, .. } => memref.view().clone(),
        }
    }

    /// Those that `view` picks, set or not.
    pub(super) fn gather(&self, memory: &Memory, view: &View) -> Outcome<Tensor> {
        match self {
            Self::Tensor(tensor) => tensor.gather(memory, view),
            Self::MemRef { memref, .. } => memref.with_view(view.clone())?.read(memory),
        }
    }

    /// Sets those that `view` picks.
    pub(super) fn scatter(&mut self, memory: &Memory, view: &View, source: &Tensor) -> Outcome {
        match self {
            Self::Tensor(tensor) => tensor.copy(memory, view, source, &source.view()),
            Self::MemRef { memref, .. } => memref.with_view(view.clone())?.write(source),
        }
    }
}

impl<'a> Operand<'a> {
    /// At the first point of loops that its `subscripts` were checked against.
    pub(super) fn new(elements: Elements, subscripts: &'a Subscripts, trips: &[usize]) -> Self {
        let own = elements.view();
        let strided = subscripts.strided(&own, trips);
        Self { position: strided.as_ref().map_or(0, |view| view.offset), elements, subscripts, own, strided }
    }

    /// Follows the loop at `position`, which has moved by `turns`.
    #[inline]
    pub(super) fn advance(&mut self, position: usize, turns: i64) {
        if let Some(view) = &self.strided {
            self.position = self.position.wrapping_add(turns.wrapping_mul(view.axes[position].stride));
        }
    }

    #[inline]
    pub(super) fn read(&self, point: &[i64]) -> Outcome<Number> {
        let position = self.position(point)?;
        match &self.elements {
            Elements::Tensor(tensor) => Ok(tensor.get(position as usize)),
            // The second try fails too, but names the element as the program would.
            Elements::MemRef { memref, row } => {
                row.load(&[position]).or_else(|_| memref.load(&self.subscripts.at(point)?))
            }
        }
    }

    #[inline]
    pub(super) fn write(&mut self, memory: &Memory, point: &[i64], number: Number) -> Outcome {
        let position = self.position(point)?;
        match &mut self.elements {
            Elements::Tensor(tensor) => tensor.set(memory, position as usize, number),
            Elements::MemRef { memref, row } => {
                row.store(&[position], number).or_else(|_| memref.store(&self.subscripts.at(point)?, number))
            }
        }
    }

    #[inline]
    fn position(&self, point: &[i64]) -> Outcome<i64> {
        if self.strided.is_some() {
            return Ok(self.position);
        }
        let indices = self.subscripts.at(point)?;
        let position = self.own.position(&indices).map(|position| position as i64);
        position.ok_or_else(|| fault!("reaches the element {indices:?}, outside the sizes {:?}", self.own.shape()))
    }
}
