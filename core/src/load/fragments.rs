//! Reading a type or an attribute that stands alone.

use crate::base::{Diagnostic, Result, Source};
use crate::data::{Attribute, Type};
use crate::definition::Context;
use crate::releases::{CURRENT, Certainty, Reading};
use crate::text::ParseOptions;
use crate::text::read::{FileState, Reader};

impl Context {
    /// Reads the text of one type, such as `tensor<4xf32>`.
    pub fn parse_type(&self, text: &str) -> Result<Type> {
        self.parse_fragment(text, "type", |reader| reader.parse_type())
    }

    /// Reads the text of one attribute, such as `dense<1.0> : tensor<4xf32>`.
    pub fn parse_attribute(&self, text: &str) -> Result<Attribute> {
        self.parse_fragment(text, "attribute", |reader| reader.parse_attribute(None))
    }

    fn parse_fragment<T>(&self, text: &str, noun: &str, read: fn(&mut Reader<'_>) -> Result<T>) -> Result<T> {
        let source = Source::new("<string>", text.as_bytes());
        let (text, _) = source.text_to_parse()?;
        let (reading, options) = (Reading::new(self, CURRENT, Certainty::Presumed), ParseOptions::default());
        let file = FileState::new(text.as_bytes(), &reading);
        let mut reader = Reader::new(&file, text, self, &options);
        let fragment = read(&mut reader).map_err(|error| source.place(error, 0))?;
        match reader.lexer.offset() {
            end if end < text.len() => {
                Err(source.place(Diagnostic::error(format_args!("text follows the {noun}")), end))
            }
            _ => Ok(fragment),
        }
    }
}
