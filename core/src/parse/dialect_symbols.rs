//! Types and attributes of registered dialects.

use std::ops::Range;

use super::builtin::Reader;
use crate::context::Dialect;
use crate::{Attribute, Diagnostic, Result, Type};

impl Reader<'_> {
    pub(crate) fn parse_dialect_type(&mut self, _: &'static Dialect, offset: usize, _: Range<usize>) -> Result<Type> {
        Err(Diagnostic::at(offset, "unknown type"))
    }

    pub(crate) fn parse_dialect_attribute(&mut self, _: &'static Dialect, offset: usize, _: Range<usize>, _: Option<Type>) -> Result<Attribute> {
        Err(Diagnostic::at(offset, "unknown attribute"))
    }
}
