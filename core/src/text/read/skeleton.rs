//! The short abstraction of a stretch of tokens that a grammar matches.
//!
//! `%a[%i + 2] : memref<8xf32>` becomes ``%[%+0]:`memref`<>``, or `%[]:W<>` without the [`Detail`] that its rule does
//! not ask about. A file has few distinct skeletons, so pest runs seldom.

use super::angles::AnglePairs;
use super::data::Reader;
use super::detail::{Detail, List, end_of_operand, end_of_symbol};
use super::lexer::Lexer;
use crate::base::characters::{has_dot, name_end, word_end};
use crate::base::stack::with_room_for;
use crate::base::{Diagnostic, Result, short_bytes};
use crate::definition::GrammarRule;
use crate::definition::syntax::matching::{Match, Mismatch};

/// What pest may need for each level of brackets, in a debug build.
const STACK_PER_LEVEL: usize = 16 << 10;

/// Where a token is in the input.
#[derive(Clone, Copy)]
pub(super) struct Token {
    pub(super) start: u32,
    pub(super) end: u32,
}

/// What a skeleton is made of. An op has no closing token, so its surroundings say where it must have ended.
pub(super) trait Surroundings<'a> {
    /// Whether the tokens are the inside of a type or attribute, rather than an op.
    const IS_BODY: bool;

    fn starts_op(&mut self, word: &'a [u8]) -> bool;

    fn end_of_braces(&mut self, open: usize) -> Option<usize>;

    /// As [`Lexer::skip_angles`].
    #[inline(always)]
    fn skip_angles(&self, lexer: &mut Lexer<'a>) -> bool {
        lexer.skip_angles()
    }
}

pub(super) struct InsideAngles<'p>(pub(super) &'p AnglePairs);

impl<'a> Surroundings<'a> for InsideAngles<'_> {
    const IS_BODY: bool = true;

    fn skip_angles(&self, lexer: &mut Lexer<'a>) -> bool {
        self.0.skip(lexer)
    }

    fn starts_op(&mut self, _: &[u8]) -> bool {
        false
    }

    fn end_of_braces(&mut self, _: usize) -> Option<usize> {
        None
    }
}

#[derive(Default)]
pub(super) struct Skeleton {
    pub(super) text: Vec<u8>,
    deepest: usize,
    collapses_braces: bool,
    /// The offset of the first token that is not in it.
    pub(super) stop: usize,
}

impl Skeleton {
    /// Takes tokens up to the first one that cannot belong. Taking too many is harmless, as a rule matches a prefix.
    #[inline(never)]
    pub(super) fn scan<'a, S: Surroundings<'a>>(
        &mut self,
        mut lexer: Lexer<'a>,
        around: &mut S,
        detail: &Detail,
        tokens: &mut Vec<Token>,
    ) {
        let text = &mut self.text;
        text.clear();
        let (mut depth, mut deepest, mut names_block) = (0usize, 0, false);
        let mut list = List::default();
        self.stop = loop {
            let (byte, start) = (lexer.peek(), lexer.position);
            match byte {
                b'%' => {
                    let Some(end) = end_of_operand(lexer) else { break start };
                    lexer.position = end;
                    text.push(byte);
                }
                b'^' => {
                    lexer.position = name_end(lexer.text, start + 1);
                    if lexer.position == start + 1 {
                        break start;
                    }
                    names_block = true;
                    text.push(byte);
                }
                b'!' | b'#' => {
                    let Ok(name) = lexer.prefixed_name() else { break start };
                    if depth == 0 && !S::IS_BODY && { lexer }.peek() == b'=' {
                        break start;
                    }
                    let names_dialect = byte == b'#' && (has_dot(name) || lexer.byte_at(lexer.position) == b'<');
                    text.push(if names_dialect { b'D' } else { byte });
                }
                b'x' if S::IS_BODY && matches!(text.last(), Some(b'0' | b'?' | b'*')) => {
                    lexer.position += 1;
                    text.extend_from_slice(b"`x`");
                }
                b'a'..=b'z' | b'A'..=b'Z' | b'_' => {
                    lexer.position = word_end(lexer.text, start);
                    let word = &lexer.text[start..lexer.position];
                    // After `:`, `,` or `->` the op must go on, so a word there need not be looked up. But the `:`
                    // after a block's name may end a label.
                    let must_go_on = || matches!(text[..], [.., b':' | b',' | b'-'] | [.., b'-', b'>']) && !names_block;
                    // Right after a first value, it may be that of an induction variable.
                    let is_own_location = || word == b"loc" && text != b"%";
                    if !S::IS_BODY && depth == 0 && !must_go_on() && (is_own_location() || around.starts_op(word)) {
                        break start;
                    }
                    if detail.spells_word(word) {
                        text.push(b'`');
                        short_bytes::append(text, word);
                        text.push(b'`');
                    } else {
                        text.push(b'W');
                    }
                }
                b'0'..=b'9' => text.push(if matches!(lexer.number(), Some((_, true))) { b'F' } else { b'0' }),
                b'"' => {
                    if lexer.raw_string().is_err() || (!S::IS_BODY && depth == 0 && { lexer }.peek() == b'(') {
                        break start;
                    }
                    text.push(b'S');
                }
                b'@' => {
                    let Some(end) = end_of_symbol(lexer) else { break start };
                    lexer.position = end;
                    text.push(b'@');
                }
                b'<' => {
                    if !around.skip_angles(&mut lexer) {
                        break start;
                    }
                    text.extend_from_slice(b"<>");
                }
                b'{' if !S::IS_BODY => {
                    let end = around.end_of_braces(start).filter(|_| !lexer.text[start..].starts_with(b"{-#"));
                    let Some(end) = end else { break start };
                    lexer.position = end;
                    text.extend_from_slice(b"{}");
                }
                b'}' if !S::IS_BODY => break start,
                b'-' if lexer.byte_at(start + 1) == b'>' => {
                    lexer.position += 2;
                    text.extend_from_slice(b"->");
                }
                b')' | b']' | b'}' if depth == 0 => break start,
                b'(' | b'[' if let Some(close) = detail.end_of_brackets(lexer.text, start) => {
                    tokens.push(Token { start: start as u32, end: start as u32 + 1 });
                    lexer.position = close + 1;
                    text.extend_from_slice(&[byte, lexer.text[close]]);
                }
                b'(' | b'[' | b'{' => {
                    depth += 1;
                    deepest = deepest.max(depth);
                    lexer.position += 1;
                    text.push(byte);
                }
                b')' | b']' | b'}' => {
                    depth -= 1;
                    lexer.position += 1;
                    text.push(byte);
                }
                b',' if list.skip_rest(text, detail, &mut lexer) => {
                    tokens.last_mut().into_iter().for_each(|last| last.end = lexer.position as u32);
                    continue;
                }
                b'+' | b'-' | b'*'
                    if depth > 0
                        && let Some(end) = detail.end_of_expression(lexer.text, start, text) =>
                {
                    lexer.position = end;
                    text.push(b'+');
                }
                // It follows the results of the next op.
                b'=' if depth == 0 && !detail.spells(byte) => break start,
                b'.' if lexer.eat_str("...") => text.extend_from_slice(b"..."),
                b',' | b':' | b'=' | b'+' | b'-' | b'*' | b'?' | b'|' => {
                    lexer.position += 1;
                    text.push(byte);
                }
                _ => break start,
            }
            tokens.push(Token { start: start as u32, end: lexer.position as u32 });
        };
        (self.deepest, self.collapses_braces) = (deepest, !S::IS_BODY);
    }

    /// Matches `rule`, with the positions of the result counted in `tokens`. `subject` names what is being read.
    pub(super) fn run(&self, rule: GrammarRule, tokens: &[Token], reader: &Reader<'_>, subject: &str) -> Result<Match> {
        let limit = reader.options.limits.nesting;
        if self.deepest > limit {
            let start = tokens.first().map_or(self.stop, |token| token.start as usize);
            return Err(Diagnostic::at(start, format_args!("this is past the nesting limit of {limit} levels")));
        }
        self.try_rule(rule).map_err(|Mismatch { at, expected }| {
            let (before, after) = tokens.split_at(tokens.len().min(at as usize));
            if let Some(error) = unclosed_bracket(before, reader.lexer.text) {
                return error;
            }
            let mut lexer =
                Lexer { position: after.first().map_or(self.stop, |token| token.start as usize), ..reader.lexer };
            if lexer.peek() == b'<' && !{ lexer }.skip_angles() {
                return lexer.error("expected a '>' to close this '<'");
            }
            lexer.expected(format_args!("{} in {subject}", one_of(&expected)))
        })
    }

    /// Positions in the result count tokens.
    pub(super) fn try_rule(&self, rule: GrammarRule) -> Result<Match, Mismatch> {
        let text = str::from_utf8(&self.text).unwrap_or_default();
        let starts = self.token_starts();
        let token_at = |position: u32| starts.partition_point(|&start| start < position) as u32;
        let found = with_room_for(self.deepest * STACK_PER_LEVEL, || rule.run(text));
        let mut found = found.map_err(|mismatch| Mismatch { at: token_at(mismatch.at), ..mismatch })?;
        for node in &mut found.nodes {
            (node.first, node.end) = (token_at(node.first), token_at(node.end));
        }
        found.end = token_at(found.end);
        Ok(found)
    }

    fn token_starts(&self) -> Vec<u32> {
        let (mut starts, mut at) = (Vec::new(), 0);
        while at < self.text.len() {
            starts.push(at as u32);
            at += match &self.text[at..] {
                [b'`', word @ ..] => 2 + word.iter().take_while(|&&byte| byte != b'`').count(),
                [b'<' | b'-', b'>', ..] => 2,
                [b'.', ..] => 3,
                [b'{', b'}', ..] if self.collapses_braces => 2,
                _ => 1,
            };
        }
        starts
    }
}

/// The shared rules take anything between brackets, so one that is left open swallows the ops after it. If `tokens`
/// run on like that, the error belongs on the first line that does not ask for another.
fn unclosed_bracket(tokens: &[Token], text: &[u8]) -> Option<Diagnostic> {
    let first_byte = |token: &Token| text[token.start as usize];
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match first_byte(token) {
            b'(' | b'[' => open.push(index),
            b')' | b']' => drop(open.pop()),
            _ => {}
        }
    }
    let inside = &tokens[*open.first()?..];
    let ends = inside.iter().skip(1).map(|next| next.start).chain(inside.last().map(|last| last.end));
    let breaks_line = |&(token, end): &(&Token, u32)| text[token.start as usize..end as usize].contains(&b'\n');
    let (last, _) =
        inside.iter().zip(ends).filter(breaks_line).find(|(token, _)| !b",([:=-+*".contains(&first_byte(token)))?;
    let (opener, closer) = if first_byte(&inside[0]) == b'(' { ('(', ')') } else { ('[', ']') };
    let offset = if first_byte(last) == b'{' { last.start } else { last.end };
    let error = Diagnostic::at(offset as usize, format_args!("expected '{closer}' by the end of this line"));
    Some(error.with_related(Diagnostic::at(inside[0].start as usize, format_args!("this '{opener}' is never closed"))))
}

fn one_of(choices: &[String]) -> String {
    match choices {
        [] => "something else".into(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} or {last}", most.join(", ")),
    }
}
