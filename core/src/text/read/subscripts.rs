//! Affine expressions of values, such as `[%i + 1, symbol(%n)]`.

use std::hash::{Hash, Hasher};

use hashbrown::{Equivalent, HashMap};
use smallvec::SmallVec;

use super::file::Parser;
use super::lexer::Lexer;
use crate::affine::{AffineExpr, AffineMap};
use crate::base::Result;
use crate::base::short_bytes::Key;
use crate::data::Attribute;
use crate::definition::{Operands, UnresolvedOperand};

/// Longer subscripts seldom repeat.
const LONGEST_CACHED: usize = 256;
/// The cache starts afresh when it holds this many maps, so that it stays small in a file where none repeats.
const MOST_CACHED_MAPS: usize = 1 << 14;

type OperandNumbers = SmallVec<[u8; 16]>;

/// A key that lies in the table itself while it is short, so that comparing it costs no second miss of the cache.
#[derive(PartialEq, Eq)]
struct Text(SmallVec<[u8; 32]>);

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Key(&self.0).hash(state);
    }
}

impl Equivalent<Text> for Key<'_> {
    #[inline]
    fn equivalent(&self, text: &Text) -> bool {
        *self == Key(&text.0)
    }
}

/// Subscripts that differ only in the names of their values share one map.
#[derive(Default)]
pub(super) struct SubscriptCache {
    /// By the text, with the values numbered as they first appear. Beside the map, the number of each operand.
    maps: HashMap<Text, (Attribute, OperandNumbers)>,
    key: Vec<u8>,
    /// The index of the lists that the last lone expression added to, and the length and last place of each list.
    last_lists: ([(usize, Option<u32>); 2], OperandIndex),
}

impl<'a> Parser<'a> {
    /// Reads the `[...]` from the cursor to `end`.
    #[inline]
    pub(super) fn parse_subscripts(&mut self, end: usize) -> Result<(Attribute, Operands)> {
        let (mut lexer, SubscriptCache { maps, key, .. }) = (self.reader.lexer, &mut self.caches.subscripts);
        if end - lexer.position > LONGEST_CACHED {
            return self.parse_new_subscripts();
        }
        let mut values = Operands::default();
        key.clear();
        while lexer.position < end {
            let byte = lexer.text[lexer.position];
            key.push(byte);
            match byte {
                b'%' => {
                    let value = self.scopes.parse_use(&mut lexer)?;
                    key.push(values.iter().position(|&known| known == value).unwrap_or_else(|| {
                        values.push(value);
                        values.len() - 1
                    }) as u8);
                }
                // A comment may hold a `%`.
                b'/' => return self.parse_new_subscripts(),
                _ => lexer.position += 1,
            }
        }
        if let Some((map, numbers)) = maps.get(&Key(key)) {
            return Ok((map.clone(), numbers.iter().map(|&number| values[usize::from(number)]).collect()));
        }

        let (map, operands) = self.parse_new_subscripts()?;
        let numbers = operands.iter().filter_map(|operand| values.iter().position(|known| known == operand));
        let SubscriptCache { maps, key, .. } = &mut self.caches.subscripts;
        if maps.len() >= MOST_CACHED_MAPS {
            maps.clear();
        }
        maps.insert(Text(key[..].into()), (map.clone(), numbers.map(|number| number as u8).collect()));
        Ok((map, operands))
    }

    fn parse_new_subscripts(&mut self) -> Result<(Attribute, Operands)> {
        let (mut dims, mut symbols, mut index) = Default::default();
        let mut results = Vec::new();
        self.reader.lexer.position += 1;
        self.parse_list(b']', |parser| {
            parser.parse_affine_expr(&mut dims, &mut symbols, &mut index).map(|expr| results.push(expr))
        })?;
        let map = AffineMap::new(dims.len() as u32, symbols.len() as u32, results);
        dims.0.extend_from_slice(&symbols);
        Ok((map.into(), dims))
    }

    /// Reads one of many expressions that may add to the same lists, without indexing those anew for each.
    pub(super) fn parse_next_affine_expr(&mut self, dims: &mut Operands, symbols: &mut Operands) -> Result<AffineExpr> {
        let end = |list: &Operands| (list.len(), list.last().map(|operand| operand.offset));
        let (ends, mut index) = std::mem::take(&mut self.caches.subscripts.last_lists);
        index.0.take_if(|_| ends != [end(dims), end(symbols)]);
        let expr = self.parse_affine_expr(dims, symbols, &mut index)?;
        self.caches.subscripts.last_lists = ([end(dims), end(symbols)], index);
        Ok(expr)
    }

    fn parse_affine_expr(
        &mut self,
        dims: &mut Operands,
        symbols: &mut Operands,
        index: &mut OperandIndex,
    ) -> Result<AffineExpr> {
        let scopes = &mut self.scopes;
        self.reader.parse_affine_expr_of_operands(&mut |lexer: &mut Lexer<'a>, is_symbol| {
            let operand = scopes.parse_use(lexer)?;
            Ok(index.find(operand, dims, symbols).unwrap_or_else(|| {
                let list = if is_symbol { &mut *symbols } else { &mut *dims };
                list.push(operand);
                let position = list.len() as u32 - 1;
                index.add(operand, if is_symbol { AffineExpr::symbol(position) } else { AffineExpr::dim(position) })
            }))
        })
    }
}

/// Finds the names that an affine expression has used already: by a scan while they are few, then by a table.
#[derive(Default)]
struct OperandIndex(Option<HashMap<UnresolvedOperand, AffineExpr>>);

impl OperandIndex {
    fn find(&mut self, operand: UnresolvedOperand, dims: &Operands, symbols: &Operands) -> Option<AffineExpr> {
        const MOST_SCANNED: usize = 32;
        let dims_then_symbols = (dims.iter().copied().zip((0..).map(AffineExpr::dim)))
            .chain(symbols.iter().copied().zip((0..).map(AffineExpr::symbol)));
        if dims.len() + symbols.len() <= MOST_SCANNED {
            return { dims_then_symbols }.find(|&(known, _)| known == operand).map(|(_, expr)| expr);
        }
        self.0.get_or_insert_with(|| dims_then_symbols.collect()).get(&operand).cloned()
    }

    fn add(&mut self, operand: UnresolvedOperand, expr: AffineExpr) -> AffineExpr {
        if let Some(table) = &mut self.0 {
            table.insert(operand, expr.clone());
        }
        expr
    }
}
