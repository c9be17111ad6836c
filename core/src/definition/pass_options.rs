//! The options of a pass, as they are written: `level=8k profiles=pro_int,pro_fp strict`.

use crate::base::{Diagnostic, Result};

/// The options that a pass was given and has not taken yet.
#[derive(Debug, Default)]
pub struct PassOptions(Vec<(String, String)>);

impl PassOptions {
    /// Takes an option. One that has no `=` has an empty value, and of several the last counts.
    pub fn take(&mut self, name: &str) -> Option<String> {
        self.take_all(name).pop()
    }

    /// Takes an option whose values have commas between them.
    pub fn list(&mut self, name: &str) -> Vec<String> {
        let lists = self.take_all(name);
        lists.iter().flat_map(|list| split_outside_brackets(list, |byte| byte == b',')).map(unwrap).collect()
    }

    /// Takes an option that is on or off.
    pub fn flag(&mut self, name: &str) -> Result<Option<bool>> {
        match self.take(name).as_deref() {
            None => Ok(None),
            Some("" | "1" | "true" | "True" | "TRUE") => Ok(Some(true)),
            Some("0" | "false" | "False" | "FALSE") => Ok(Some(false)),
            Some(other) => Err(Diagnostic::error(format_args!("option '{name}' must be true or false, not '{other}'"))),
        }
    }

    /// Takes an option that is a whole number.
    pub fn number(&mut self, name: &str) -> Result<Option<i64>> {
        let parse = |text: String| {
            text.parse()
                .map_err(|_| Diagnostic::error(format_args!("the option '{name}' must be a number, not '{text}'")))
        };
        self.take(name).map(parse).transpose()
    }

    /// Takes every option that is left, with its value.
    pub fn rest(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.0)
    }

    pub(crate) fn parse(text: &str) -> Self {
        let option = |text: &str| {
            let (name, value) = text.split_once('=').unwrap_or((text, ""));
            (name.to_owned(), unwrap(value))
        };
        Self(split_outside_brackets(text, |byte| byte.is_ascii_whitespace()).map(option).collect())
    }

    fn take_all(&mut self, name: &str) -> Vec<String> {
        self.0.extract_if(.., |(given, _)| given == name).map(|(_, value)| value).collect()
    }
}

/// The parts of `text` that are not blank, cut only outside quotes, braces and parentheses.
pub(crate) fn split_outside_brackets(text: &str, is_separator: fn(u8) -> bool) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote) = (0usize, None);
    let cuts = move |character: char| {
        match (quote, character) {
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            (None, '"' | '\'') => quote = Some(character),
            (None, '{' | '(') => depth += 1,
            (None, '}' | ')') => depth = depth.saturating_sub(1),
            (None, _) => return depth == 0 && u8::try_from(character).is_ok_and(is_separator),
        }
        false
    };
    text.split(cuts).map(str::trim).filter(|part| !part.is_empty())
}

fn unwrap(value: &str) -> String {
    let inside = |(open, close)| value.strip_prefix(open)?.strip_suffix(close);
    [('{', '}'), ('"', '"'), ('\'', '\'')].into_iter().find_map(inside).unwrap_or(value).to_owned()
}
