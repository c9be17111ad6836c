//! Errors, warnings and their notes.

use std::fmt;

use crate::base::FileName;

/// A result whose error is one [`Diagnostic`].
pub type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The input is refused.
    Error,
    /// The input is accepted, although its specification forbids it.
    Warning,
    /// More about the diagnostic that holds it.
    Note,
    /// Information.
    Remark,
}

/// A place in an input text. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The input's name.
    pub file: FileName,
    /// The line.
    pub line: u32,
    /// The column.
    pub column: u32,
}

/// An error or a warning, with its place in the input and its notes.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    message: String,
    offset: Option<usize>,
    position: Option<Position>,
    notes: Vec<Diagnostic>,
}

impl Diagnostic {
    /// An error that has no place yet. The parser or verifier that receives it places it at the op in hand.
    #[cold]
    pub fn error(message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Parts { severity: Severity::Error, message, offset: None, position: None, notes: Vec::new() }))
    }

    /// An error at a byte offset of the input.
    #[cold]
    pub(crate) fn at(offset: usize, message: impl fmt::Display) -> Self {
        Self::error(message).or_at(offset)
    }

    /// Adds a note that has no place of its own.
    #[must_use]
    pub fn with_note(self, message: impl fmt::Display) -> Self {
        self.with_related(Self::error(message))
    }

    /// Adds `other` as a note, at its own place.
    #[must_use]
    pub fn with_related(mut self, mut other: Diagnostic) -> Self {
        other.0.notes.clear();
        self.0.notes.push(other.with_severity(Severity::Note));
        self
    }

    /// Changes the severity.
    #[must_use]
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The message, without place or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where in the input text it points. In bytecode that is line 0, and IR that was built has no such place.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    /// The byte offset in the input at which it points.
    pub fn offset(&self) -> Option<usize> {
        self.0.offset
    }

    /// The notes, in order.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }

    /// An error if it was a warning.
    pub(crate) fn hardened(self) -> Self {
        if self.severity() == Severity::Warning { self.with_severity(Severity::Error) } else { self }
    }

    pub(crate) fn or_at(mut self, offset: usize) -> Self {
        self.0.offset.get_or_insert(offset);
        self
    }

    /// Gives it the place of `other`.
    pub(crate) fn placed_like(mut self, other: &Self) -> Self {
        (self.0.offset, self.0.position) = (other.0.offset, other.0.position.clone());
        self
    }

    /// Places it at the start of `file`, unless it has a place.
    pub(crate) fn in_file(mut self, file: &FileName) -> Self {
        self.0.position.get_or_insert_with(|| Position { file: file.clone(), line: 1, column: 1 });
        self
    }

    /// Moves it from a part of the input to the whole, in which that part starts at `start`.
    pub(crate) fn shifted(mut self, start: usize) -> Self {
        self.0.offset = Some(start + self.0.offset.unwrap_or(0));
        self.0.notes.iter_mut().for_each(|note| note.0.offset = None);
        self
    }

    /// Places it in a file that has no lines, such as one of bytecode.
    pub(crate) fn in_binary(mut self, file: &FileName, format: &str) -> Self {
        if let Some(offset) = self.0.offset {
            self.0.message = format!("at byte {offset} of the {format}: {}", self.0.message);
        }
        self.0.position = Some(Position { file: file.clone(), line: 0, column: 0 });
        self
    }

    /// Works out the line and column of this diagnostic and its notes.
    pub(crate) fn placed(mut self, position_of: &dyn Fn(usize) -> Option<Position>) -> Self {
        self.0.position = self.0.position.take().or_else(|| position_of(self.0.offset?));
        self.0.notes = std::mem::take(&mut self.0.notes).into_iter().map(|note| note.placed(position_of)).collect();
        self
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Remark => "remark",
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position() {
            write!(f, "{position}: ")?;
        }
        write!(f, "{}: {}", self.severity(), self.message())?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

/// Everything that a failed parse, verification or pass reported, in source order. At least one is an error.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Judges what was found while giving a verdict or making an artefact: every warning is an error, unless the
    /// user chose to be `lenient`. `Ok` holds the warnings.
    pub fn verdict(all: Vec<Diagnostic>, lenient: bool) -> Result<Vec<Diagnostic>, Self> {
        Self::judge(all, !lenient)
    }

    /// `Ok` with the warnings if `all` holds no error. Under `strict`, every warning becomes one.
    pub(crate) fn judge(mut all: Vec<Diagnostic>, strict: bool) -> Result<Vec<Diagnostic>, Self> {
        all.sort_by_key(|diagnostic| diagnostic.offset().unwrap_or(usize::MAX));
        if strict {
            all = all.into_iter().map(Diagnostic::hardened).collect();
        }
        all.dedup();
        if all.iter().any(|diagnostic| diagnostic.severity() == Severity::Error) { Err(Self(all)) } else { Ok(all) }
    }
}

impl std::ops::Deref for Diagnostics {
    type Target = [Diagnostic];

    fn deref(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().enumerate().try_for_each(|(i, each)| write!(f, "{}{each}", if i == 0 { "" } else { "\n" }))
    }
}

impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}
