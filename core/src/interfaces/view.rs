//! Ops whose results are other ways to reach an operand's memory.

use crate::ir::{Operation, Value};

/// Gives, for a result of the op, the operand whose memory it shares.
pub struct ViewLike(pub for<'m> fn(Value<'m>) -> Option<Value<'m>>);

impl ViewLike {
    /// The first result is a view of the first operand.
    pub const OF_FIRST_OPERAND: Self =
        Self(|result| result.defining_op()?.operands().first().filter(|_| result.position() == 0));

    /// Each result is a view of the operand at its position.
    pub const OF_EACH_OPERAND: Self = Self(|result| result.defining_op()?.operands().get(result.position()));
}

impl<'m> Value<'m> {
    /// The value that it is a view or a cast of, if a [`ViewLike`] op defines it.
    pub fn view_source(self) -> Option<Value<'m>> {
        self.defining_op()?.interface::<ViewLike>()?.0(self)
    }

    /// The value that it is a view of, through any number of views; itself if it is none.
    pub fn underlying_memory(self) -> Value<'m> {
        // In a graph region the views may form a ring, so the walk also ends at a value that it has passed.
        let (mut ahead, mut behind, mut steps) = (self, self, 0usize);
        while let Some(source) = ahead.view_source().filter(|&source| source != behind) {
            (ahead, steps) = (source, steps + 1);
            if steps.is_power_of_two() {
                behind = ahead;
            }
        }
        ahead
    }
}
