//! The registry that dialects plug into.

use std::any::{Any, TypeId};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use hashbrown::{HashMap, HashSet};

use crate::base::Name;
use crate::definition::{Dialect, OpDefinition, PassDefinition};
use crate::ir::{OpRef, Operation};

/// The dialects that files may use. It is cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Context {
    dialects: Arc<Vec<Registered>>,
    attached: Arc<HashMap<(&'static OpDefinition, TypeId), &'static (dyn Any + Sync)>>,
    /// The op that holds a file.
    pub(crate) module_op: &'static OpDefinition,
}

#[derive(Clone)]
struct Registered {
    dialect: &'static Dialect,
    /// Made when first needed, since most files use few of the dialects.
    ops: OnceLock<HashMap<&'static [u8], &'static OpDefinition>>,
}

impl Registered {
    fn ops(&self) -> &HashMap<&'static [u8], &'static OpDefinition> {
        self.ops.get_or_init(|| self.dialect.op_definitions().map(|op| (op.name().as_bytes(), op)).collect())
    }
}

fn assert_well_declared(dialect: &Dialect) {
    let (prefix, mut names) = (dialect.name(), HashSet::new());
    for name in dialect.op_definitions().map(OpDefinition::name) {
        let is_prefixed = name.split_once('.').is_some_and(|(own, _)| own == prefix);
        assert!(is_prefixed, "the name of the op '{name}' must start with '{prefix}.'");
        assert!(names.insert(name), "two ops are called '{name}'");
    }
    let mistake = |op: &'static OpDefinition| op.form(&op.syntax.filter(|syntax| syntax.by_hand.is_none())?).err();
    let mistakes: Vec<&str> = dialect.op_definitions().filter_map(mistake).collect();
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

impl Context {
    /// Adds `dialect` and those that it needs. A second dialect of the same name is ignored.
    ///
    /// # Panics
    /// In a debug build, if the dialect is declared wrongly: an op lacks its prefix, two ops have one name, or the
    /// tags of a rule do not fit its op.
    pub fn register(&mut self, dialect: &'static Dialect) -> &mut Self {
        if self.dialect(dialect.name()).is_none() {
            if cfg!(debug_assertions) {
                assert_well_declared(dialect);
            }
            Arc::make_mut(&mut self.dialects).push(Registered { dialect, ops: OnceLock::new() });
            if let Some(register) = dialect.needs {
                register(self);
            }
        }
        self
    }

    /// As [`register`](Self::register), by value.
    #[must_use]
    pub fn with(mut self, dialect: &'static Dialect) -> Self {
        self.register(dialect);
        self
    }

    /// Gives an op of any dialect an [interface](crate::interfaces), in the modules that are made from now on. It takes
    /// the place of one of the same type. A dialect does this in its [`needs`](Dialect::needs).
    pub fn attach<T: Any + Sync>(&mut self, op: &'static OpDefinition, interface: &'static T) -> &mut Self {
        Arc::make_mut(&mut self.attached).insert((op, TypeId::of::<T>()), interface);
        self
    }

    /// The registered dialects, in the order of their registration.
    pub fn dialects(&self) -> impl Iterator<Item = &'static Dialect> + Clone {
        self.dialects.iter().map(|registered| registered.dialect)
    }

    /// The registered dialect of this name.
    pub fn dialect(&self, name: impl AsRef<[u8]>) -> Option<&'static Dialect> {
        self.dialects().find(|dialect| dialect.name().as_bytes() == name.as_ref())
    }

    /// The registered op of this full name.
    pub fn op(&self, name: impl AsRef<[u8]>) -> Option<&'static OpDefinition> {
        self.owner_of(name.as_ref())?.ops().get(name.as_ref()).copied()
    }

    /// The registered op of this name, or else a definition that declares nothing.
    pub fn op_or_unregistered(&self, name: &str) -> &'static OpDefinition {
        self.op(name).unwrap_or_else(|| OpDefinition::shared_unregistered(name))
    }

    /// The passes of the registered dialects.
    pub fn passes(&self) -> impl Iterator<Item = &'static PassDefinition> {
        self.dialects().flat_map(|dialect| dialect.passes).copied()
    }

    pub(crate) fn without_dialects(module_op: &'static OpDefinition) -> Self {
        Self { dialects: Arc::default(), attached: Arc::default(), module_op }
    }

    /// The registered op whose name is most like `name`.
    pub(crate) fn nearest_op(&self, name: &str) -> Option<&'static str> {
        let names = self.dialects().flat_map(Dialect::op_definitions).map(OpDefinition::name);
        let has_it_after_the_dot = |known: &&str| known.split_once('.').is_some_and(|(_, own)| own == name);
        names.clone().find(has_it_after_the_dot).or_else(|| crate::base::suggestions::nearest(name.as_bytes(), names))
    }

    /// The dialect whose prefix `name` has, as `spirv.target_env` has.
    pub(crate) fn dialect_of(&self, name: &[u8]) -> Option<&'static Dialect> {
        self.owner_of(name).map(|registered| registered.dialect)
    }

    fn owner_of(&self, name: &[u8]) -> Option<&Registered> {
        let prefix = &name[..memchr::memchr(b'.', name)?];
        self.dialects.iter().find(|registered| registered.dialect.name().as_bytes() == prefix)
    }
}

impl OpRef<'_> {
    /// Its [interface](crate::interfaces) of type `T`: the one [attached](Context::attach) to it, or else the one that
    /// it is declared with.
    #[inline]
    pub fn interface<T: Any>(self) -> Option<&'static T> {
        match self.module().context().attached.get(&(self.definition(), TypeId::of::<T>())) {
            Some(&attached) => (attached as &dyn Any).downcast_ref(),
            None => self.definition().interface(),
        }
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.dialects().map(Dialect::name)).finish()
    }
}

impl OpDefinition {
    /// The one definition that all unregistered ops of this name have.
    pub(crate) fn shared_unregistered(name: &str) -> &'static Self {
        static UNREGISTERED: LazyLock<Mutex<HashMap<Name, &'static OpDefinition>>> = LazyLock::new(Mutex::default);
        let name = Name::new(name);
        let declare = || &*Box::leak(Box::new(Self::unregistered(name.as_str().unwrap_or_default())));
        UNREGISTERED.lock().unwrap_or_else(PoisonError::into_inner).entry(name).or_insert_with(declare)
    }
}
