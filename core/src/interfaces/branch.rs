//! Terminators that pass values to other blocks.

use std::ops::Range;

use smallvec::SmallVec;

use super::parts::operand_positions;
use crate::data::{Attribute, NamedAttribute};
use crate::definition::signature::{SEGMENT_SIZES, is_well_formed};
use crate::definition::{Constants, Folding};
use crate::ir::{OpRef, Operation, ValueId, ValueRange};

type Choose = for<'m> fn(OpRef<'m>, Constants<'m>) -> Option<usize>;

/// Says which operands of a terminator become the arguments of each successor.
pub struct Branch {
    groups: &'static [&'static str],
    case_sizes: Option<&'static str>,
    choose: Option<Choose>,
}

impl Branch {
    /// `groups` names the operands for each successor in turn.
    pub const fn passing(groups: &'static [&'static str]) -> Self {
        Self { groups, case_sizes: None, choose: None }
    }

    /// Shares the last group among all remaining successors, by the sizes in the `i32` array of this name.
    pub const fn split_by(self, attribute: &'static str) -> Self {
        Self { case_sizes: Some(attribute), ..self }
    }

    /// Implements [`OpRef::chosen_successor`].
    pub const fn choosing(self, choose: Choose) -> Self {
        Self { choose: Some(choose), ..self }
    }

    /// As [`choosing`](Self::choosing): the first successor if the first operand is true, and else the second.
    pub const fn on_condition(self) -> Self {
        self.choosing(|op, constants| Some(usize::from(constants.integer(op.operands().first()?)? == 0)))
    }

    /// For a switch, whose first successor is the default: the successor that `selector` picks among dense `cases`.
    pub fn matching_case(selector: &Attribute, cases: Option<&Attribute>) -> Option<usize> {
        selector.as_integer()?;
        let Some(cases) = cases else { return Some(0) };
        let cases = cases.as_dense().filter(|cases| Some(cases.ty().element_type()) == selector.ty())?;
        let found = (0..cases.len()).find(|&index| cases.attribute(index).as_ref() == Some(selector));
        Some(found.map_or(0, |index| index + 1))
    }

    fn positions(&self, op: OpRef<'_>) -> Option<SmallVec<[Range<usize>; 2]>> {
        let mut all: SmallVec<[_; 2]> =
            self.groups.iter().map(|name| operand_positions(op, name)).collect::<Option<_>>()?;
        if let Some(name) = self.case_sizes {
            let Range { mut start, end } = all.pop()?;
            for &size in op.attribute(name)?.as_i32_array()? {
                let next = start.checked_add(size.try_into().ok()?).filter(|&next| next <= end)?;
                all.push(start..next);
                start = next;
            }
        }
        Some(all)
    }
}

impl<'m> OpRef<'m> {
    /// What it passes to each successor in turn, if it is a [`Branch`].
    pub fn successor_operands(self) -> Option<impl Iterator<Item = ValueRange<'m>>> {
        Some(self.successor_operand_positions()?.map(move |positions| self.operands().slice(positions)))
    }

    /// The index of the successor that it takes, if it is a [`Branch`] and `constants` settle that.
    pub fn chosen_successor(self, constants: Constants<'m>) -> Option<usize> {
        let branch = self.interface::<Branch>().filter(|_| is_well_formed(self))?;
        if self.successors().len() == 1 { Some(0) } else { branch.choose?(self, constants) }
    }

    /// The positions of [`successor_operands`](Self::successor_operands).
    pub(crate) fn successor_operand_positions(self) -> Option<impl Iterator<Item = Range<usize>> + use<>> {
        Some(self.interface::<Branch>()?.positions(self)?.into_iter())
    }

    /// The form that this branch has if it passes `lists`, one to each successor.
    pub(crate) fn passing(self, lists: &[Vec<ValueId>]) -> Option<Folding> {
        let (branch, definition) = (self.interface::<Branch>()?, self.definition());
        let (mut operands, mut sizes, mut attributes) = (Vec::new(), Vec::new(), Vec::new());
        for (index, group) in definition.operands().iter().enumerate() {
            let start = operands.len();
            match (branch.groups.iter().position(|&name| name == group.name()), branch.case_sizes) {
                (Some(first), Some(name)) if first + 1 == branch.groups.len() => {
                    let cases = lists.get(first..)?;
                    let sizes: Option<Vec<i32>> = cases.iter().map(|list| list.len().try_into().ok()).collect();
                    attributes.push(NamedAttribute::new(name, Attribute::i32_array(&sizes?)));
                    operands.extend(cases.iter().flatten());
                }
                (Some(successor), _) => operands.extend(lists.get(successor)?),
                (None, _) => operands.extend(self.operand_group(index).ids()),
            }
            sizes.push(i32::try_from(operands.len() - start).ok()?);
        }
        if definition.has_operand_segments() {
            attributes.push(NamedAttribute::new(SEGMENT_SIZES, Attribute::i32_array(&sizes)));
        }
        Some(Folding::InPlace { operands, attributes })
    }
}
