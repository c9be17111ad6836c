//! The code that a grammar becomes. It expects core's `__private` module in scope as `support`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::description;
use crate::shared::LEAVES;
use crate::source::Grammar;
use crate::terms::{self, Term};
use crate::vocabulary::Vocabulary;

/// Defines `Rule` and `GRAMMAR`. `source` is the attribute that gives pest the grammar's own rules.
pub(crate) fn of(grammar: &Grammar, source: &TokenStream) -> TokenStream {
    let Grammar { path, shared_text, .. } = grammar;
    let names = || grammar.rules.iter().map(|rule| rule.name.as_str());
    let mut tables = Tables::default();
    let rules: Vec<_> = names().map(|name| tables.rule(grammar, name)).collect();
    let cases: Vec<_> = names().map(|name| format_ident!("r#{name}")).collect();
    let positions = 0..cases.len() as u16;
    let Tables { texts, tags } = tables;
    let tags = tags.iter().map(|(case, tag)| {
        let case = format_ident!("{case}");
        quote!((support::Leaf::#case, #tag))
    });
    quote! {
        #[derive(::pest_derive::Parser)]
        #source
        #[grammar_inline = #shared_text]
        struct Matcher;

        impl Rule {
            #[inline]
            pub(super) const fn position(self) -> u16 {
                #[allow(unreachable_patterns)]
                match self {
                    #(Rule::#cases => #positions,)*
                    _ => u16::MAX,
                }
            }
        }

        pub(super) static GRAMMAR: support::Grammar = support::Grammar {
            path: #path,
            rules: &[#(#rules),*],
            texts: &[#(#texts),*],
            tags: &[#(#tags),*],
            matcher: |position, skeleton| {
                let rule = [#(Rule::#cases),*][usize::from(position)];
                GRAMMAR.run(&|| <Matcher as ::pest::Parser<Rule>>::parse(rule, skeleton), Rule::position)
            },
        };
    }
}

pub(crate) fn leaf_enum() -> TokenStream {
    let cases = LEAVES.iter().map(|leaf| format_ident!("{}", leaf.case));
    let (rules, words) = (LEAVES.iter().map(|leaf| leaf.rule), LEAVES.iter().map(|leaf| leaf.words));
    quote! {
        /// A rule that every grammar gets, and that stands for something to read.
        #[doc(hidden)]
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Leaf { #(#cases),* }

        /// For each leaf, the name of its rule, and what completes "expected …".
        const LEAVES: &[(&str, &str)] = &[#((#rules, #words)),*];
    }
}

/// Terms refer to their strings by position, because a pointer in a static costs time whenever the program starts.
#[derive(Default)]
struct Tables {
    texts: Vec<String>,
    /// Each tag, with the case of a leaf that has it.
    tags: Vec<(&'static str, String)>,
}

impl Tables {
    fn rule(&mut self, grammar: &Grammar, name: &str) -> TokenStream {
        if !grammar.is_own(name) {
            let leaf = optional(
                grammar.leaf(name).map(|leaf| format_ident!("{}", leaf.case)).map(|case| quote!(support::Leaf::#case)),
            );
            return quote!(support::RuleTable { leaf: #leaf, own: None });
        }
        let description = description::of(grammar, name);
        let line = grammar.line(name, None) as u32;
        let Vocabulary { words, punctuation, commas, has_affine_expr } = Vocabulary::of(grammar, name);
        let initials = words.iter().filter_map(|word| word.bytes().next());
        let punctuation = initials.fold(punctuation, |all, initial| all | 1 << initial);
        let words = words.into_iter().map(|word| position_in(&mut self.texts, word)).collect::<Vec<_>>();
        let terms = terms::of(grammar, name).map(|terms| {
            let terms: Vec<_> = terms.into_iter().map(|term| self.term(term)).collect();
            quote!(&[#(#terms),*])
        });
        let terms = optional(terms);
        quote! {
            support::RuleTable {
                leaf: None,
                own: Some(&support::OwnRule {
                    description: #description,
                    line: #line,
                    terms: #terms,
                    words: &[#(#words),*],
                    punctuation: #punctuation,
                    commas: #commas,
                    has_affine_expr: #has_affine_expr,
                }),
            }
        }
    }

    fn term(&mut self, term: Term) -> TokenStream {
        match term {
            Term::Text(text) => {
                let position = position_in(&mut self.texts, text);
                quote!(support::Term::Text(#position))
            }
            Term::Leaf { leaf, tag, line } => {
                let tag = optional(tag.map(|tag| position_in(&mut self.tags, (leaf.case, tag))));
                let (case, line) = (format_ident!("{}", leaf.case), line as u32);
                quote!(support::Term::Leaf { leaf: support::Leaf::#case, tag: #tag, line: #line })
            }
            Term::Mark(case) => {
                let case = format_ident!("{case}");
                quote!(support::Term::#case)
            }
        }
    }
}

fn optional(value: Option<impl quote::ToTokens>) -> TokenStream {
    value.map_or(quote!(None), |value| quote!(Some(#value)))
}

/// Appends `item` if it is new.
fn position_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> u16 {
    let position = list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    });
    position as u16
}
