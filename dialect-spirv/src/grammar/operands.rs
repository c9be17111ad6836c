//! Telling what each word of an instruction is.

use std::fmt;
use std::rc::Rc;

use hashbrown::HashMap;
use rspirv::grammar::{LogicalOperand, OperandQuantifier};
use spirv::Op;

use super::{Feature, OperandKind, is_enumeration, is_id, is_mask};

/// Remembers what it has looked up, since `rspirv` searches or allocates each time.
#[derive(Default)]
pub(crate) struct Grammar {
    operands: HashMap<Feature, Option<Rc<[LogicalOperand]>>>,
    /// For each id of the last instruction, how many words follow it.
    after_ids: Vec<usize>,
}

/// A word that is more than a number or text.
#[derive(Clone, Copy)]
pub(crate) enum Operand {
    Id(OperandKind, u32),
    Feature(Feature),
}

/// How the words of an instruction differ from its grammar.
pub(crate) enum Mismatch {
    Unknown(Feature),
    TooFew(Feature),
    TooMany(Feature),
}

impl Grammar {
    /// Whether an instruction starts with the type of its result, and whether the id of a result comes next.
    pub(crate) fn head_of(&mut self, opcode: Op) -> (bool, bool) {
        let operands = self.operands_of(Feature::Instruction(opcode)).unwrap_or_default();
        let has = |kind| operands.iter().take(2).any(|operand| operand.kind == kind);
        (has(OperandKind::IdResultType), has(OperandKind::IdResult))
    }

    /// Appends to `found` the instruction itself and its operands, of which `words` are those after the result.
    pub(crate) fn decode(
        &mut self,
        feature: Feature,
        mut words: &[u32],
        found: &mut Vec<Operand>,
    ) -> Result<(), Mismatch> {
        self.after_ids.clear();
        self.read_feature(feature, &mut words, found)?;
        if words.is_empty() {
            return Ok(());
        }
        let features = found.iter().filter_map(|each| if let Operand::Feature(it) = each { Some(*it) } else { None });
        Err(Mismatch::TooMany(features.take(2).last().unwrap_or(feature)))
    }

    /// Which of the `words` after the result of an instruction are ids.
    pub(crate) fn positions_of_ids(&mut self, feature: Feature, words: &[u32]) -> Result<Vec<usize>, Mismatch> {
        self.decode(feature, words, &mut Vec::new())?;
        Ok(self.after_ids.iter().map(|after| words.len() - after - 1).collect())
    }

    fn operands_of(&mut self, feature: Feature) -> Option<Rc<[LogicalOperand]>> {
        self.operands.entry(feature).or_insert_with(|| feature.operands().map(Rc::from)).clone()
    }

    fn read_feature(&mut self, feature: Feature, words: &mut &[u32], found: &mut Vec<Operand>) -> Result<(), Mismatch> {
        let operands = self.operands_of(feature).ok_or(Mismatch::Unknown(feature))?;
        found.push(Operand::Feature(feature));
        for operand in operands.iter() {
            match operand.quantifier {
                _ if matches!(operand.kind, OperandKind::IdResultType | OperandKind::IdResult) => {}
                OperandQuantifier::One if words.is_empty() => return Err(Mismatch::TooFew(feature)),
                OperandQuantifier::One | OperandQuantifier::ZeroOrOne => self.read(operand.kind, words, found)?,
                OperandQuantifier::ZeroOrMore => {
                    while !words.is_empty() {
                        self.read(operand.kind, words, found)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn read(&mut self, kind: OperandKind, words: &mut &[u32], found: &mut Vec<Operand>) -> Result<(), Mismatch> {
        let Some(&word) = words.split_off_first() else { return Ok(()) };
        match kind {
            _ if is_id(kind) || kind == OperandKind::PairIdRefIdRef => {
                self.after_ids.push(words.len());
                found.push(Operand::Id(kind, word));
            }
            _ if is_mask(kind) => {
                Feature::bits(kind, word).try_for_each(|bit| self.read_feature(bit, words, found))?;
            }
            _ if is_enumeration(kind) => self.read_feature(Feature::Case(kind, word), words, found)?,
            OperandKind::LiteralContextDependentNumber => *words = &[],
            OperandKind::LiteralString => {
                let mut last = word;
                while last >> 24 != 0 {
                    last = words.split_off_first().copied().unwrap_or(0);
                }
            }
            OperandKind::LiteralSpecConstantOpInteger => {
                let opcode = Op::from_u32(word).ok_or(Mismatch::Unknown(Feature::Case(kind, word)))?;
                self.read_feature(Feature::Instruction(opcode), words, found)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(feature) => write!(f, "has {feature}, which SPIR-V lacks"),
            Self::TooFew(feature) => write!(f, "lacks an argument of {feature}"),
            Self::TooMany(feature) => write!(f, "has too many arguments for {feature}"),
        }
    }
}

impl Feature {
    /// The bits that are set in a mask, lowest first, which is the order of their arguments.
    pub(crate) fn bits(kind: OperandKind, mask: u32) -> impl Iterator<Item = Self> {
        let rests = std::iter::successors(Some(mask), |rest| Some(rest & rest.checked_sub(1)?));
        rests.take_while(|&rest| rest != 0).map(move |rest| Self::Case(kind, 1 << rest.trailing_zeros()))
    }
}
