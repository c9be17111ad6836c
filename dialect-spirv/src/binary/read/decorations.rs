//! Decorations, which become attributes of ops, parts of types, or else a list on the module.

use hashbrown::{HashMap, HashSet};
use mlirs_core::base::Name;
use mlirs_core::data::NamedAttribute;
use mlirs_core::definition::Enumeration;
use mlirs_core::load::Importer;
use mlirs_core::{Attribute, Result, Type};

use super::Reader;
use super::constants::Constants;
use super::input::{Instruction, Place};
use crate::binary::format::{mark, name_of_decoration, number};
use crate::{
    BuiltIn, CacheControlLoad, CacheControlStore, DECORATION, Decoration, FpFastMathMode, FpRoundingMode,
    LinkageAttributes, StructBody, StructDecoration, StructMember,
};

/// More than SPIR-V has. An op finds its attributes by searching them, so their number must be bounded.
const MOST_KINDS: usize = 256;

/// About how much memory or text one takes.
const DECORATION_BYTES: u64 = 32;

/// Those that nothing has taken yet.
#[derive(Default)]
pub(super) struct Decorations<'a> {
    of_ids: HashMap<u32, Vec<Noted<'a>>>,
    of_members: HashMap<(u32, u32), Vec<Noted<'a>>>,
    groups: HashMap<u32, Vec<Noted<'a>>>,
}

#[derive(Clone)]
struct Noted<'a> {
    number: u32,
    operands: Instruction<'a>,
}

/// A decoration whose operands have been read.
struct Decoded {
    number: u32,
    value: Attribute,
    place: Place,
}

impl<'a> Decorations<'a> {
    pub(super) fn note(&mut self, mut operands: Instruction<'a>) -> Result<()> {
        let (id, number) = (operands.word()?, operands.word()?);
        self.of_ids.entry(id).or_default().push(Noted { number, operands });
        Ok(())
    }

    pub(super) fn note_member(&mut self, mut operands: Instruction<'a>) -> Result<()> {
        let (member, number) = ((operands.word()?, operands.word()?), operands.word()?);
        self.of_members.entry(member).or_default().push(Noted { number, operands });
        Ok(())
    }

    /// The decorations of a group precede it.
    pub(super) fn start_group(&mut self, id: u32) {
        self.groups.insert(id, self.of_ids.remove(&id).unwrap_or_default());
    }

    /// Gives each target the decorations of a group as its own.
    pub(super) fn apply_group(&mut self, mut instruction: Instruction<'a>, importer: &mut Importer<'_>) -> Result<()> {
        let group =
            self.groups.get(&instruction.word()?).ok_or_else(|| instruction.error("names no group above it"))?;
        let bytes = group.iter().map(|each| DECORATION_BYTES + 4 * { each.operands }.rest().len() as u64).sum();
        while !instruction.is_empty() {
            importer.count_copy(bytes)?;
            let own = match instruction.place.number {
                number::GROUP_DECORATE => self.of_ids.entry(instruction.word()?).or_default(),
                _ => self.of_members.entry((instruction.word()?, instruction.word()?)).or_default(),
            };
            own.extend_from_slice(group);
        }
        Ok(())
    }

    /// Takes the one word of one kind of decoration, and leaves the other kinds.
    pub(super) fn take_word(&mut self, id: u32, kind: Decoration) -> Result<Option<u32>> {
        self.of_ids.get_mut(&id).map_or(Ok(None), |all| take_word(all, kind))
    }
}

impl<'a> Reader<'a, '_, '_> {
    #[inline]
    pub(super) fn take_attributes(&mut self, id: u32) -> Result<Vec<NamedAttribute>> {
        let Some(noted) = self.decorations.of_ids.remove(&id) else { return Ok(Vec::new()) };
        Ok(self.decode(noted, true)?.into_iter().map(Decoded::into_attribute).collect())
    }

    /// The dictionary of a function's argument.
    pub(super) fn take_argument_attributes(&mut self, id: u32) -> Result<Vec<NamedAttribute>> {
        use Decoration::{Aliased, AliasedPointer, Restrict, RestrictPointer};
        let noted = self.decorations.of_ids.remove(&id).unwrap_or_default();
        let all = self.decode(noted, true)?;
        let flags =
            all.iter().filter(|each| each.value.is_unit()).filter_map(|each| Decoration::from_value(each.number));
        // The verifier looks for these.
        let first = flags.min_by_key(|kind| !matches!(kind, Aliased | AliasedPointer | Restrict | RestrictPointer));
        let others = all.into_iter().filter(|each| Some(each.number) != first.map(Decoration::value)).map(|each| {
            let name = format!("{}{}", mark::ARGUMENT_PREFIX, name_of_decoration(each.number));
            NamedAttribute::new(Name::new(name), each.value)
        });
        Ok(others.chain(first.map(|kind| NamedAttribute::new(DECORATION, kind.into()))).collect())
    }

    pub(super) fn take_struct_body(&mut self, id: u32, types: &[Type]) -> Result<StructBody> {
        let has_offset = |index| {
            let noted = self.decorations.of_members.get(&(id, index));
            noted.is_some_and(|all| all.iter().any(|each| each.number == Decoration::Offset.value()))
        };
        // Where only some members have one, as for transform feedback, it is a decoration like any other.
        let has_offsets = (0..types.len() as u32).all(has_offset);
        let mut members = Vec::new();
        for (index, &ty) in (0..).zip(types) {
            let mut noted = self.decorations.of_members.remove(&(id, index)).unwrap_or_default();
            let offset = if has_offsets { take_word(&mut noted, Decoration::Offset)? } else { None };
            let member = offset.into_iter().fold(StructMember::new(ty), StructMember::with_offset);
            let mut decorations = self.struct_decorations(noted)?;
            // A struct with a name keeps this order, which MLIR takes from a hash table.
            decorations.sort_by_key(|decoration| decoration.kind().value() * 37 % 64);
            members.push(member.with_decorations(decorations));
        }
        let noted = self.decorations.of_ids.remove(&id).unwrap_or_default();
        let mut decorations = self.struct_decorations(noted)?;
        // As in MLIR. Writing the struct adds it again.
        decorations.retain(|decoration| !members.is_empty() || decoration.kind() != Decoration::Block);
        Ok(StructBody::new(members).with_decorations(decorations))
    }

    /// The module's list of those that no op or type has taken, and of the names of types and constants.
    pub(super) fn finish_decorations(&mut self) -> Result<Vec<Attribute>> {
        let strays = self.decorations.of_members.values().flatten().map(|each| each.operands.place);
        if let Some(place) = strays.min_by_key(|place| place.position) {
            return Err(place.blame(self.importer, "names no member of a struct"));
        }
        let mut left: Vec<_> = self.decorations.of_ids.drain().filter(|(_, noted)| !noted.is_empty()).collect();
        left.sort_unstable_by_key(|&(id, _)| id);
        let (mut entries, mut known) = (Vec::new(), HashMap::new());
        for (id, noted) in left {
            let all = self.decode(noted, true)?;
            let place = all[0].place;
            self.importer.seek(place.offset());
            let target = match self.target_of(id) {
                Some(target) => target,
                // MLIR 22 writes this for a recursive struct in a buffer.
                None if id == 0 => {
                    self.importer.warn(place.error("decorates %0, which is no id, so it is left out"));
                    continue;
                }
                None if !self.ids.contains(&id) => {
                    return Err(place.error(format_args!("names %{id}, which the file does not define")));
                }
                None if all.iter().all(|each| is_hint(each.number)) => continue,
                None if self.constants.index(id).is_some() => self.reference_to_constant(id, place)?,
                None => {
                    return Err(
                        place.error(format_args!("decorates %{id}, which has no attributes in the spirv dialect"))
                    );
                }
            };
            let attributes = all.into_iter().map(Decoded::into_attribute);
            let entry =
                Attribute::dictionary(attributes.chain([NamedAttribute::new(mark::TARGET, target.clone())]).collect());
            match known.insert(target, entry.clone()) {
                None => entries.push(entry),
                Some(earlier) if earlier == entry => {}
                Some(_) => {
                    return Err(place.error("tells apart two ids that are one in the spirv dialect"));
                }
            }
        }
        let mut named = HashSet::new();
        for id in self.names.left() {
            let Some(target) = self.target_of(id).filter(|target| named.insert(target.clone())) else { continue };
            let entry = self.names.take(id, b"").map(|name| vec![name, NamedAttribute::new(mark::TARGET, target)]);
            entries.extend(entry.map(Attribute::dictionary));
        }
        Ok(entries)
    }

    /// How an attribute refers to a type or a constant.
    fn target_of(&self, id: u32) -> Option<Attribute> {
        self.types.get(id).map(Attribute::from_type).or_else(|| self.constants.target(id))
    }

    fn struct_decorations(&mut self, noted: Vec<Noted<'a>>) -> Result<Vec<StructDecoration>> {
        let all = self.decode(noted, false)?;
        let convert = |each: Decoded| match Decoration::from_value(each.number) {
            Some(kind) => Ok(StructDecoration::new(kind, Some(each.value))),
            None => Err(each.place.blame(self.importer, "has a decoration that a !spirv.struct cannot hold")),
        };
        all.into_iter().map(convert).collect()
    }

    /// One for each kind, in the order of their numbers.
    fn decode(&mut self, mut noted: Vec<Noted<'a>>, is_for_op: bool) -> Result<Vec<Decoded>> {
        use Decoration::{CacheControlLoadINTEL, CacheControlStoreINTEL};
        noted.sort_by_key(|each| each.number);
        let mut all = Vec::new();
        for group in noted.chunk_by(|first, second| first.number == second.number) {
            let (number, place) = (group[0].number, group[0].operands.place);
            if all.len() == MOST_KINDS {
                return Err(place.blame(
                    self.importer,
                    format_args!("is past the limit of {MOST_KINDS} kinds of decoration on one id"),
                ));
            }
            let mut values = Vec::new();
            for each in group {
                values.push(
                    each.value(is_for_op, &self.constants)
                        .inspect_err(|_| self.importer.seek(each.operands.place.offset()))?,
                );
            }
            let value = match Decoration::from_value(number) {
                Some(CacheControlLoadINTEL | CacheControlStoreINTEL) => Attribute::array(values),
                _ if values.iter().all(|value| *value == values[0]) => values.swap_remove(0),
                _ => return Err(place.blame(self.importer, "is repeated with another value")),
            };
            all.push(Decoded { number, value, place });
        }
        Ok(all)
    }
}

impl Noted<'_> {
    /// In a struct, MLIR leaves every value a number.
    fn value(&self, is_for_op: bool, constants: &Constants) -> Result<Attribute> {
        let mut operands = self.operands;
        let value = match Decoration::from_value(self.number) {
            _ if matches!(operands.place.number, number::DECORATE_STRING | number::MEMBER_DECORATE_STRING) => {
                Attribute::string(operands.string()?)
            }
            _ if operands.place.number == number::DECORATE_ID => {
                let argument = constants.target(operands.word()?);
                argument.ok_or_else(|| operands.error("needs a constant or a variable that precedes its target"))?
            }
            Some(Decoration::BuiltIn) if is_for_op => {
                let word = operands.word()?;
                let later = spirv::BuiltIn::from_u32(word).map(|case| format!("{case:?}"));
                Attribute::string(
                    operands.case_of::<BuiltIn>(word).map(|own| own.to_string()).or_else(|error| later.ok_or(error))?,
                )
            }
            Some(Decoration::FPFastMathMode) if is_for_op && { operands }.case::<FpFastMathMode>().is_ok() => {
                operands.case::<FpFastMathMode>()?.into()
            }
            Some(Decoration::FPRoundingMode) if is_for_op => operands.case::<FpRoundingMode>()?.into(),
            Some(Decoration::LinkageAttributes) => LinkageAttributes::new(operands.string()?, operands.case()?).into(),
            Some(Decoration::CacheControlLoadINTEL) => CacheControlLoad::new(operands.word()?, operands.case()?).into(),
            Some(Decoration::CacheControlStoreINTEL) => {
                CacheControlStore::new(operands.word()?, operands.case()?).into()
            }
            _ => match operands.rest() {
                [] => Attribute::unit(),
                [word] => Attribute::i32(word.cast_signed()),
                words => super::steps::numbers(words),
            },
        };
        operands.finish().map(|()| value)
    }
}

impl Decoded {
    fn into_attribute(self) -> NamedAttribute {
        NamedAttribute::new(name_of_decoration(self.number), self.value)
    }
}

fn take_word(all: &mut Vec<Noted<'_>>, kind: Decoration) -> Result<Option<u32>> {
    let mut found = None;
    for Noted { mut operands, .. } in all.extract_if(.., |each| each.number == kind.value()) {
        let word = operands.word()?;
        operands.finish()?;
        if found.replace(word).is_some_and(|earlier| earlier != word) {
            return Err(operands.error("gives an earlier decoration another value"));
        }
    }
    Ok(found)
}

/// These say nothing of a constant or of an undefined value.
fn is_hint(number: u32) -> bool {
    use Decoration::{NoContraction, NonUniform, RelaxedPrecision, Uniform};
    matches!(Decoration::from_value(number), Some(NoContraction | NonUniform | RelaxedPrecision | Uniform))
}
