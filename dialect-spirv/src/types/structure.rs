//! `!spirv.struct`.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use mlirs_core::{AsmPrinter, Attribute, DialectType, Type};

use crate::Decoration;
use crate::releases::implies_blocks;

/// `!spirv.struct<(f32 [0], i32 [4, NonWritable]), Block>`, or with a name `!spirv.struct<Node, (f32)>`.
///
/// Two structs are one type if their names and bodies are equal. To build a struct that holds a pointer to itself,
/// [declare](Self::declare) it first; it then equals no other.
///
/// ```
/// use mlirs_dialect_spirv::mlirs_core::Type;
/// use mlirs_dialect_spirv::{PointerType, StorageClass, StructBody, StructMember, StructType};
///
/// let node = Type::from(StructType::declare("Node"));
/// let next = PointerType::new(node, StorageClass::PhysicalStorageBuffer);
/// node.downcast::<StructType>().unwrap().define(StructBody::new(vec![StructMember::new(next.into())]));
/// assert_eq!(node.to_string(), "!spirv.struct<Node, (!spirv.ptr<!spirv.struct<Node>, PhysicalStorageBuffer>)>");
/// ```
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    name: Option<Box<[u8]>>,
    content: Content,
}

/// The members and decorations of a struct.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct StructBody {
    members: Vec<StructMember>,
    decorations: Vec<StructDecoration>,
}

/// One member of a struct. Either all members have an offset, or none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructMember {
    ty: Type,
    offset: Option<u32>,
    decorations: Vec<StructDecoration>,
}

/// `NonWritable` or `Location=3`, on a struct or a member.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructDecoration {
    kind: Decoration,
    value: Option<Attribute>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Content {
    Known(StructBody),
    Declared(Declaration),
    /// In an outline, the bare name of a struct around it.
    Reference,
}

/// Its body may lead back to it, so only its identity is compared, hashed or shown.
struct Declaration {
    identity: Identity,
    body: OnceLock<StructBody>,
}

/// Types are never freed, so what is read has an identity that reading it again arrives at.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Built(u64),
    /// The outline of the text that defines it.
    Text(Type),
    /// The hash of the binary that defines it, and its id there.
    Binary(u64, u32),
}

impl StructType {
    /// A struct without a name. Its decorations are put in the order of their numbers.
    pub fn literal(mut body: StructBody) -> Self {
        let lists = body.members.iter_mut().map(|member| &mut member.decorations).chain([&mut body.decorations]);
        lists.for_each(|list| list.sort_by_key(StructDecoration::kind));
        Self { name: None, content: Content::Known(body) }
    }

    /// A struct with a name. In one file a name has one body.
    pub fn identified(name: impl AsRef<[u8]>, body: StructBody) -> Self {
        Self { name: Some(name.as_ref().into()), content: Content::Known(body) }
    }

    /// A new struct whose body is [defined](Self::define) once it is a [`Type`], so that the body can refer to it.
    pub fn declare(name: impl AsRef<[u8]>) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self::declared(name.as_ref(), Identity::Built(NEXT.fetch_add(1, Ordering::Relaxed)))
    }

    pub(crate) fn in_outline(name: &[u8], outline: Type) -> Self {
        Self::declared(name, Identity::Text(outline))
    }

    pub(crate) fn in_binary(name: &[u8], hash: u64, id: u32) -> Self {
        Self::declared(name, Identity::Binary(hash, id))
    }

    pub(crate) fn reference(name: &[u8]) -> Self {
        Self { name: Some(name.into()), content: Content::Reference }
    }

    fn declared(name: &[u8], identity: Identity) -> Self {
        Self { name: Some(name.into()), content: Content::Declared(Declaration { identity, body: OnceLock::new() }) }
    }

    /// Gives it `body`, unless it has one. Returns whether that is its body now.
    pub fn define(&self, body: StructBody) -> bool {
        match &self.content {
            Content::Known(known) => *known == body,
            Content::Declared(declaration) => *declaration.body.get_or_init(|| body.clone()) == body,
            Content::Reference => false,
        }
    }

    /// Its name.
    pub fn name(&self) -> Option<&[u8]> {
        self.name.as_deref()
    }

    /// Its body, unless it is declared and not defined yet.
    #[inline]
    pub fn body(&self) -> Option<&StructBody> {
        match &self.content {
            Content::Known(body) => Some(body),
            Content::Declared(declaration) => declaration.body.get(),
            Content::Reference => None,
        }
    }

    /// Its members.
    #[inline]
    pub fn members(&self) -> &[StructMember] {
        self.body().map_or(&[], |body| &body.members)
    }

    /// The decorations of the whole struct.
    pub fn decorations(&self) -> &[StructDecoration] {
        self.body().map_or(&[], |body| &body.decorations)
    }

    /// Whether it was [declared](Self::declare), as a struct is that leads back to itself.
    pub fn is_recursive(&self) -> bool {
        matches!(self.content, Content::Declared(_))
    }

    pub(crate) fn has_offsets(&self) -> bool {
        self.members().first().is_some_and(|member| member.offset.is_some())
    }

    fn outline(&self) -> Option<Type> {
        match self.content {
            Content::Declared(Declaration { identity: Identity::Text(outline), .. }) => Some(outline),
            _ => None,
        }
    }
}

impl StructBody {
    /// These members, and no decoration of the whole.
    pub fn new(members: Vec<StructMember>) -> Self {
        Self { members, decorations: Vec::new() }
    }

    /// Appends decorations of the whole struct.
    #[must_use]
    pub fn with_decorations(mut self, decorations: impl IntoIterator<Item = StructDecoration>) -> Self {
        self.decorations.extend(decorations);
        self
    }

    pub(crate) fn with_types(mut self, mut replace: impl FnMut(Type) -> Type) -> Self {
        self.members.iter_mut().for_each(|member| member.ty = replace(member.ty));
        self
    }
}

impl StructMember {
    /// A member with no offset and no decorations.
    pub fn new(ty: Type) -> Self {
        Self { ty, offset: None, decorations: Vec::new() }
    }

    /// Sets its offset in bytes.
    #[must_use]
    pub fn with_offset(self, offset: u32) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// Appends decorations.
    #[must_use]
    pub fn with_decorations(mut self, decorations: impl IntoIterator<Item = StructDecoration>) -> Self {
        self.decorations.extend(decorations);
        self
    }

    /// Its type.
    #[inline]
    pub fn ty(&self) -> Type {
        self.ty
    }

    /// Its offset in bytes.
    pub fn offset(&self) -> Option<u32> {
        self.offset
    }

    /// Its decorations.
    pub fn decorations(&self) -> &[StructDecoration] {
        &self.decorations
    }
}

impl StructDecoration {
    /// A decoration with or without a value; `unit` is none.
    pub fn new(kind: Decoration, value: Option<Attribute>) -> Self {
        Self { kind, value: value.filter(|value| !value.is_unit()) }
    }

    /// Which decoration it is.
    pub fn kind(&self) -> Decoration {
        self.kind
    }

    /// What follows its `=`.
    pub fn value(&self) -> Option<&Attribute> {
        self.value.as_ref()
    }

    fn print(&self, printer: &mut dyn AsmPrinter, separator: &str) {
        write!(printer, "{separator}{}{}", self.kind, if self.value.is_some() { "=" } else { "" });
        // Without its type, another value would be read back, or none.
        let needs_type = |ty: Type| !ty.is_none() && !ty.is_signless(32) && !ty.is_signless(64);
        match &self.value {
            Some(value) if value.ty().is_some_and(needs_type) => printer.print_attribute(value),
            Some(value) => printer.print_attribute_without_type(value),
            None => {}
        }
    }
}

impl DialectType for StructType {
    const NAME: &'static str = "spirv.struct";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        printer.write_str("<");
        if let Some(name) = self.name() {
            printer.print_keyword_or_string(name);
            if self.content == Content::Reference || (self.is_recursive() && !printer.enter_cycle(self.outline())) {
                return printer.write_str(">");
            }
            printer.write_str(", ");
        }
        printer.write_str("(");
        for (index, member) in self.members().iter().enumerate() {
            printer.write_str(if index > 0 { ", " } else { "" });
            print_member(printer, member);
        }
        printer.write_str(")");
        let is_block_implied = self.has_offsets() && implies_blocks(printer.release());
        let stated = self.decorations().iter().filter(|each| !(is_block_implied && each.kind == Decoration::Block));
        stated.for_each(|decoration| decoration.print(printer, ", "));
        printer.write_str(">");
        if self.is_recursive() {
            printer.leave_cycle();
        }
    }
}

fn print_member(printer: &mut dyn AsmPrinter, member: &StructMember) {
    printer.print_type(member.ty);
    let mut separator = " [";
    if let Some(offset) = member.offset {
        write!(printer, "{}{offset}", std::mem::replace(&mut separator, ", "));
    }
    member.decorations.iter().for_each(|decoration| decoration.print(printer, std::mem::replace(&mut separator, ", ")));
    printer.write_str(if separator == ", " { "]" } else { "" });
}

impl PartialEq for Declaration {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity
    }
}

impl Eq for Declaration {}

impl Hash for Declaration {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity.hash(state);
    }
}

impl fmt::Debug for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Declaration").finish_non_exhaustive()
    }
}
