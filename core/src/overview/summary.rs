//! The facts that a summary is made of, and how the dialects give theirs.

use std::cmp::Reverse;

use hashbrown::HashMap;

use crate::data::Type;
use crate::ir::{Module, OpRef, Operation};

/// Gives a dialect's part of the summary of a valid op, or `None` if that holds nothing of the dialect.
pub struct Summarize(pub fn(OpRef<'_>) -> Option<Record>);

/// Facts by name, in the order in which they are shown. `Display` lays them out for people.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record(Vec<(&'static str, Fact)>);

/// One answer in a summary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Fact {
    /// The file leaves it open.
    Unknown,
    /// Yes or no.
    Flag(bool),
    /// A count, or a number that names something.
    Number(u64),
    /// An amount of memory.
    Bytes(u64),
    /// A name, a type or a sentence.
    Text(String),
    /// Facts of one kind. Records that hold no others are shown as a table.
    List(Vec<Fact>),
    /// Facts of several kinds.
    Record(Record),
}

impl Module {
    /// What each dialect has to say about it, under that dialect's name, and then its `ops` by count. It must be valid.
    pub fn summary(&self) -> Record {
        let mut summary = Record::new();
        for dialect in self.context().dialects() {
            let part = dialect.interface().and_then(|Summarize(summarize)| summarize(self.root()));
            summary = summary.with_some(dialect.name(), part);
        }
        summary.with("ops", ops_by_count(self.root()))
    }
}

impl Record {
    /// A record without facts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a fact. `name` is in snake case, and is shown with spaces. `None` stands for [`Fact::Unknown`].
    #[must_use]
    pub fn with(mut self, name: &'static str, fact: impl Into<Fact>) -> Self {
        self.0.push((name, fact.into()));
        self
    }

    /// Adds a fact that only some records of this kind have.
    #[must_use]
    pub fn with_some(self, name: &'static str, fact: Option<impl Into<Fact>>) -> Self {
        match fact {
            Some(fact) => self.with(name, fact),
            None => self,
        }
    }

    /// The fact of this name.
    pub fn get(&self, name: &str) -> Option<&Fact> {
        self.iter().find_map(|(own, fact)| (own == name).then_some(fact))
    }

    /// Each fact, after its name.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Fact)> + Clone {
        self.0.iter().map(|(name, fact)| (*name, fact))
    }
}

macro_rules! facts_from {
    ($($ty:ty => $convert:expr,)*) => {$(
        impl From<$ty> for Fact {
            fn from(value: $ty) -> Self {
                $convert(value)
            }
        }
    )*};
}

facts_from! {
    bool => Fact::Flag,
    u64 => Fact::Number,
    u32 => |number: u32| Fact::Number(number.into()),
    usize => |count: usize| Fact::Number(count as u64),
    String => Fact::Text,
    &str => |text: &str| Fact::Text(text.to_owned()),
    &[u8] => |name| Fact::Text(String::from_utf8_lossy(name).into_owned()),
    Type => |ty: Type| Fact::Text(ty.to_string()),
    Record => Fact::Record,
}

impl<T: Into<Fact>> From<Option<T>> for Fact {
    fn from(fact: Option<T>) -> Self {
        fact.map_or(Self::Unknown, Into::into)
    }
}

impl<T: Into<Fact>> From<Vec<T>> for Fact {
    fn from(facts: Vec<T>) -> Self {
        facts.into_iter().collect()
    }
}

impl<T: Into<Fact>> FromIterator<T> for Fact {
    fn from_iter<I: IntoIterator<Item = T>>(facts: I) -> Self {
        Self::List(facts.into_iter().map(Into::into).collect())
    }
}

fn ops_by_count(root: OpRef<'_>) -> Fact {
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for op in root.walk() {
        *counts.entry(op.name()).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&(name, count)| (Reverse(count), name));
    counts.into_iter().map(|(name, count)| Record::new().with("op", name).with("count", count)).collect()
}
