//! Renaming symbols, and redirecting the references to them.

use hashbrown::HashMap;

use crate::base::Result;
use crate::base::stack::with_room;
use crate::data::{Attribute, AttributeKind, NamedAttribute};
use crate::edit::Editor;
use crate::ir::{OpId, OpRef, Operation, Region};

impl Editor<'_> {
    /// Gives `symbol` a name that is free in its table, and changes every reference to match. It fails as
    /// [`replace_symbol_uses`](Self::replace_symbol_uses) does.
    pub fn rename_symbol(&mut self, symbol: OpId, name: impl AsRef<[u8]>) -> Result<()> {
        let (view, name) = (self.op(symbol)?, name.as_ref());
        name_of(view)?;
        if let Some(other) = view.parent_op().and_then(|table| table.symbol(name)).filter(|&other| other != view) {
            let error = view.emit_op_error(format_args!("cannot be renamed to {}", Attribute::symbol_ref(name)));
            return Err(error.with_related(other.emit_op_error("has that name")));
        }
        self.redirect(symbol, symbol, name)
    }

    /// Makes every reference to the symbol `old` refer to `new`, which is in the same table. This looks at the whole
    /// module. It fails if a reference would then mean something else, or is inside a type, a location or a dialect's
    /// attribute, which only their owner can rebuild.
    pub fn replace_symbol_uses(&mut self, old: OpId, new: OpId) -> Result<()> {
        let (view, replacement) = (self.op(old)?, self.op(new)?);
        name_of(view)?;
        if view.parent_op() != replacement.parent_op() {
            return Err(view.emit_op_error("cannot be replaced by a symbol of another table"));
        }
        let name = name_of(replacement)?.to_vec();
        self.redirect(old, new, &name)
    }

    /// Gives `new` and the references to `old` this name, and checks that every reference means what it should.
    fn redirect(&mut self, old: OpId, new: OpId, name: &[u8]) -> Result<()> {
        let (symbol, mut meanings, mut changes) = (self.op(old)?, Vec::new(), Vec::new());
        for user in self.walk() {
            let before = user.referenced_symbols();
            if before.contains(&symbol) {
                check_not_shadowed(user, symbol)?;
                let mut renamer = Renamer { user, symbol, name, known: HashMap::new() };
                changes.extend(renamer.changed_attributes().into_iter().map(|attribute| (user.id(), attribute)));
            }
            // A reference through a replaced table must find a symbol of the same name in the other one.
            let is_inside = |other: OpRef<'_>| old != new && other.ancestors().any(|around| around == symbol);
            let meaning =
                |other: OpRef<'_>| (!is_inside(other)).then(|| if other == symbol { new } else { other.id() });
            meanings.push((user.id(), before.into_iter().map(meaning).collect::<Vec<_>>()));
        }
        self.transaction(|editor| {
            editor.set_discardable_attribute(new, "sym_name", Attribute::string(name))?;
            for (user, attribute) in changes {
                editor.set_discardable_attribute(user, attribute.name(), attribute.into_value())?;
            }
            meanings.into_iter().try_for_each(|(user, meant)| check_meaning(editor.op(user)?, &meant, name))
        })
    }
}

fn name_of(symbol: OpRef<'_>) -> Result<&[u8]> {
    symbol.symbol_name().ok_or_else(|| symbol.emit_op_error("is not a symbol"))
}

/// Only its dialect knows whether an unregistered op is a table, whose own symbol is meant.
fn check_not_shadowed(user: OpRef<'_>, symbol: OpRef<'_>) -> Result<()> {
    let between = user.ancestors().take_while(|&around| Some(around) != symbol.parent_op());
    let unknown = between.filter(|around| !around.definition().is_registered());
    let mut inside = unknown.flat_map(Operation::regions).flat_map(Region::ops);
    match inside.find(|op| op.symbol_name() == symbol.symbol_name()) {
        Some(other) => {
            Err(user.emit_op_error("may refer to another symbol").with_related(other.emit_error("this one")))
        }
        None => Ok(()),
    }
}

fn check_meaning(user: OpRef<'_>, meant: &[Option<OpId>], name: &[u8]) -> Result<()> {
    let found = user.referenced_symbols();
    let is_meant = |(found, meant): (&OpRef<'_>, &Option<OpId>)| meant.is_none_or(|meant| meant == found.id());
    if found.len() == meant.len() && found.iter().zip(meant).all(is_meant) {
        return Ok(());
    }
    let name = Attribute::symbol_ref(name);
    Err(user.emit_op_error(format_args!("has a reference that would lose its meaning with the change to {name}")))
}

struct Renamer<'a> {
    user: OpRef<'a>,
    symbol: OpRef<'a>,
    name: &'a [u8],
    /// Aliases make a few parts stand for very many.
    known: HashMap<Attribute, Attribute>,
}

impl Renamer<'_> {
    fn changed_attributes(&mut self) -> Vec<NamedAttribute> {
        let mut changed = Vec::new();
        for attribute in self.user.attributes() {
            let is_string = self.user.definition().symbol_string.is_some_and(|name| attribute.name() == name);
            let renamed = match attribute.value().as_bytes().filter(|_| is_string) {
                Some(name) => Attribute::string(self.path(&[name])[0]),
                None => self.attribute(attribute.value()),
            };
            changed.extend((renamed != *attribute.value()).then(|| NamedAttribute::new(attribute.name(), renamed)));
        }
        changed
    }

    fn attribute(&mut self, attribute: &Attribute) -> Attribute {
        if !attribute.summary().names_symbol {
            return attribute.clone();
        }
        if let Some(known) = self.known.get(attribute) {
            return known.clone();
        }
        let renamed = with_room(|| match attribute.kind() {
            AttributeKind::SymbolRef(reference) => {
                let path: Vec<&[u8]> = std::iter::once(reference.root()).chain(reference.nested()).collect();
                let path = self.path(&path);
                Attribute::nested_symbol_ref(path[0], &path[1..])
            }
            AttributeKind::Array(items) => Attribute::array(items.iter().map(|item| self.attribute(item)).collect()),
            AttributeKind::Dictionary(entries) => {
                let entry = |entry: &NamedAttribute| NamedAttribute::new(entry.name(), self.attribute(entry.value()));
                Attribute::dictionary(entries.iter().map(entry).collect())
            }
            _ => attribute.clone(),
        });
        self.known.insert(attribute.clone(), renamed.clone());
        renamed
    }

    fn path<'p>(&'p self, path: &[&'p [u8]]) -> Vec<&'p [u8]> {
        let mut renamed = path.to_vec();
        if let Some(position) = self.user.symbols_along(path).position(|symbol| symbol == self.symbol) {
            renamed[position] = self.name;
        }
        renamed
    }
}
