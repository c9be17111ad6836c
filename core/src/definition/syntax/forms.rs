//! A grammar rule in the user's terms: `%value, %value [fastmath<...>] [{attributes}] : type`.

use std::iter::Peekable;
use std::vec;

use super::grammar::Leaf;

/// Rules inside rules are written out to this depth, which also ends a rule that holds itself.
const DEEPEST: usize = 4;

/// The form that the rule called `name` in the pest grammar `source` matches.
pub(super) fn describe(source: &str, name: &str) -> String {
    let form = Describer { tokens: tokens_of(source) }.rule(name, 0).text;
    let tight = [(" ,", ","), ("( ", "("), (" )", ")"), (" <", "<"), ("< ", "<"), (" >", ">")];
    tight.into_iter().fold(form, |form, (loose, tight)| form.replace(loose, tight))
}

type Tokens<'s> = Peekable<vec::IntoIter<&'s str>>;

struct Describer<'s> {
    tokens: Vec<&'s str>,
}

#[derive(Default)]
struct Form {
    text: String,
    is_choice: bool,
}

impl<'s> Describer<'s> {
    fn rule(&self, name: &str, depth: usize) -> Form {
        if let Some(leaf) = Leaf::named(name) {
            return Form { text: leaf.form().into(), is_choice: false };
        }
        match self.tokens.windows(2).position(|pair| pair == [name, "="]) {
            Some(start) if depth < DEEPEST => {
                let body = self.tokens[start..].iter().copied().skip_while(|&token| token != "{").skip(1);
                self.choice(&mut body.collect::<Vec<_>>().into_iter().peekable(), depth + 1)
            }
            _ => Form { text: if name == "EOI" { "" } else { "..." }.into(), is_choice: false },
        }
    }

    /// Reads alternatives, and the bracket that ends them.
    fn choice(&self, tokens: &mut Tokens<'s>, depth: usize) -> Form {
        let mut alternatives = vec![Vec::new()];
        while let Some(token) = tokens.next().filter(|token| !matches!(*token, ")" | "}")) {
            match token {
                "|" => alternatives.push(Vec::new()),
                "~" => {}
                _ => alternatives.last_mut().into_iter().for_each(|terms| terms.push(self.term(token, tokens, depth))),
            }
        }
        let mut alternatives: Vec<Form> =
            alternatives.into_iter().map(sequence).filter(|form| !form.text.is_empty()).collect();
        alternatives.dedup_by(|later, earlier| later.text == earlier.text);
        match alternatives.len() {
            0 | 1 => alternatives.pop().unwrap_or_default(),
            _ => Form {
                text: alternatives.iter().map(|form| &*form.text).collect::<Vec<_>>().join(" | "),
                is_choice: true,
            },
        }
    }

    fn term(&self, token: &'s str, tokens: &mut Tokens<'s>, depth: usize) -> Form {
        let mut form = match token {
            // A look ahead takes nothing.
            "!" | "&" => {
                return tokens
                    .next()
                    .map(|next| self.term(next, tokens, depth))
                    .map_or_else(Form::default, |_| Form::default());
            }
            "(" => self.choice(tokens, depth),
            _ if token.starts_with('"') => Form { text: literal(token.trim_matches('"')), is_choice: false },
            _ => self.rule(token, depth),
        };
        while let Some(suffix) = tokens.next_if(|token| matches!(*token, "?" | "*" | "+")) {
            form = match suffix {
                _ if form.text.is_empty() => form,
                "?" => Form { text: format!("[{}]", form.text), is_choice: false },
                "*" => Form { text: format!("[{} ...]", form.text), is_choice: false },
                _ => Form { text: format!("{} ...", grouped(form)), is_choice: false },
            };
        }
        form
    }
}

fn sequence(mut terms: Vec<Form>) -> Form {
    terms.retain(|term| !term.text.is_empty());
    terms.dedup_by(|later, earlier| {
        let item = grouped(Form { text: earlier.text.clone(), ..*earlier });
        let is_list = later.text == format!("[, {item} ...]");
        if is_list {
            *earlier = Form { text: format!("{item}, ..."), is_choice: false };
        }
        is_list
    });
    match terms.len() {
        0 | 1 => terms.pop().unwrap_or_default(),
        _ => Form { text: terms.into_iter().map(grouped).collect::<Vec<_>>().join(" "), is_choice: false },
    }
}

fn grouped(form: Form) -> String {
    if form.is_choice { format!("({})", form.text) } else { form.text }
}

/// Square brackets are quoted, since bare ones mark what is optional.
fn literal(skeleton: &str) -> String {
    let spelt = skeleton.replace("``", " ").replace('`', "").replace('%', "%value").replace("<>", "<...>");
    spelt.replace('[', "'['").replace(']', "']'")
}

fn tokens_of(mut source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    while let Some(first) = source.chars().next() {
        let length = match first {
            '/' => source.find('\n'),
            '"' => source[1..].find('"').map(|end| end + 2),
            _ if is_word(first) => source.find(|character| !is_word(character)),
            _ => Some(first.len_utf8()),
        };
        let (token, rest) = source.split_at(length.unwrap_or(source.len()));
        tokens.extend((first != '/' && !first.is_whitespace()).then_some(token));
        source = rest;
    }
    tokens
}
