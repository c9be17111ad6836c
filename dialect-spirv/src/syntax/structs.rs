//! Reading `!spirv.struct`.
//!
//! A struct that leads back to itself is first read as its *outline*: a type without cycles, in which a bare name
//! stands for each struct around it. The outline is the identity of the real structs, so the same text gives the same
//! types in every file.

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use mlirs_core::{AsmParser, Diagnostic, Result, Type};

use super::types::warn_if_foreign;
use super::{Rule, parse_word};
use crate::types::{Cycle, expect};
use crate::{StructBody, StructDecoration, StructMember, StructType};

thread_local! {
    /// What is around the type that this thread is reading, outermost first. It is empty between types.
    static AROUND: RefCell<Vec<Enclosing>> = const { RefCell::new(Vec::new()) };
}

enum Enclosing {
    Pointer,
    Struct(OpenStruct),
}

#[derive(Default)]
struct OpenStruct {
    name: Vec<u8>,
    /// Whether a reference inside it names it.
    is_named: bool,
    /// Whether a reference inside it names a struct around it.
    leads_out: bool,
    /// The outlines of the structs inside it that lead out.
    inner: Vec<&'static StructType>,
}

/// The structs of a file that have a name.
#[derive(Default)]
struct NamedStructs(Mutex<HashMap<Vec<u8>, Type>>);

pub(crate) fn parse_struct(parser: &mut dyn AsmParser) -> Result<Type> {
    if !parser.eat(Rule::struct_name) {
        return Ok(StructType::literal(parse_struct_body(parser)?).into());
    }
    let name = if parser.at(Rule::string) { parser.parse_string()? } else { parser.parse_keyword()?.into() };
    let is_it = |each: &Enclosing| matches!(each, Enclosing::Struct(open) if open.name == name);
    let level = AROUND.with_borrow(|around| around.iter().position(is_it));
    match (parser.at(Rule::struct_body), level) {
        (true, None) => parse_identified_struct(parser, name),
        (true, Some(_)) => Err(parser.emit_error("identifier already used for an enclosing struct")),
        (false, Some(level)) => Ok(refer_to_enclosing(parser, &name, level)),
        (false, None) => Err(parser.emit_error("recursive struct reference not nested in struct definition")),
    }
}

/// Runs `read`, which reads what a pointer points to.
pub(super) fn behind_pointer<T>(read: impl FnOnce() -> T) -> T {
    inside(Enclosing::Pointer, read).0
}

fn parse_identified_struct(parser: &mut dyn AsmParser, name: Vec<u8>) -> Result<Type> {
    let this = Enclosing::Struct(OpenStruct { name, ..OpenStruct::default() });
    let (body, Some(Enclosing::Struct(mut this))) = inside(this, || parse_struct_body(parser)) else {
        unreachable!("what was put around the body is taken off again");
    };
    let outline = Type::from(StructType::identified(&this.name, body?));
    this.inner.push(expect(outline)?);
    if this.leads_out {
        AROUND.with_borrow_mut(|around| innermost_struct(around).map(|outer| outer.inner.append(&mut this.inner)));
        return Ok(outline);
    }
    let known = parser.file_state::<NamedStructs>();
    let mut known = known.0.lock().unwrap_or_else(PoisonError::into_inner);
    if this.is_named {
        return close_cycle(outline, &this, &mut known);
    }
    match *known.entry(this.name).or_insert(outline) {
        first if first == outline => Ok(first),
        first => Err(defined_again(first)),
    }
}

fn innermost_struct(around: &mut [Enclosing]) -> Option<&mut OpenStruct> {
    around.iter_mut().rev().find_map(|each| if let Enclosing::Struct(open) = each { Some(open) } else { None })
}

/// Makes the real structs of the `outline` of `this`, or compares them with those that the file has already.
fn close_cycle(outline: Type, this: &OpenStruct, known: &mut HashMap<Vec<u8>, Type>) -> Result<Type> {
    let names = || this.inner.iter().rev().filter_map(|each| each.name());
    // Each of them leads to all the others, so the file can only have all of them or none.
    let earlier = names().find_map(|name| known.get(name).copied());
    let real = |name: &'static [u8]| match earlier {
        Some(earlier) => known.get(name).map(|&ty| (name, ty)).ok_or_else(|| defined_again(earlier)),
        None => Ok((name, StructType::in_outline(name, outline).into())),
    };
    let structs: HashMap<&[u8], Type> = names().map(real).collect::<Result<_>>()?;
    let mut cycle = Cycle::new(&structs);
    for each in &this.inner {
        let ty = structs[each.name().unwrap_or_default()];
        if !expect::<StructType>(ty)?.define(cycle.body_of(each)) {
            return Err(defined_again(ty));
        }
    }
    known.extend(structs.iter().map(|(&name, &ty)| (name.into(), ty)));
    Ok(structs[&this.name[..]])
}

#[cold]
fn defined_again(first: Type) -> Diagnostic {
    let name = first.downcast().and_then(StructType::name).unwrap_or_default().escape_ascii();
    Diagnostic::error(format_args!("the struct '{name}' is defined again, with another body"))
        .with_note(format_args!("elsewhere it is '{first}'"))
}

fn refer_to_enclosing(parser: &mut dyn AsmParser, name: &[u8], level: usize) -> Type {
    let mut is_through_pointer = false;
    AROUND.with_borrow_mut(|around| {
        for (distance, each) in around.iter_mut().skip(level).enumerate() {
            match each {
                Enclosing::Pointer => is_through_pointer = true,
                Enclosing::Struct(open) if distance == 0 => open.is_named = true,
                Enclosing::Struct(open) => open.leads_out = true,
            }
        }
    });
    if !is_through_pointer {
        parser
            .emit_warning(&format!("the struct '{}' may refer to itself only through a pointer", name.escape_ascii()));
    }
    parser.depends_on_surroundings();
    StructType::reference(name).into()
}

/// Runs `read` with `enclosing` around it, and returns that as `read` left it.
fn inside<T>(enclosing: Enclosing, read: impl FnOnce() -> T) -> (T, Option<Enclosing>) {
    AROUND.with_borrow_mut(|around| around.push(enclosing));
    (read(), AROUND.with_borrow_mut(Vec::pop))
}

fn parse_struct_body(parser: &mut dyn AsmParser) -> Result<StructBody> {
    parser.eat(Rule::struct_body);
    let mut members: Vec<StructMember> = Vec::new();
    while parser.at(Rule::ty) {
        let ty = parser.parse_type()?;
        let mut member = StructMember::new(warn_if_foreign(parser, ty));
        if parser.at(Rule::integer) {
            member = member.with_offset(parse_word(parser)?);
        }
        if members.first().is_some_and(|first| first.offset().is_some() != member.offset().is_some()) {
            return Err(parser.emit_error("offset specification must be given for all members"));
        }
        members.push(member.with_decorations(parse_decorations(parser)?));
    }
    parser.eat(Rule::struct_decorations);
    Ok(StructBody::new(members).with_decorations(parse_decorations(parser)?))
}

fn parse_decorations(parser: &mut dyn AsmParser) -> Result<Vec<StructDecoration>> {
    let mut decorations = Vec::new();
    while parser.at(Rule::keyword) {
        let kind = parser.parse_enum()?;
        let value = parser.at(Rule::attribute).then(|| parser.parse_attribute()).transpose()?;
        decorations.push(StructDecoration::new(kind, value));
    }
    Ok(decorations)
}
