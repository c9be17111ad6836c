//! Decoding the builtin attributes and locations.

use super::DialectBytecodeReader;
use crate::base::{Diagnostic, FileName, Name, Result};
use crate::bytecode::format::attribute_code as code;
use crate::data::{Attribute, DenseElements, NamedAttribute, Type};
use crate::numeric::{Float, Integer};

impl<'a> DialectBytecodeReader<'_, 'a> {
    pub(super) fn builtin_attribute(&mut self) -> Result<Attribute> {
        Ok(match self.read_varint()? {
            code::UNIT => Attribute::unit(),
            code::TYPE => Attribute::from_type(self.read_type()?),
            code::ARRAY => Attribute::array(self.read_list(Self::read_attribute)?),
            code::DICTIONARY => self.dictionary()?,
            code::STRING => Attribute::string(self.string()?),
            code::TYPED_STRING => Attribute::typed_string(self.string()?, self.read_type()?),
            code::FLAT_SYMBOL_REF => Attribute::symbol_ref(self.string_attribute()?),
            code::SYMBOL_REF => {
                let root = self.string_attribute()?;
                let nested = self.read_list(|reader| reader.text_of("a flat symbol", Attribute::as_flat_symbol_ref))?;
                Attribute::nested_symbol_ref(root, nested)
            }
            code::INTEGER => {
                let ty = self.read_type()?;
                let width = ty.constant_width().filter(|_| !ty.is_float()).ok_or_else(|| unfit(ty, "an integer"))?;
                let value = self.bits(width, !ty.is_unsigned_integer())?;
                self.tables.options.limits.check_integer(&value)?;
                Attribute::integer(ty, value)
            }
            code::FLOAT => {
                let ty = self.read_type()?;
                let kind = ty.float_kind().ok_or_else(|| unfit(ty, "a float"))?;
                Attribute::from_float(Float::from_bits(kind, self.bits(kind.width(), false)?.to_u128().unwrap_or(0)))
            }
            code::DISTINCT => {
                let (start, referenced) = (self.input.position, self.read_attribute()?);
                self.tables.file_state.distinct_at(start, &referenced)
            }
            code::DENSE_ARRAY => self.dense_array()?,
            code::DENSE_ELEMENTS => self.dense_elements()?,
            code::DENSE_STRINGS => self.dense_strings()?,
            code::SPARSE_ELEMENTS => self.sparse_elements()?,
            code::DENSE_RESOURCE => {
                let (ty, index) = (self.read_type()?, self.input.index(self.tables.resources.len(), "resource")?);
                let resource = ty.is_shaped().then(|| self.tables.resources[index].clone());
                Attribute::dense_resource(ty, resource.ok_or_else(|| unfit(ty, "a resource"))?)
            }
            code::UNKNOWN_LOCATION => Attribute::unknown_location(),
            code::FILE_POINT => Attribute::file_location(self.file_name()?, self.coordinate()?, self.coordinate()?),
            code::FILE_RANGE => self.file_range()?,
            code::NAME => Attribute::name_location(self.string_attribute()?, Some(self.location()?)),
            code::CALL_SITE => Attribute::call_site_location(self.location()?, self.location()?),
            code::FUSED => self.fused(false)?,
            code::FUSED_WITH_METADATA => self.fused(true)?,
            code::AFFINE_MAP if self.has_later_codes() => self.affine_map()?,
            code::INTEGER_SET if self.has_later_codes() => self.integer_set()?,
            code::STRIDED if self.has_later_codes() => {
                let offset = self.read_signed_varint()?;
                Attribute::strided(&self.read_list(Self::read_signed_varint)?, offset)
            }
            other => return Err(self.unknown_code(other)),
        })
    }

    fn string(&mut self) -> Result<&'a [u8]> {
        self.tables.string(&mut self.input)
    }

    fn string_attribute(&mut self) -> Result<Vec<u8>> {
        self.text_of("a string", Attribute::as_bytes)
    }

    fn file_name(&mut self) -> Result<FileName> {
        self.tables.file_name(&mut self.input)
    }

    fn name(&mut self) -> Result<Name> {
        let attribute = self.read_attribute()?;
        attribute.as_bytes().map(Name::new).ok_or_else(|| expected("a string", &attribute))
    }

    fn text_of(&mut self, what: &str, text: fn(&Attribute) -> Option<&[u8]>) -> Result<Vec<u8>> {
        let attribute = self.read_attribute()?;
        let text = text(&attribute).ok_or_else(|| expected(what, &attribute))?;
        self.tables.spend(text.len(), &self.input).map(|()| text.into())
    }

    fn dictionary(&mut self) -> Result<Attribute> {
        let entries = self.read_list(|reader| Ok(NamedAttribute::new(reader.name()?, reader.read_attribute()?)))?;
        let count = entries.len();
        let dictionary = Attribute::dictionary(entries);
        match dictionary.as_dictionary().unwrap_or_default() {
            [first, ..] if first.name() == "" => Err(Diagnostic::error("an attribute name cannot be empty")),
            kept if kept.len() < count => Err(Diagnostic::error("this dictionary has a duplicate key")),
            _ => Ok(dictionary),
        }
    }

    /// Reads a number of `width` bits: as a byte, as one word, or as a list of words.
    fn bits(&mut self, width: u32, signed: bool) -> Result<Integer> {
        let words = match width {
            ..=8 => return Ok(Integer::from_le_bytes(&[self.input.byte()?], width, signed)),
            9..=64 => return Ok(Integer::from_le_bytes(&self.read_signed_varint()?.to_le_bytes(), width, signed)),
            _ => self.read_list(|reader| reader.read_signed_varint().map(i64::to_le_bytes))?,
        };
        Ok(Integer::from_le_bytes(words.as_flattened(), width, signed))
    }

    fn data(&mut self) -> Result<&'a [u8]> {
        let data = self.input.sized_part()?.rest();
        self.tables.options.limits.check_data(data.len()).map(|()| data)
    }

    fn dense_array(&mut self) -> Result<Attribute> {
        let (element, length) = (self.read_type()?, usize::try_from(self.read_varint()?).unwrap_or(usize::MAX));
        self.tables.spend(length, &self.input)?;
        let array = Attribute::dense_array_from_bytes(element, length, self.data()?);
        self.checked_numbers(array, element)
    }

    fn dense_elements(&mut self) -> Result<Attribute> {
        let ty = self.read_type()?;
        let dense = match DenseElements::stand_in_for(ty) {
            Some(_) if self.has_later_codes() => Attribute::dense_from_storage(ty, self.data()?.into()),
            _ => Attribute::dense_from_packed(ty, self.data()?.into()),
        };
        self.checked_numbers(dense, ty)
    }

    fn checked_numbers(&self, numbers: Option<Attribute>, ty: Type) -> Result<Attribute> {
        let numbers = numbers.ok_or_else(|| unfit(ty, "this data"))?;
        self.tables.options.limits.check_integers_in(&numbers).map(|()| numbers)
    }

    fn dense_strings(&mut self) -> Result<Attribute> {
        let (ty, is_splat) = (self.read_type()?, self.read_varint()? != 0);
        let count = ty.num_elements().filter(|_| DenseElements::scalar_of(ty).is_none());
        let count = count.ok_or_else(|| unfit(ty, "strings"))?;
        let strings = (0..if is_splat { 1 } else { count }).map(|_| self.string()).collect::<Result<Vec<_>>>()?;
        Attribute::dense_strings(ty, strings).ok_or_else(|| unfit(ty, "strings"))
    }

    fn sparse_elements(&mut self) -> Result<Attribute> {
        let (ty, indices, values) = (self.read_type()?, self.read_attribute()?, self.read_attribute()?);
        if values.ty().map(Type::element_type) != Some(ty.element_type()) {
            return Err(unfit(ty, "these sparse values"));
        }
        self.tables.spend(indices.as_dense().map_or(0, |indices| indices.bytes().len()), &self.input)?;
        Attribute::sparse(ty, indices, values).map_err(Diagnostic::error)
    }

    fn location(&mut self) -> Result<Attribute> {
        self.read_attribute().and_then(expect_location)
    }

    fn coordinate(&mut self) -> Result<u32> {
        self.read_varint()?.try_into().map_err(|_| Diagnostic::error("a line or column does not fit in 32 bits"))
    }

    fn file_range(&mut self) -> Result<Attribute> {
        let file = self.file_name()?;
        let (start, end) = match *self.read_list(Self::coordinate)? {
            [] => ((0, 0), (0, 0)),
            [line] => ((line, 0), (line, 0)),
            [line, column] => ((line, column), (line, column)),
            [line, column, end_column] => ((line, column), (line, end_column)),
            [line, column, end_line, end_column] => ((line, column), (end_line, end_column)),
            _ => return Err(Diagnostic::error("a range in a file has at most four numbers")),
        };
        Ok(Attribute::file_range_location(file, start, end))
    }

    fn fused(&mut self, has_metadata: bool) -> Result<Attribute> {
        let locations = self.read_list(Self::location)?;
        let metadata = has_metadata.then(|| self.read_attribute()).transpose()?;
        Ok(Attribute::fused_location(&locations, metadata))
    }
}

pub(super) fn expect_location(attribute: Attribute) -> Result<Attribute> {
    if attribute.is_location() { Ok(attribute) } else { Err(expected("a location", &attribute)) }
}

#[cold]
pub(super) fn expected(what: &str, found: &Attribute) -> Diagnostic {
    Diagnostic::error(format_args!(
        "expected {what}, found {}",
        crate::base::characters::quote(found.brief().as_bytes())
    ))
}

#[cold]
fn unfit(ty: Type, what: &str) -> Diagnostic {
    Diagnostic::error(format_args!(
        "{} cannot be the type of {what}",
        crate::base::characters::quote(ty.to_string().as_bytes())
    ))
}
