//! Finding every symbol that an op may refer to.

use std::borrow::Cow;

use hashbrown::HashSet;

use crate::base::characters::name_end;
use crate::data::{Attribute, AttributeKind, NamedAttribute, Type};
use crate::definition::Context;
use crate::ir::{OpRef, Operation, Region};
use crate::text::ParseOptions;
use crate::text::read::{FileState, Reader};

/// The names in `@outer::@inner`. There is at least one.
pub(super) type Path = Vec<Vec<u8>>;

/// What has been searched so far. Aliases make a few parts stand for very many.
#[derive(Default)]
pub(super) struct References {
    attributes: HashSet<Attribute>,
    types: HashSet<Type>,
}

impl References {
    /// The references in the attributes, properties, location and types of `op`, but for parts that were searched before.
    pub(super) fn new_in(&mut self, op: OpRef<'_>) -> Vec<Path> {
        let (mut found, context) = (Vec::new(), op.module().context());
        let own = op.attributes().into_iter().map(NamedAttribute::value).chain(op.opaque_properties());
        let own = own.chain(op.module.explicit_location(op.data().origin));
        let by_string = op.definition().symbol_string.and_then(|name| op.attribute(name)?.as_bytes());
        found.extend(by_string.map(|name| vec![name.to_vec()]));
        let mut pending: Vec<_> = own.filter(|attribute| attribute.summary().names_symbol).collect();
        while let Some(attribute) = pending.pop() {
            match attribute.kind() {
                AttributeKind::SymbolRef(_) => found.extend(path_of(attribute)),
                _ if !attribute.summary().names_symbol || !self.attributes.insert(attribute.clone()) => {}
                AttributeKind::Array(items) => pending.extend(items),
                AttributeKind::Dictionary(entries) => pending.extend(entries.iter().map(NamedAttribute::value)),
                _ => found.extend(paths_in(&attribute.to_string(), context)),
            }
        }
        let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments().types());
        for ty in op.results().types().chain(arguments) {
            if ty.summary().names_symbol && self.types.insert(ty) {
                found.extend(paths_in(&ty.to_string(), context));
            }
        }
        found
    }
}

fn path_of(attribute: &Attribute) -> Option<Path> {
    let reference = attribute.as_symbol_ref()?;
    Some(std::iter::once(reference.root()).chain(reference.nested()).map(Vec::from).collect())
}

/// All that looks like a reference, also in a string: only its dialect knows what such text means.
fn paths_in(text: &str, context: &Context) -> Vec<Path> {
    let (file, options) = (FileState::default(), ParseOptions::default());
    let mut reader = Reader::new(&file, text, context, &options);
    let (mut found, mut last_end) = (Vec::<Path>::new(), 0);
    for (offset, _) in text.match_indices('@') {
        reader.lexer.position = offset;
        let name = reader.parse_symbol_name().ok().map(Cow::into_owned);
        let is_nested = text.get(last_end..offset).is_some_and(|between| between.trim() == "::");
        match (name, found.last_mut().filter(|_| is_nested)) {
            (Some(name), Some(path)) => path.push(name),
            (name, _) => {
                // MLIR would quote a name such as `g-1`, but whoever wrote this text may not have.
                let loose = &text.as_bytes()[offset + 1..name_end(text.as_bytes(), offset + 1)];
                found.push(vec![loose.to_vec()]);
                found.extend(name.map(|name| vec![name]));
            }
        }
        last_end = reader.lexer.position;
    }
    found
}
