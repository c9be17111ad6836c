//! Finds, while a dialect compiles, the literals in its grammar that no skeleton can hold.

/// Stops the build at a literal that can never match.
#[doc(hidden)]
pub const fn check_literals(grammar: &str) {
    if let Some((literal, advice)) = first_mistake(grammar.as_bytes()) {
        let mut buffer = [0; 256];
        let mut length = 0;
        let mut parts: &[&[u8]] = &[b"the grammar's literal \"", literal, b"\" can never match: ", advice.as_bytes()];
        while let [part, rest @ ..] = parts {
            buffer.split_at_mut(length).1.split_at_mut(part.len()).0.copy_from_slice(part);
            (length, parts) = (length + part.len(), rest);
        }
        match str::from_utf8(buffer.split_at(length).0) {
            Ok(message) => panic!("{}", message),
            Err(_) => panic!("{}", advice),
        }
    }
}

/// The start of the literal, and what to write instead.
const fn first_mistake(mut rest: &[u8]) -> Option<(&[u8], &'static str)> {
    const LONGEST_QUOTED: usize = 60;
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (b'/', [b'/', ..]) => after.split_at(length_before(after, b'\n')).1,
            (b'"', _) => {
                let (literal, after) = after.split_at(length_before(after, b'"'));
                if let Some(advice) = advice_for(literal) {
                    let quoted = if literal.len() < LONGEST_QUOTED { literal.len() } else { LONGEST_QUOTED };
                    return Some((literal.split_at(quoted).0, advice));
                }
                if let [_, after @ ..] = after { after } else { after }
            }
            _ => after,
        };
    }
    None
}

const fn advice_for(mut literal: &[u8]) -> Option<&'static str> {
    while let [first, rest @ ..] = literal {
        literal = match (first, rest) {
            (b'`', _) => match rest.split_at(length_before(rest, b'`')).1 {
                [_, after @ ..] => after,
                [] => &[],
            },
            (b'<' | b'-', [b'>', after @ ..]) => after,
            (b'<' | b'>', _) => return Some("`<...>` is one token, which the rule `angles` matches"),
            (b' ', _) => return Some("a grammar sees no white space"),
            (b'\\', _) => return Some("a string is one token, which the rule `string` matches"),
            (b'1'..=b'9', _) => return Some("a number is one token, which the rule `integer` matches"),
            (b'S' | b'F' | b'D', _) => rest,
            _ if first.is_ascii_alphabetic() => return Some("write a keyword between backticks, as in \"`to`\""),
            _ => rest,
        };
    }
    None
}

const fn length_before(text: &[u8], end: u8) -> usize {
    let mut length = 0;
    while length < text.len() && text[length] != end {
        length += 1;
    }
    length
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_skeleton_holds_passes() {
        assert_eq!(first_mistake(br#"a = { "`step`" ~ "->" ~ "<>" ~ "%:" ~ "S]" ~ "`v" } // "to" <"#), None);
    }

    #[test]
    fn each_mistake_has_its_advice() {
        for (literal, advice) in [("to", "backticks"), ("<", "`angles`"), (", ", "white space"), ("4", "`integer`")] {
            let grammar = format!("a = {{ \"(\" ~ \"{literal}\" }}");
            let (quoted, given) = first_mistake(grammar.as_bytes()).unwrap();
            assert!(quoted == literal.as_bytes() && given.contains(advice), "{literal}: {given}");
        }
    }

    #[test]
    #[should_panic(expected = "the grammar's literal \"to\" can never match: write a keyword between backticks")]
    fn the_message_quotes_the_literal() {
        check_literals("range = { operand ~ \"to\" ~ operand }");
    }
}
