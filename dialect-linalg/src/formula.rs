//! The notation for the loops and the indexing maps of a named op.

use mlirs_core::Attributes;
use mlirs_core::affine::{AffineExpr, AffineMap};
use mlirs_core::definition::OpDefinition;

use crate::IteratorType;
use crate::attributes::declared;

/// `"mnK: mK, Kn, mn"` is a matrix product. Each loop is a letter, which is a capital for a reduction. After the colon
/// come the subscripts of each operand, and spaces only help the eye.
///
/// `h+H` is a window. The first has the first of the op's `strides` and `dilations` as its factors, and so on.
#[derive(Clone, Copy)]
pub(crate) struct Formula(pub(crate) &'static str);

impl Formula {
    pub(crate) fn iterator_types(self) -> Vec<IteratorType> {
        let type_of =
            |letter: u8| if letter.is_ascii_uppercase() { IteratorType::Reduction } else { IteratorType::Parallel };
        self.parts().0.bytes().map(type_of).collect()
    }

    pub(crate) fn maps(self, definition: &OpDefinition, attributes: Attributes<'_>) -> Vec<AffineMap> {
        let (loops, operands) = self.parts();
        let dim = |letter: char| AffineExpr::dim(loops.find(letter).unwrap_or_default() as u32);
        let step = |name, window| declared(definition, attributes, name)?.as_dense()?.integer(window)?.to_i64();
        let map = |subscripts: &str| {
            let (mut results, mut window) = (Vec::new(), 0);
            let mut letters = subscripts.chars().filter(|&letter| letter != ' ').peekable();
            while let Some(letter) = letters.next() {
                let Some(offset) = letters.next_if_eq(&'+').and_then(|_| letters.next()) else {
                    results.push(dim(letter));
                    continue;
                };
                let [stride, dilation] = ["strides", "dilations"].map(|name| step(name, window).unwrap_or(1));
                results.push(dim(letter) * stride + dim(offset) * dilation);
                window += 1;
            }
            AffineMap::new(loops.len() as u32, 0, results)
        };
        operands.split(',').map(map).collect()
    }

    pub(crate) fn has_window(self) -> bool {
        self.0.contains('+')
    }

    fn parts(self) -> (&'static str, &'static str) {
        self.0.split_once(':').unwrap_or_default()
    }
}
