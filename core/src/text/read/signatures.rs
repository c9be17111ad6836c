//! The signature of a function.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::custom::MOST_CACHED;
use super::file::Parser;
use crate::base::Result;
use crate::data::{Attribute, Type};
use crate::definition::{Argument, Arguments, Types};
use crate::interfaces::function::{ARGUMENT_ATTRIBUTES, FUNCTION_TYPE, RESULT_ATTRIBUTES};
use crate::ir::OperationState;
use crate::ir::storage::Origin;

/// By the number of inputs, and the inputs and results.
pub(super) type SignatureCache = HashMap<(usize, SmallVec<[Type; 6]>), Attribute>;

impl Parser<'_> {
    /// Reads `(%x: i32 {a} loc(...), ...) -> (f32 {b}, ...)`, up to `end`.
    pub(super) fn parse_signature(&mut self, end: usize, state: &mut OperationState) -> Result<Arguments> {
        let (mut arguments, mut results) = (Arguments::default(), Types::default());
        let (mut argument_attributes, mut result_attributes) = (Vec::new(), Vec::new());
        self.reader.lexer.expect(b'(', "to start the arguments")?;
        self.parse_list(b')', |parser| {
            let lexer = &mut parser.reader.lexer;
            let (mut origin, is_named) = (Origin::at(lexer.offset()), lexer.peek() == b'%');
            if arguments.first().is_some_and(|first| first.name.is_some() != is_named) {
                return Err(lexer.error(if is_named {
                    "expected type instead of SSA identifier"
                } else {
                    "expected SSA identifier"
                }));
            }
            let name = is_named.then(|| parser.scopes.parse_name(lexer)).transpose()?;
            if is_named {
                lexer.expect(b':', "and a type after the argument's name")?;
            }
            let ty = parser.reader.parse_type()?;
            parser.parse_signature_attributes(arguments.len(), &mut argument_attributes)?;
            parser.parse_location_into(&mut origin)?;
            arguments.push(Argument { name, ty, origin });
            Ok(())
        })?;
        if self.reader.lexer.position < end && self.reader.lexer.eat_str("->") {
            if self.reader.lexer.eat(b'(') {
                self.parse_list(b')', |parser| {
                    results.push(parser.reader.parse_type()?);
                    parser.parse_signature_attributes(results.len() - 1, &mut result_attributes)
                })?;
            } else {
                results.push(self.reader.parse_type()?);
            }
        }

        let inputs: Types = arguments.iter().map(Argument::ty).collect();
        state.set(FUNCTION_TYPE, self.function_type_attribute(&inputs, &results));
        let lists = [
            (ARGUMENT_ATTRIBUTES, argument_attributes, inputs.len()),
            (RESULT_ATTRIBUTES, result_attributes, results.len()),
        ];
        for (name, mut list, count) in lists.into_iter().filter(|(_, list, _)| !list.is_empty()) {
            list.resize(count, Attribute::dictionary(Vec::new()));
            state.set(name, Attribute::array(list));
        }
        Ok(arguments)
    }

    /// Interning takes a lock that all threads share, and a file has few distinct signatures.
    fn function_type_attribute(&mut self, inputs: &[Type], results: &[Type]) -> Attribute {
        let known = &mut self.caches.signatures;
        if known.len() >= MOST_CACHED {
            known.clear();
        }
        let key = (inputs.len(), inputs.iter().chain(results).copied().collect());
        known.entry(key).or_insert_with(|| Type::function(inputs, results).into()).clone()
    }

    /// If a dictionary with entries is next, makes it the one at `index` in `list`.
    fn parse_signature_attributes(&mut self, index: usize, list: &mut Vec<Attribute>) -> Result<()> {
        let mut entries = Vec::new();
        if self.reader.lexer.peek() == b'{' {
            self.reader.parse_dictionary(&mut entries, None)?;
        }
        if !entries.is_empty() {
            list.resize(index, Attribute::dictionary(Vec::new()));
            list.push(Attribute::dictionary(entries));
        }
        Ok(())
    }
}
