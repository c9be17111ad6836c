//! The builtin types, and the way in for the types of dialects.

mod dialect;
mod interner;
mod rules;
mod shaped;
mod strides;
mod summary;

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

pub use dialect::{AnyDialectType, DialectType};
use interner::TypeData;
pub(crate) use rules::{MAX_INTEGER_WIDTH, check_dialect_name};
pub use shaped::{DYNAMIC, MemRefType, TensorType, VectorType};
pub(crate) use summary::{Summary, hash_of};

use crate::base::Name;
use crate::numeric::FloatKind;

/// The type of a value. Types are interned for the whole process, so they are free to copy and to compare.
///
/// Constructors do not check their arguments as the parser does: see [`Type::check`].
#[derive(Clone, Copy)]
pub struct Type(&'static TypeData);

/// What a [`Type`] is.
#[derive(Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TypeKind {
    /// `i32`, `si8`, `ui1`.
    Integer {
        /// The number of bits.
        width: u32,
        /// How the bits are read.
        signedness: Signedness,
    },
    /// `index`.
    Index,
    /// `f32`, `bf16` and the like.
    Float(FloatKind),
    /// `none`.
    None,
    /// `complex<f32>`, with the type of each part.
    Complex(Type),
    /// `tuple<i32, f32>`.
    Tuple(Box<[Type]>),
    /// `(i32) -> f32`.
    Function(FunctionType),
    /// `tensor<4x?xf32>`, `tensor<*xf32>`.
    Tensor(TensorType),
    /// `vector<4x[8]xf32>`.
    Vector(VectorType),
    /// `memref<4x?xf32>`, `memref<*xf32>`.
    MemRef(MemRefType),
    /// A type of a dialect that is not registered.
    Opaque(Opaque),
    /// A type of a registered dialect; read it with [`Type::downcast`].
    Dialect(AnyDialectType),
}

/// Whether an integer type says how its top bit is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i32`: each op decides.
    Signless,
    /// `si32`.
    Signed,
    /// `ui32`.
    Unsigned,
}

/// The inputs and results of a function.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct FunctionType {
    types: SmallVec<[Type; 6]>,
    num_inputs: usize,
}

impl FunctionType {
    /// The types of the arguments.
    pub fn inputs(&self) -> &[Type] {
        &self.types[..self.num_inputs]
    }

    /// The types of the results.
    pub fn results(&self) -> &[Type] {
        &self.types[self.num_inputs..]
    }
}

/// The text of a type or attribute whose dialect is not registered.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Opaque {
    dialect: Name,
    data: Box<[u8]>,
}

impl Opaque {
    pub(crate) fn new(dialect: Name, data: &[u8]) -> Self {
        Self { dialect, data: data.into() }
    }

    /// `demo` in `!demo.box<4>`.
    pub fn dialect(&self) -> Name {
        self.dialect
    }

    /// `box<4>` in `!demo.box<4>`.
    pub fn data(&self) -> &[u8] {
        &self.data
    }
}

macro_rules! common_types {
    ($($name:ident = $kind:expr;)*) => {$(
        #[doc = concat!("`", stringify!($name), "`.")]
        #[inline]
        pub fn $name() -> Type {
            static DATA: TypeData = TypeData::new($kind, Summary::SCALAR);
            Type(&DATA)
        }
    )*};
}

const fn signless(width: u32) -> TypeKind {
    TypeKind::Integer { width, signedness: Signedness::Signless }
}

/// Constructors.
impl Type {
    /// The same for equal types, and for no others.
    #[inline]
    pub(crate) fn address(self) -> usize {
        std::ptr::from_ref(self.0).addr()
    }

    common_types! {
        i1 = signless(1);
        i8 = signless(8);
        i16 = signless(16);
        i32 = signless(32);
        i64 = signless(64);
        index = TypeKind::Index;
        f16 = TypeKind::Float(FloatKind::F16);
        bf16 = TypeKind::Float(FloatKind::BF16);
        f32 = TypeKind::Float(FloatKind::F32);
        f64 = TypeKind::Float(FloatKind::F64);
        none = TypeKind::None;
    }

    /// The signless integer type of `width` bits.
    pub fn integer(width: u32) -> Type {
        match width {
            1 => Type::i1(),
            8 => Type::i8(),
            16 => Type::i16(),
            32 => Type::i32(),
            64 => Type::i64(),
            _ => Type::intern(signless(width)),
        }
    }

    /// A signless, signed or unsigned integer type.
    pub fn integer_with(width: u32, signedness: Signedness) -> Type {
        match signedness {
            Signedness::Signless => Type::integer(width),
            _ => Type::intern(TypeKind::Integer { width, signedness }),
        }
    }

    /// The float type of that kind.
    pub fn float(kind: FloatKind) -> Type {
        match kind {
            FloatKind::F16 => Type::f16(),
            FloatKind::BF16 => Type::bf16(),
            FloatKind::F32 => Type::f32(),
            FloatKind::F64 => Type::f64(),
            _ => Type::intern(TypeKind::Float(kind)),
        }
    }

    /// `complex<part>`.
    pub fn complex(part: Type) -> Type {
        Type::intern(TypeKind::Complex(part))
    }

    /// `tuple<members>`.
    pub fn tuple(members: &[Type]) -> Type {
        Type::intern(TypeKind::Tuple(members.into()))
    }

    /// `(inputs) -> (results)`.
    pub fn function(inputs: &[Type], results: &[Type]) -> Type {
        let mut types = SmallVec::with_capacity(inputs.len() + results.len());
        types.extend_from_slice(inputs);
        types.extend_from_slice(results);
        Type::intern(TypeKind::Function(FunctionType { types, num_inputs: inputs.len() }))
    }

    /// `!dialect<data>`, for a dialect that is not registered.
    pub fn opaque(dialect: impl Into<Name>, data: impl AsRef<[u8]>) -> Type {
        Type::intern(TypeKind::Opaque(Opaque::new(dialect.into(), data.as_ref())))
    }
}

/// Readers.
impl Type {
    /// What this type is, for a `match`.
    #[inline]
    pub fn kind(self) -> &'static TypeKind {
        &self.0.kind
    }

    /// Whether this is `index`.
    #[inline]
    pub fn is_index(self) -> bool {
        matches!(self.kind(), TypeKind::Index)
    }

    /// Whether this is `none`.
    #[inline]
    pub fn is_none(self) -> bool {
        matches!(self.kind(), TypeKind::None)
    }

    /// Whether this is a float type of any kind.
    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self.kind(), TypeKind::Float(_))
    }

    /// Whether this is an integer type of any width and signedness. `index` is not.
    #[inline]
    pub fn is_integer(self) -> bool {
        matches!(self.kind(), TypeKind::Integer { .. })
    }

    /// Whether this is an integer type or `index`.
    #[inline]
    pub fn is_integer_or_index(self) -> bool {
        self.is_integer() || self.is_index()
    }

    /// Whether this is `iN`.
    #[inline]
    pub fn is_signless_integer(self) -> bool {
        self.signedness() == Some(Signedness::Signless)
    }

    /// Whether this is `siN`.
    #[inline]
    pub fn is_signed_integer(self) -> bool {
        self.signedness() == Some(Signedness::Signed)
    }

    /// Whether this is `uiN`.
    #[inline]
    pub fn is_unsigned_integer(self) -> bool {
        self.signedness() == Some(Signedness::Unsigned)
    }

    /// Whether this is the signless integer type of `width` bits.
    #[inline]
    pub fn is_signless(self, width: u32) -> bool {
        self.is_signless_integer() && self.bit_width() == Some(width)
    }

    /// The signedness of an integer type.
    #[inline]
    pub fn signedness(self) -> Option<Signedness> {
        match self.kind() {
            TypeKind::Integer { signedness, .. } => Some(*signedness),
            _ => None,
        }
    }

    /// The width of an integer or float type. `index` has none.
    #[inline]
    pub fn bit_width(self) -> Option<u32> {
        match self.kind() {
            TypeKind::Integer { width, .. } => Some(*width),
            TypeKind::Float(kind) => Some(kind.width()),
            _ => None,
        }
    }

    /// The width of a constant of this type: [`Type::bit_width`], and 64 for `index`.
    #[inline]
    pub(crate) fn constant_width(self) -> Option<u32> {
        if self.is_index() { Some(64) } else { self.bit_width() }
    }

    /// The kind of a float type.
    #[inline]
    pub fn float_kind(self) -> Option<FloatKind> {
        match self.kind() {
            TypeKind::Float(kind) => Some(*kind),
            _ => None,
        }
    }

    /// The inputs and results of a function type.
    #[inline]
    pub fn as_function(self) -> Option<&'static FunctionType> {
        match self.kind() {
            TypeKind::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The members of a tuple type.
    pub fn as_tuple(self) -> Option<&'static [Type]> {
        match self.kind() {
            TypeKind::Tuple(members) => Some(members),
            _ => None,
        }
    }

    /// The type of each part of a complex type.
    #[inline]
    pub fn as_complex(self) -> Option<Type> {
        match self.kind() {
            TypeKind::Complex(part) => Some(*part),
            _ => None,
        }
    }

    /// The name of the dialect that defines this type, such as `builtin`.
    pub fn dialect(self) -> &'static str {
        match self.kind() {
            TypeKind::Dialect(value) => value.dialect(),
            _ => "builtin",
        }
    }
}

impl PartialEq for Type {
    #[inline]
    fn eq(&self, other: &Type) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Type {}

impl Hash for Type {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}
