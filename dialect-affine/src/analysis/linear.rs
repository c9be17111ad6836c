//! Weighted sums of integer variables, and comparisons of them.

use std::ops::{Add, Mul, Sub};

use smallvec::SmallVec;

/// A weighted sum of variables and a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    /// In the order of the variables, and none with the weight 0.
    pub(super) terms: SmallVec<[(usize, i128); 2]>,
    pub(super) constant: i128,
    /// If so, the rest means nothing, and no question about it has an answer.
    pub(crate) has_overflowed: bool,
}

/// `sum == 0` or `sum >= 0`.
#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(super) sum: Linear,
    pub(super) is_equality: bool,
}

impl Linear {
    pub(super) fn variable(position: usize) -> Self {
        Self { terms: [(position, 1)].into_iter().collect(), ..Self::default() }
    }

    pub(crate) fn as_constant(&self) -> Option<i128> {
        (self.terms.is_empty() && !self.has_overflowed).then_some(self.constant)
    }

    pub(crate) fn equals(&self, other: impl Into<Self>) -> Constraint {
        Constraint { sum: self - other, is_equality: true }
    }

    pub(crate) fn at_least(&self, other: impl Into<Self>) -> Constraint {
        Constraint { sum: self - other, is_equality: false }
    }

    pub(crate) fn below(&self, other: impl Into<Self>) -> Constraint {
        other.into().at_least(self + 1)
    }

    fn plus_multiple(&self, other: &Self, factor: i128) -> Self {
        let checked = || {
            let mut sum = self.clone();
            sum.constant = sum.constant.checked_add(other.constant.checked_mul(factor)?)?;
            for &(variable, weight) in &other.terms {
                let weight = weight.checked_mul(factor)?;
                match sum.terms.binary_search_by_key(&variable, |term| term.0) {
                    Ok(at) => sum.terms[at].1 = sum.terms[at].1.checked_add(weight)?,
                    Err(at) => sum.terms.insert(at, (variable, weight)),
                }
            }
            sum.terms.retain(|term| term.1 != 0);
            (!other.has_overflowed).then_some(sum)
        };
        checked().unwrap_or(Self { has_overflowed: true, ..Self::default() })
    }
}

impl Constraint {
    /// Whether it holds, if no variable matters.
    pub(crate) fn as_constant(&self) -> Option<bool> {
        self.sum.as_constant().map(|value| value == 0 || (value > 0 && !self.is_equality))
    }

    /// The ways in which it can fail.
    pub(crate) fn negations(&self) -> impl Iterator<Item = Self> + use<> {
        let above = self.is_equality.then(|| self.sum.at_least(1));
        std::iter::once(self.sum.below(0)).chain(above)
    }
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Self {
        Self { constant: constant.into(), ..Self::default() }
    }
}

impl From<&Linear> for Linear {
    fn from(sum: &Linear) -> Self {
        sum.clone()
    }
}

macro_rules! operators {
    ($($receiver:ty),*) => {$(
        impl<T: Into<Linear>> Add<T> for $receiver {
            type Output = Linear;

            fn add(self, right: T) -> Linear {
                self.plus_multiple(&right.into(), 1)
            }
        }

        impl<T: Into<Linear>> Sub<T> for $receiver {
            type Output = Linear;

            fn sub(self, right: T) -> Linear {
                self.plus_multiple(&right.into(), -1)
            }
        }

        impl Mul<i64> for $receiver {
            type Output = Linear;

            fn mul(self, factor: i64) -> Linear {
                Linear::default().plus_multiple(&self, factor.into())
            }
        }
    )*};
}
operators!(Linear, &Linear);
