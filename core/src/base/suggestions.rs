//! What the user probably meant.

use std::fmt::Display;

use crate::base::Diagnostic;

/// Each suggestion looks at every candidate, so only the errors that a user reads get one.
pub(crate) const MOST_SUGGESTIONS: usize = 50;
const LONGEST_NAME: usize = 100;

/// The one of `candidates` that is a slip of the keyboard away from `given`.
pub(crate) fn nearest<T: AsRef<[u8]>>(given: &[u8], candidates: impl IntoIterator<Item = T>) -> Option<T> {
    let most = (given.len() / 4).clamp(1, 3);
    let lower = given.get(..given.len().min(LONGEST_NAME))?.to_ascii_lowercase();
    let score = |candidate: T| {
        let name =
            Some(candidate.as_ref()).filter(|&name| name != given && name.len().abs_diff(given.len()) <= most)?;
        let distance =
            strsim::generic_damerau_levenshtein(&lower, &name[..name.len().min(LONGEST_NAME)].to_ascii_lowercase());
        (distance <= most && distance < given.len()).then_some((distance, candidate))
    };
    let scored = candidates.into_iter().filter_map(score);
    scored.min_by(|first, second| (first.0, first.1.as_ref()).cmp(&(second.0, second.1.as_ref()))).map(|(_, name)| name)
}

impl Diagnostic {
    pub(crate) fn suggesting(self, meant: Option<impl Display>) -> Self {
        meant.into_iter().fold(self, |error, meant| error.with_note(format_args!("did you mean '{meant}'?")))
    }
}
