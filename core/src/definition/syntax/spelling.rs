//! The ways in which a form can write an attribute. What the text leaves out is whatever the attribute's constraint
//! accepts, so a dialect declares it only once.

use smallvec::SmallVec;

use super::grammar::Leaf;
use crate::data::{Attribute, Type};
use crate::definition::AttributeDeclaration;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spelling {
    /// With its type.
    Whole,
    /// Without its type. The leaf is `bare_attribute`, `integer`, `number` or `angles`.
    Bare(Leaf),
    /// A case of an enumeration. The leaf is `keyword`, `braced_keyword`, `string` or `angles`.
    Case(Leaf),
    /// A string. The leaf is `keyword`, `string` or `symbol`.
    Text(Leaf),
    Reference,
    References,
    Integers,
    Type,
    AffineMap,
    /// Not at all: it is the form's constant at this position.
    Constant(u8),
}

/// The types that a number without one can get, in order.
pub(crate) const NUMBER_TYPES: [fn() -> Type; 7] =
    [Type::i64, Type::i32, Type::index, || Type::integer(16), || Type::integer(8), Type::f64, Type::f32];

impl AttributeDeclaration {
    /// What `flag` makes it.
    pub(super) fn when_set(&self) -> Option<Attribute> {
        [Attribute::unit(), Attribute::bool(true)].into_iter().find(|value| self.accepts(value))
    }

    /// What `unset` makes it.
    pub(super) fn when_unset(&self) -> Option<Attribute> {
        let case_0 = self.enumeration.and_then(|enumeration| enumeration.case(0));
        let candidates = [Attribute::bool(false), self.list_of(&[])].into_iter().chain(case_0);
        { candidates }.find(|value| self.accepts(value))
    }

    /// The kind of list that it accepts, with these numbers. If it accepts none, the verifier will say so.
    pub(crate) fn list_of(&self, numbers: &[i64]) -> Attribute {
        let dense_i32 = || {
            let narrow: Option<SmallVec<[i32; 8]>> = numbers.iter().map(|&number| number.try_into().ok()).collect();
            Some(Attribute::i32_array(&narrow?))
        };
        let array = |ty| Attribute::array(numbers.iter().map(|&number| Attribute::integer(ty, number)).collect());
        // As everywhere, a signless integer may be written signed or unsigned.
        let fits_32_bits = |number: &i64| (i64::from(i32::MIN)..=i64::from(u32::MAX)).contains(number);
        let array_of_i32 = || numbers.iter().all(fits_32_bits).then(|| array(Type::i32()));
        let dense = Attribute::i64_array(numbers);
        if self.accepts(&dense) {
            return dense;
        }
        let others: [&dyn Fn() -> Option<Attribute>; 3] = [&dense_i32, &|| Some(array(Type::i64())), &array_of_i32];
        others.iter().find_map(|make| make().filter(|list| self.accepts(list))).unwrap_or(dense)
    }

    /// The numbers from which [`list_of`](Self::list_of) makes `list`.
    pub(crate) fn numbers_in(&self, list: &Attribute) -> Option<SmallVec<[i64; 8]>> {
        if let Some(numbers) = list.as_i64_array() {
            return Some(numbers.into());
        }
        let numbers: SmallVec<[i64; 8]> = match list.as_i32_array() {
            Some(narrow) => narrow.iter().map(|&number| number.into()).collect(),
            None => list.as_array()?.iter().map(Attribute::as_i64).collect::<Option<_>>()?,
        };
        (self.list_of(&numbers) == *list).then_some(numbers)
    }

    /// Whether `value` reads back the same without its type.
    pub(crate) fn can_be_bare(&self, value: &Attribute) -> bool {
        let Some(own) = value.ty().filter(|ty| !ty.is_none() && value.as_bool().is_none()) else { return true };
        let with_type = |ty: Type| match (value.as_integer(), value.as_float()) {
            (Some(number), _) if !ty.is_float() => Some(Attribute::integer(ty, number.clone())),
            (_, Some(number)) if ty.is_float() => Some(Attribute::float(ty, number.to_f64())),
            _ => None,
        };
        let is_chosen = |&ty: &Type| ty == own || with_type(ty).is_some_and(|other| self.accepts(&other));
        NUMBER_TYPES.iter().map(|ty| ty()).find(is_chosen) == Some(own)
    }
}
