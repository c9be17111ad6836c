//! What the names of values mean at each point of the input.

use hashbrown::{HashMap, HashSet};

use super::border::InnerNames;
use super::lexer::Lexer;
use super::name_table::NameTable;
use super::ranges::RangeLog;
use crate::base::characters::continues_word;
use crate::base::suggestions::{MOST_SUGGESTIONS, nearest};
use crate::base::{Diagnostic, Result};
use crate::data::Type;
use crate::definition::UnresolvedOperand;
use crate::ir::index::{Span, ValueIndex};
use crate::ir::storage::{Storage, ValueData};

/// A name such as `%12` is found by its number, without hashing, if that is below this.
const DIRECT_NUMBERS: usize = 1 << 21;
/// The slot of a name that has not been seen.
const UNSEEN: u32 = u32::MAX;
/// The offset of a definition that had an error, so that any use of it is right.
const EXCUSED: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
pub(super) struct Binding {
    /// Empty while the name means nothing.
    pub(super) values: Span<ValueIndex>,
    pub(super) offset: u32,
}

/// A value that was used before its definition, and the stand-in that its users hold until then.
pub(super) struct ForwardUse {
    pub(super) stand_in: ValueIndex,
    pub(super) first: UnresolvedOperand,
}

#[derive(Default)]
pub(super) struct Scopes<'a> {
    slots_by_name: NameTable<'a>,
    slots_by_number: Vec<u32>,
    /// The same for `%arg0` and its like.
    slots_by_argument: Vec<u32>,
    /// By slot.
    pub(super) bindings: Vec<Binding>,
    /// The slots that are bound, innermost region last.
    pub(super) bound: Vec<u32>,
    pub(super) forward: HashMap<UnresolvedOperand, ForwardUse>,
    /// The value that each stand-in turned out to be.
    replacements: HashMap<ValueIndex, ValueIndex>,
    pub(super) log: Option<Box<RangeLog>>,
    /// Only a worker has them.
    pub(super) inner_names: Option<InnerNames>,
}

impl<'a> Scopes<'a> {
    pub(super) fn new(logs_ranges: bool) -> Self {
        Self { log: logs_ranges.then(Box::default), ..Self::default() }
    }

    /// Reads `%name`, without a `#1`.
    #[inline(always)]
    pub(super) fn parse_name(&mut self, lexer: &mut Lexer<'a>) -> Result<UnresolvedOperand> {
        if lexer.peek() != b'%' {
            return Err(lexer.expected("an SSA value"));
        }
        let start = lexer.position;
        let known = Numbered::at(lexer.text, start).and_then(|Numbered { is_argument, number, end }| {
            let slots = if is_argument { &self.slots_by_argument } else { &self.slots_by_number };
            slots.get(number).filter(|&&slot| slot != UNSEEN).map(|&slot| (slot, end))
        });
        let slot;
        (slot, lexer.position) = match known {
            Some(known) => known,
            None => self.find_or_add(*lexer)?,
        };
        Ok(UnresolvedOperand { slot, number: 0, offset: start as u32 })
    }

    /// The slot of the name at the cursor, and where that ends.
    #[inline(never)]
    fn find_or_add(&mut self, mut lexer: Lexer<'a>) -> Result<(u32, usize)> {
        let (start, fresh) = (lexer.position, self.bindings.len() as u32);
        let slot = match Numbered::at(lexer.text, start) {
            Some(Numbered { is_argument, number, end }) => {
                let slots = if is_argument { &mut self.slots_by_argument } else { &mut self.slots_by_number };
                if slots.len() <= number {
                    slots.resize(number + 64, UNSEEN);
                }
                (slots[number], lexer.position) = (fresh, end);
                if is_argument {
                    // A misspelt name is compared with these.
                    self.slots_by_name.slot_or(&lexer.text[start + 1..end], fresh);
                }
                fresh
            }
            None => self.slots_by_name.slot_or(&lexer.prefixed_name()?[1..], fresh),
        };
        if slot == fresh {
            self.bindings.push(Binding::default());
        }
        Ok((slot, lexer.position))
    }

    /// Reads `%name` or `%name#1`.
    #[inline]
    pub(super) fn parse_use(&mut self, lexer: &mut Lexer<'a>) -> Result<UnresolvedOperand> {
        let mut operand = self.parse_name(lexer)?;
        let mut ahead = *lexer;
        if lexer.byte_at(lexer.position) != b',' && ahead.eat(b'#') && ahead.byte_at(ahead.position).is_ascii_digit() {
            let number = ahead.unsigned("a result number")?.try_into();
            operand.number = number.map_err(|_| lexer.error("invalid SSA value result number"))?;
            *lexer = ahead;
        }
        if let Some(log) = &mut self.log {
            // An excused name has an offset at which no value is looked for.
            let Binding { values, offset } = self.bindings[operand.slot as usize];
            log.note_use(operand, (values.len > 0 || offset == EXCUSED).then_some(offset), lexer.text);
        }
        Ok(operand)
    }

    #[inline]
    pub(super) fn resolve(
        &mut self,
        operand: UnresolvedOperand,
        ty: Type,
        storage: &mut Storage,
        text: &[u8],
    ) -> Result<ValueIndex> {
        let Binding { values, offset } = self.bindings[operand.slot as usize];
        if operand.number >= values.len {
            return self.resolve_forward(operand, ty, storage, text);
        }
        let value = values.at(operand.number as usize);
        match storage.values[value].ty {
            actual if actual == ty => Ok(value),
            actual => Err(other_type(operand, ty, actual, offset, text)),
        }
    }

    #[cold]
    fn resolve_forward(
        &mut self,
        operand: UnresolvedOperand,
        ty: Type,
        storage: &mut Storage,
        text: &[u8],
    ) -> Result<ValueIndex> {
        if self.bindings[operand.slot as usize].values.len > 0 {
            return Err(Diagnostic::at(operand.offset as usize, "reference to invalid result number"));
        }
        let mut stand_in = || storage.values.push(ValueData::undefined(ty));
        if self.bindings[operand.slot as usize].offset == EXCUSED {
            return Ok(stand_in());
        }
        let forward =
            self.forward.entry(operand).or_insert_with(|| ForwardUse { stand_in: stand_in(), first: operand });
        match storage.values[forward.stand_in].ty {
            earlier if earlier == ty => Ok(forward.stand_in),
            earlier => Err(other_type(operand, ty, earlier, forward.first.offset, text)),
        }
    }

    #[inline]
    pub(super) fn define(
        &mut self,
        name: UnresolvedOperand,
        values: Span<ValueIndex>,
        storage: &Storage,
        text: &[u8],
    ) -> Result<()> {
        let binding = &mut self.bindings[name.slot as usize];
        if binding.values.len > 0 {
            let error =
                Diagnostic::at(name.offset as usize, format_args!("redefinition of SSA value '{}'", spell(name, text)));
            return Err(error.with_related(Diagnostic::at(binding.offset as usize, "previously defined here")));
        }
        *binding = Binding { values, offset: name.offset };
        self.bound.push(name.slot);
        if let Some(log) = &mut self.log {
            log.note_definition(name, values.len, text);
        }
        if self.forward.is_empty() { Ok(()) } else { self.settle_forward_uses(name, values, storage, text) }
    }

    /// An op cannot give an argument of its region a name that was used before the op.
    #[inline]
    pub(super) fn check_not_awaited(&mut self, name: UnresolvedOperand, text: &[u8]) -> Result<()> {
        let Some(forward) = self.forward.remove(&name) else { return Ok(()) };
        let message = format_args!("region entry argument '{}' is already in use", spell(name, text));
        let note = Diagnostic::at(forward.first.offset as usize, "previously referenced here");
        Err(Diagnostic::at(name.offset as usize, message).with_related(note))
    }

    fn settle_forward_uses(
        &mut self,
        name: UnresolvedOperand,
        values: Span<ValueIndex>,
        storage: &Storage,
        text: &[u8],
    ) -> Result<()> {
        for (number, value) in (0..).zip(values.indices()) {
            let Some(forward) = self.forward.remove(&UnresolvedOperand { number, ..name }) else { continue };
            let (defined, used) = (storage.values[value].ty, storage.values[forward.stand_in].ty);
            if defined != used {
                let message =
                    format_args!("definition of SSA value '{}#{number}' has type '{defined}'", spell(name, text));
                let note = Diagnostic::at(
                    forward.first.offset as usize,
                    format_args!("previously used here with type '{used}'"),
                );
                return Err(Diagnostic::at(name.offset as usize, message).with_related(note));
            }
            self.replacements.insert(forward.stand_in, value);
            if let Some(log) = &mut self.log {
                log.settle_uses(UnresolvedOperand { number, ..name });
            }
        }
        Ok(())
    }

    /// Lets `name`, whose definition had an error, stand for any value until its region ends.
    pub(super) fn excuse(&mut self, name: UnresolvedOperand) {
        self.bindings[name.slot as usize] = Binding { values: Span::default(), offset: EXCUSED };
        self.bound.push(name.slot);
        self.forward.retain(|used, _| used.slot != name.slot);
        if let Some(log) = &mut self.log {
            log.forget_uses(name);
        }
    }

    /// A level to [`leave`](Self::leave) to.
    pub(super) fn level(&self) -> usize {
        self.bound.len()
    }

    pub(super) fn leave(&mut self, level: usize) {
        for slot in self.bound.drain(level..) {
            let binding = std::mem::take(&mut self.bindings[slot as usize]);
            if let Some(names) = &mut self.inner_names {
                names.note(slot, binding.offset);
            }
        }
    }

    /// Points the users of stand-ins at their values. Returns an error for each name that was never defined.
    pub(super) fn finish(&mut self, storage: &mut Storage, text: &[u8]) -> Vec<Diagnostic> {
        if !self.replacements.is_empty() {
            for operand in storage.operands.iter_mut().filter(|value| storage.values[**value].is_undefined()) {
                *operand = self.replacements.get(operand).copied().unwrap_or(*operand);
            }
            self.replacements.clear();
        }
        let mut undeclared: Vec<_> = self.forward.drain().map(|(_, forward)| forward.first).collect();
        undeclared.sort_by_key(|name| name.offset);
        let is_undeclared: HashSet<u32> = undeclared.iter().map(|name| name.slot).collect();
        let declared =
            self.slots_by_name.iter().filter(|(_, slot)| !is_undeclared.contains(slot)).map(|(name, _)| name);
        let error = |(index, name): (usize, UnresolvedOperand)| {
            let spelling = spell(name, text);
            // Numbers are all alike.
            let is_word = !spelling[1..].starts_with(|first: char| first.is_ascii_digit());
            let meant = (is_word && index < MOST_SUGGESTIONS)
                .then(|| nearest(&spelling.as_bytes()[1..], declared.clone()))
                .flatten();
            Diagnostic::at(name.offset as usize, format_args!("use of undeclared SSA value name '{spelling}'"))
                .suggesting(meant.map(|name| format!("%{}", name.escape_ascii())))
        };
        undeclared.into_iter().enumerate().map(error).collect()
    }
}

/// `%12` or `%arg12`, as MLIR names most values. A table finds these without hashing.
struct Numbered {
    is_argument: bool,
    number: usize,
    end: usize,
}

impl Numbered {
    /// The name whose `%` is at `start`, if it is one of these.
    #[inline(always)]
    fn at(text: &[u8], start: usize) -> Option<Self> {
        let is_argument = text[start..].starts_with(b"%arg");
        let first = start + if is_argument { 4 } else { 1 };
        let (mut number, mut end) = (0, first);
        while let Some(digit @ b'0'..=b'9') = text.get(end) {
            (number, end) = (number * 10 + usize::from(digit - b'0'), end + 1);
            if number >= DIRECT_NUMBERS {
                return None;
            }
        }
        // `%01` is not `%1`, and only a name that starts with a letter can go on after its digits.
        let is_plain = end == first + 1 || (end > first && text[first] != b'0');
        let goes_on = is_argument && text.get(end).is_some_and(|&next| continues_word(next) || next == b'-');
        (is_plain && !goes_on).then_some(Self { is_argument, number, end })
    }
}

fn spell(name: UnresolvedOperand, text: &[u8]) -> String {
    let name = Lexer { text, position: name.offset as usize }.prefixed_name().unwrap_or_default();
    String::from_utf8_lossy(&name[..name.len().min(100)]).into_owned()
}

#[cold]
fn other_type(operand: UnresolvedOperand, wanted: Type, earlier: Type, earlier_offset: u32, text: &[u8]) -> Diagnostic {
    let name = spell(operand, text);
    let message =
        format_args!("use of value '{name}' expects different type than prior uses: '{wanted}' vs '{earlier}'");
    Diagnostic::at(operand.offset as usize, message)
        .with_related(Diagnostic::at(earlier_offset as usize, "prior use here"))
}
