//! The one printer of every form that follows the tags of its rule.

use super::operations::Printer;
use super::plan::Plan;
use crate::data::{AsmPrinter, Attribute};
use crate::definition::syntax::form::{Piece, Step};
use crate::definition::syntax::grammar::Leaf;
use crate::definition::syntax::spelling::Spelling;
use crate::definition::{AttributeDeclaration, OpAsmPrinter, RegionStyle, Types};
use crate::interfaces::function;
use crate::ir::{Operation, Region};

impl Printer<'_> {
    /// Prints the steps that `plan` has chosen.
    #[inline]
    pub(super) fn follow(&mut self, plan: &Plan<'_, '_>) {
        // How many arguments of the next region have been named, if any can be.
        let mut named = None;
        for step in &plan.steps {
            match **step {
                Step::Text(ref text) => self.write_str(text),
                Step::Piece(piece) => self.piece(piece, plan, &mut named),
                Step::Choice { .. } => {}
            }
        }
    }

    #[inline(always)]
    fn piece(&mut self, piece: Piece, plan: &Plan<'_, '_>, named: &mut Option<usize>) {
        let op = plan.op;
        match piece {
            Piece::Operands(values, _) => self.print_operands(plan.values(values)),
            Piece::Type(values) => self.print_types_of(plan.values(values).slice(..1)),
            Piece::Types(values, Leaf::ArrowTypes) => {
                self.print_arrow_types(&plan.values(values).types().collect::<Types>())
            }
            Piece::Types(values, _) => self.print_types_of(plan.values(values)),
            Piece::Result(..) => {}
            Piece::FunctionType => self.print_functional_type(op.operands(), op.results()),
            Piece::Attribute(position, spelling) => {
                plan.attribute(position)
                    .into_iter()
                    .for_each(|value| self.spell(value, plan.declared(position), spelling));
            }
            Piece::WithOperands { attribute, group, leaf } => {
                let (value, operands) = (plan.attribute(attribute), plan.group(group.into()));
                self.write_str(if leaf == Leaf::IndexTuple { "(" } else { "[" });
                match value.and_then(Attribute::as_affine_map) {
                    Some(map) => self.print_affine_map(map, operands),
                    None => {
                        self.print_index_list(value.and_then(Attribute::as_i64_array).unwrap_or_default(), operands)
                    }
                }
                self.write_str(if leaf == Leaf::IndexTuple { ")" } else { "]" });
            }
            Piece::Dictionary(Leaf::EnumDictionary) => self.dictionary_with_keywords(plan),
            Piece::Dictionary(leaf) => {
                let open = if leaf == Leaf::KeywordDictionary { " attributes {" } else { " {" };
                self.writer.entries(open, plan.dictionary(), "}");
            }
            Piece::Successor(position) => self.print_successor(op.successor(position.into())),
            Piece::Region { position, implies_terminator } => {
                let style = if named.take().is_some() { RegionStyle::BODY } else { RegionStyle::WHOLE };
                self.region(op.region_at(position.into()), style.terminator(!implies_terminator));
            }
            Piece::Arguments { group, region, leaf } => {
                let (values, first) = (plan.group(group.into()), named.unwrap_or(0));
                *named = Some(first + values.len()).filter(|&count| count > 0);
                let arguments = op.region_at(region.into()).arguments().slice(first..first + values.len());
                match leaf {
                    Leaf::Assignments => self.print_assignments(arguments, values),
                    _ => self.print_operands(arguments),
                }
            }
            Piece::Signature => {
                *named = Some(0);
                // The plan has found its type.
                let _ = function::print_signature(self, op);
            }
        }
    }

    fn spell(&mut self, value: &Attribute, declared: &AttributeDeclaration, spelling: Spelling) {
        let (open, close) = match spelling {
            Spelling::Bare(Leaf::Angles) | Spelling::Case(Leaf::Angles) => ("<", ">"),
            Spelling::Case(Leaf::String) => ("\"", "\""),
            Spelling::Case(Leaf::BracedKeyword) => ("{ ", "}"),
            _ => ("", ""),
        };
        self.write_str(open);
        match (spelling, value.as_bytes()) {
            (Spelling::Constant(_), _) => {}
            (Spelling::Bare(_), _) => self.print_attribute_without_type(value),
            (Spelling::Case(_), _) => match (declared.keyword_for(value), declared.case_in(value)) {
                (None, Some((cases, bits))) => write!(self, "{}", std::fmt::from_fn(|f| cases.write(bits, f))),
                (name, _) => self.write_str(name.unwrap_or_default()),
            },
            (Spelling::Text(Leaf::Keyword), Some(text)) => self.print_keyword_or_string(text),
            (Spelling::Text(Leaf::Symbol), Some(text)) => self.print_symbol_name(text),
            (Spelling::References, _) => {
                self.writer.list(value.as_array().unwrap_or_default(), |writer, each| writer.attribute(each));
            }
            (Spelling::Integers, _) => {
                self.writer.list(declared.numbers_in(value).unwrap_or_default(), AsmPrinter::print_integer);
            }
            (Spelling::AffineMap, _) => value.as_affine_map().into_iter().for_each(|map| write!(self, "{map}")),
            _ => self.print_attribute(value),
        }
        self.write_str(close);
    }

    /// ` {mode = NEAREST}`, or nothing.
    fn dictionary_with_keywords(&mut self, plan: &Plan<'_, '_>) {
        let mut separator = " {";
        for attribute in plan.dictionary() {
            self.write_str(std::mem::replace(&mut separator, ", "));
            let declared =
                plan.definition.attribute_position(attribute.name()).map(|position| plan.declared(position as u8));
            match declared.and_then(|declared| Some((declared.name(), declared.keyword_for(attribute.value())?))) {
                Some((name, keyword)) => [name, " = ", keyword].into_iter().for_each(|text| self.write_str(text)),
                None => self.writer.named_attribute(attribute),
            }
            // MLIR reads no entry without a value in such a dictionary.
            self.write_str(if attribute.value().is_unit() { " = unit" } else { "" });
        }
        self.write_str(if separator == ", " { "}" } else { "" });
    }
}
