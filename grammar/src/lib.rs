//! Compiles the pest grammar of an mlirs dialect. `mlirs_core::grammar!` is the way to use it, and documents it.
//!
//! pest makes the matcher. This crate checks the grammar, and adds the tables that core reads and prints by.
#![forbid(unsafe_code)]

mod description;
mod shared;
mod source;
mod tables;
mod terms;
mod vocabulary;

use std::path::Path;

use proc_macro::TokenStream;
use quote::quote;
use syn::{LitStr, parse_macro_input};

use source::Grammar;

/// Compiles the grammar at a path under `src/`.
#[proc_macro]
pub fn grammar_in_file(input: TokenStream) -> TokenStream {
    let literal = parse_macro_input!(input as LitStr);
    let path = format!("src/{}", literal.value());
    let root = std::env::var("CARGO_MANIFEST_DIR").unwrap_or_default();
    let text = std::fs::read_to_string(Path::new(&root).join(&path));
    let grammar =
        text.map_err(|error| format!("cannot read {path}: {error}")).and_then(|text| Grammar::new(&path, &text));
    expand(grammar, &literal, quote!(#[grammar = #path]))
}

/// Compiles the grammar in a string.
#[proc_macro]
pub fn grammar_in_text(input: TokenStream) -> TokenStream {
    let literal = parse_macro_input!(input as LitStr);
    expand(Grammar::new("inline grammar", &literal.value()), &literal, quote!(#[grammar_inline = #literal]))
}

/// Defines core's `Leaf`, which has a case for each shared rule that stands for something to read.
#[proc_macro]
pub fn leaf_enum(_: TokenStream) -> TokenStream {
    tables::leaf_enum().into()
}

fn expand(grammar: Result<Grammar, String>, literal: &LitStr, source: proc_macro2::TokenStream) -> TokenStream {
    match grammar {
        Ok(grammar) => tables::of(&grammar, &source).into(),
        Err(message) => syn::Error::new(literal.span(), message).into_compile_error().into(),
    }
}
