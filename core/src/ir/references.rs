//! Finding every symbol that an op may refer to.

use hashbrown::HashSet;

use crate::base::characters::{name_end, starts_word, unescape, word_end};
use crate::data::{Attribute, AttributeKind, NamedAttribute, Type};
use crate::ir::{OpRef, Operation, Region};

/// The names in `@outer::@inner`. There is at least one.
pub(crate) type Path = Vec<Vec<u8>>;

/// What has been searched so far. Aliases make a few parts stand for very many.
#[derive(Default)]
pub(crate) struct References {
    attributes: HashSet<Attribute>,
    types: HashSet<Type>,
}

impl References {
    /// The references in the attributes, properties, location and types of `op`, but for parts that were searched before.
    pub(crate) fn new_in(&mut self, op: OpRef<'_>) -> Vec<Path> {
        let mut found = Vec::new();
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
                _ => found.extend(paths_in(&attribute.to_string())),
            }
        }
        let arguments = op.regions().flat_map(Region::blocks).flat_map(|block| block.arguments().types());
        for ty in op.results().types().chain(arguments) {
            if ty.summary().names_symbol && self.types.insert(ty) {
                found.extend(paths_in(&ty.to_string()));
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
fn paths_in(text: &str) -> Vec<Path> {
    let (mut found, mut last_end, bytes) = (Vec::<Path>::new(), 0, text.as_bytes());
    for (offset, _) in text.match_indices('@') {
        let is_nested = text.get(last_end..offset).is_some_and(|between| between.trim() == "::");
        let name = name_at(bytes, offset + 1);
        last_end = name.as_ref().map_or(offset + 1, |&(_, end)| end);
        match (name, found.last_mut().filter(|_| is_nested)) {
            (Some((name, _)), Some(path)) => path.push(name),
            (name, _) => {
                // MLIR would quote a name such as `g-1`, but whoever wrote this text may not have.
                found.push(vec![bytes[offset + 1..name_end(bytes, offset + 1)].to_vec()]);
                found.extend(name.map(|(name, _)| vec![name]));
            }
        }
    }
    found
}

/// The word or the string that starts here, and its end.
fn name_at(text: &[u8], start: usize) -> Option<(Vec<u8>, usize)> {
    if starts_word(*text.get(start)?) {
        let end = word_end(text, start);
        return Some((text[start..end].to_vec(), end));
    }
    let (mut name, mut rest) = (Vec::new(), text[start..].strip_prefix(b"\"")?);
    loop {
        let (byte, length) = match *rest.first()? {
            b'"' => return Some((name, text.len() - rest.len() + 1)),
            b'\\' => unescape(&rest[1..])?,
            plain => (plain, 0),
        };
        name.push(byte);
        rest = &rest[1 + length..];
    }
}
