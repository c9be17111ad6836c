//! Which types and attributes get an alias, what it is called, and where it is defined.

use hashbrown::HashMap;

use super::attributes::{TypeSuffix, alias_prefix};
use super::{Aliasable, Piece, Visit, Writer};
use crate::data::PrintOptions;
use crate::numeric::write_u64;

#[derive(Default)]
pub(super) struct Aliases {
    indices: HashMap<Aliasable, usize>,
    /// In order of first visit.
    all: Vec<Alias>,
    /// Indices into `all`, in order of definition.
    order: Vec<usize>,
}

pub(super) struct Alias {
    prefix: &'static str,
    number: u64,
    depth: u16,
    pub deferred: bool,
    pub definition: Piece,
    /// What the definition uses, kept while the alias is deferred.
    children: Vec<Aliasable>,
}

impl Aliases {
    pub fn new(visits: Vec<Visit>, options: &PrintOptions) -> Aliases {
        let mut aliases = Aliases::default();
        let mut pending = Vec::new();
        for visit in visits {
            pending.push(visit.item);
            while let Some(item) = pending.pop() {
                aliases.visit(item, visit.deferrable, options, &mut pending);
            }
        }
        aliases.number();
        aliases
    }

    pub fn get(&self, item: &Aliasable) -> Option<&Alias> {
        self.indices.get(item).map(|&index| &self.all[index])
    }

    pub fn in_order(&self) -> impl Iterator<Item = &Alias> {
        self.order.iter().map(|&index| &self.all[index])
    }

    fn visit(&mut self, item: Aliasable, deferrable: bool, options: &PrintOptions, pending: &mut Vec<Aliasable>) {
        if let Some(&index) = self.indices.get(&item) {
            if !deferrable {
                self.all[index].deferred = false;
                pending.append(&mut self.all[index].children);
            }
            return;
        }
        let mut writer = Writer::new(options);
        writer.in_full(&item);
        let children: Vec<Aliasable> = writer.visits.drain(..).map(|visit| visit.item).collect();
        pending.extend(children.iter().rev().cloned());
        let (prefix, summary) = match &item {
            Aliasable::Type(ty) => ("!tuple", ty.summary()),
            Aliasable::Attribute(attribute) => (alias_prefix(attribute).unwrap_or("#attr"), attribute.summary()),
        };
        self.indices.insert(item, self.all.len());
        self.all.push(Alias {
            prefix,
            number: 0,
            depth: summary.alias_depth,
            deferred: deferrable,
            definition: writer.take_piece(),
            children: if deferrable { children } else { Vec::new() },
        });
    }

    /// Sorting by depth defines each alias before those that use it.
    fn number(&mut self) {
        self.order = (0..self.all.len()).collect();
        self.order.sort_by_key(|&index| (self.all[index].depth, self.all[index].prefix));
        let mut counts: HashMap<&str, u64> = HashMap::new();
        for &index in &self.order {
            let count = counts.entry(self.all[index].prefix).or_default();
            self.all[index].number = *count;
            *count += 1;
        }
    }
}

impl Alias {
    pub fn write_name(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(self.prefix.as_bytes());
        if self.number > 0 {
            write_u64(out, self.number);
        }
    }
}

impl Writer {
    pub(super) fn in_full(&mut self, item: &Aliasable) {
        match item {
            Aliasable::Type(ty) => self.type_in_full(*ty),
            Aliasable::Attribute(attribute) => self.attribute_in_full(attribute, TypeSuffix::Always),
        }
    }
}
