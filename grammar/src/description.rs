//! A rule in the user's terms: `%lhs, %rhs [fastmath<...>] [{attributes}] : type`.

use pest_meta::ast::Expr;

use crate::source::Grammar;

/// Rules inside rules are written out to this depth, which also ends a rule that holds itself.
const DEEPEST: usize = 5;

/// The form that the rule called `name` matches. Square brackets mark what is optional.
pub(crate) fn of(grammar: &Grammar, name: &str) -> String {
    let form = Describer { grammar, tag: None, depth: 0 }.rule(name).text;
    let tight = [(" ,", ","), ("( ", "("), (" )", ")"), (" <", "<"), ("< ", "<"), (" >", ">")];
    tight.into_iter().fold(form, |form, (loose, tight)| form.replace(loose, tight))
}

#[derive(Clone, Copy)]
struct Describer<'g> {
    grammar: &'g Grammar,
    tag: Option<&'g str>,
    depth: usize,
}

#[derive(Clone, Default, PartialEq)]
struct Form {
    text: String,
    is_choice: bool,
}

impl Form {
    fn plain(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_choice: false }
    }

    fn grouped(self) -> String {
        if self.is_choice { format!("({})", self.text) } else { self.text }
    }

    fn unless_empty(self, wrap: impl FnOnce(Self) -> String) -> Self {
        if self.text.is_empty() { self } else { Self::plain(wrap(self)) }
    }
}

impl<'g> Describer<'g> {
    fn rule(self, name: &str) -> Form {
        if let Some(leaf) = self.grammar.leaf(name) {
            let part = self.tag.filter(|&tag| tag != "operands" && leaf.shown.starts_with("%value"));
            return Form::plain(leaf.shown.replace("value", part.unwrap_or("value")));
        }
        match self.grammar.expression(name) {
            Some(expression) if self.depth < DEEPEST => Self { depth: self.depth + 1, ..self }.expression(expression),
            _ => Form::plain(if name == "EOI" { "" } else { "..." }),
        }
    }

    fn expression(self, expression: &'g Expr) -> Form {
        match expression {
            Expr::Str(text) => Form::plain(literal(text)),
            Expr::Ident(name) => self.rule(name),
            Expr::NodeTag(inner, tag) => Self { tag: Some(tag), ..self }.expression(inner),
            Expr::Seq(..) => sequence(self.terms(expression)),
            Expr::Choice(..) => choice(self.alternatives(expression)),
            Expr::Opt(inner) => self.expression(inner).unless_empty(|form| format!("[{}]", form.text)),
            Expr::RepExact(inner, count) => sequence(vec![self.expression(inner); *count as usize]),
            Expr::Rep(inner) | Expr::RepMax(inner, _) => {
                self.expression(inner).unless_empty(|form| format!("[{} ...]", form.text))
            }
            Expr::RepOnce(inner) | Expr::RepMin(inner, _) | Expr::RepMinMax(inner, ..) => {
                self.expression(inner).unless_empty(|form| format!("{} ...", form.grouped()))
            }
            // A look ahead takes nothing.
            _ => Form::default(),
        }
    }

    fn terms(self, expression: &'g Expr) -> Vec<Form> {
        match expression {
            Expr::Seq(first, second) => [self.terms(first), self.terms(second)].concat(),
            _ => vec![self.expression(expression)],
        }
    }

    fn alternatives(self, expression: &'g Expr) -> Vec<Form> {
        match expression {
            Expr::Choice(first, second) => [self.alternatives(first), self.alternatives(second)].concat(),
            _ => vec![self.expression(expression)],
        }
    }
}

fn sequence(mut terms: Vec<Form>) -> Form {
    terms.retain(|term| !term.text.is_empty());
    terms.dedup_by(|later, earlier| {
        let item = earlier.clone().grouped();
        let is_list = later.text == format!("[, {item} ...]");
        if is_list {
            *earlier = Form::plain(format!("{item}, ..."));
        }
        is_list
    });
    match terms.len() {
        0 | 1 => terms.pop().unwrap_or_default(),
        _ => Form::plain(terms.into_iter().map(Form::grouped).collect::<Vec<_>>().join(" ")),
    }
}

fn choice(mut alternatives: Vec<Form>) -> Form {
    let is_optional = alternatives.iter().any(|form| form.text.is_empty());
    alternatives.retain(|form| !form.text.is_empty());
    alternatives.dedup();
    let text = alternatives.iter().map(|form| &*form.text).collect::<Vec<_>>().join(" | ");
    let form = Form { text, is_choice: alternatives.len() > 1 };
    if is_optional { form.unless_empty(|form| format!("[{}]", form.text)) } else { form }
}

/// Square brackets are quoted, since bare ones mark what is optional.
fn literal(skeleton: &str) -> String {
    let spelt = skeleton.replace("``", " ").replace('`', "").replace('%', "%value").replace("<>", "<...>");
    spelt.replace('[', "'['").replace(']', "']'")
}
