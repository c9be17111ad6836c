//! The owner of a tree of operations.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::PackedOption;

use super::changes::Changes;
use super::ids::{Stamps, new_stamp};
use super::index::{BlockIndex, LocationIndex, OpIndex, ValueIndex};
use super::ranges::SourceRanges;
use super::storage::{Origin, Storage};
use super::surroundings::Surroundings;
use super::symbols::SymbolIndex;
use super::uses::UseLists;
use super::verifying::Verifying;
use crate::base::source::{Lines, Point};
use crate::base::{Diagnostic, FileName, Position, Result};
use crate::data::{Attribute, FileMetadata};
use crate::definition::Context;
use crate::ir::{BlockRef, OpRef, Operation, OperationState, Value, Walk};

/// A tree of operations, usually under a `builtin.module`.
///
/// Read it through the `Copy` views that [`root`](Self::root) leads to, and change it through [`edit`](Self::edit).
/// A view borrows the module; to keep hold of something across an edit, take its id.
pub struct Module {
    pub(crate) storage: Storage,
    /// There is none while it is being read.
    pub(crate) root: PackedOption<OpIndex>,
    /// Tells this module's ids from every other module's.
    pub(crate) stamp: u32,
    pub(super) stamps: Stamps,
    /// The size of the store when passes first ran on it, or when its memory was last reclaimed.
    pub(super) settled_size: Option<usize>,
    /// Only an excerpt has them.
    pub(super) surroundings: Option<Box<Surroundings>>,
    pub(crate) context: Context,
    pub(crate) lines: Option<Arc<Lines>>,
    pub(crate) ranges: Option<Arc<SourceRanges>>,
    /// The plain file locations that came from bytecode; see [`Origin::FIRST_POINT`].
    /// Each is an index in `files`, a line and a column.
    points: Vec<[u32; 3]>,
    files: Vec<FileName>,
    pub(crate) metadata: FileMetadata,
    pub(crate) input_release: Option<u32>,
    /// Whether the user said which release that is.
    pub(crate) is_release_named: bool,
    pub(crate) warnings: Vec<Diagnostic>,
    /// Those of them that verifying again would not find.
    pub(crate) syntax_warnings: Vec<Diagnostic>,
    pub(crate) verifying: Verifying,
    pub(crate) verified: AtomicBool,
    /// It is verified, and the verifier had not even a warning.
    pub(crate) flawless: AtomicBool,
    pub(crate) changes: Option<Changes>,
    /// Reading, verifying and printing need no use-lists, so they are made when first asked for.
    pub(crate) uses: OnceLock<UseLists>,
    pub(crate) symbols: OnceLock<SymbolIndex>,
}

impl Module {
    /// An empty `builtin.module`.
    pub fn new(context: &Context) -> Self {
        let mut module = Self::without_root(context);
        let body = module.storage.create_block();
        module.wrap_as_root(body, Origin::default());
        module
    }

    /// The outermost op.
    pub fn root(&self) -> OpRef<'_> {
        self.op_at(self.root.expect("a module that was read has a root"))
    }

    /// Every op, each before those inside it.
    pub fn walk(&self) -> Walk<'_> {
        self.root().walk()
    }

    /// The dialects that this module was made with.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The warnings from reading it.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.whole().warnings
    }

    pub(crate) fn without_root(context: &Context) -> Self {
        Self {
            storage: Storage::default(),
            root: None.into(),
            stamp: new_stamp(),
            stamps: Stamps::default(),
            settled_size: None,
            surroundings: None,
            context: context.clone(),
            lines: None,
            ranges: None,
            points: Vec::new(),
            files: Vec::new(),
            metadata: FileMetadata::default(),
            input_release: None,
            is_release_named: false,
            warnings: Vec::new(),
            syntax_warnings: Vec::new(),
            verifying: Verifying::default(),
            verified: AtomicBool::new(false),
            flawless: AtomicBool::new(false),
            changes: None,
            uses: OnceLock::new(),
            symbols: OnceLock::new(),
        }
    }

    /// A copy in which our ids are good.
    pub(crate) fn twin(&self) -> Self {
        Self { stamp: self.stamp, stamps: self.stamps.clone(), ..self.clone() }
    }

    /// Makes the root from `body`, the ops at the top of `file`. If it `wraps`, the root is always a `builtin.module`.
    pub(crate) fn choose_root(&mut self, body: BlockIndex, file: &FileName, wraps: bool) -> Result<()> {
        let mut ops = self.block_at(body).ops();
        match (ops.next(), ops.next()) {
            (Some(only), None) if !wraps || only.definition() == self.context.module_op => {
                let root = only.index;
                self.storage.unlink_op(root);
                self.root = root.into();
            }
            _ if wraps => {
                let location = self.storage.locations.push(Attribute::file_location(file, 0, 0));
                self.wrap_as_root(body, Origin::located(location));
            }
            (_, second) => {
                let count = self.block_at(body).ops().count();
                let message = format_args!("source must contain a single top-level operation, found: {count}");
                return Err(second.map_or_else(|| Diagnostic::error(message), |op| op.emit_error(message)));
            }
        }
        Ok(())
    }

    /// Makes the root a `builtin.module` around `body`, a block that is in no region.
    pub(crate) fn wrap_as_root(&mut self, body: BlockIndex, origin: Origin) {
        let mut state = OperationState::new(self.context.module_op);
        state.add_region();
        self.storage.link_block(&mut state.regions[0], body, None);
        self.root = self.storage.create_op(&mut state, origin).into();
    }

    /// Drops what was worked out from ops that have been added to or changed without the editor.
    pub(crate) fn forget_indexes(&mut self) {
        self.uses.take();
        self.symbols.take();
        self.changes = None;
    }

    #[inline]
    pub(crate) fn op_at(&self, index: OpIndex) -> OpRef<'_> {
        OpRef { module: self, index }
    }

    #[inline]
    pub(crate) fn block_at(&self, index: BlockIndex) -> BlockRef<'_> {
        BlockRef { module: self, index }
    }

    #[inline]
    pub(crate) fn value_at(&self, index: ValueIndex) -> Value<'_> {
        Value { module: self, index }
    }

    #[inline]
    pub(crate) fn maybe_op(&self, index: PackedOption<OpIndex>) -> Option<OpRef<'_>> {
        index.map(|index| self.op_at(index))
    }

    #[inline]
    pub(crate) fn maybe_block(&self, index: PackedOption<BlockIndex>) -> Option<BlockRef<'_>> {
        index.map(|index| self.block_at(index))
    }

    pub(crate) fn position(&self, offset: usize) -> Option<Position> {
        Some(self.lines.as_ref()?.position(offset))
    }

    pub(crate) fn explicit_location(&self, origin: Origin) -> Option<&Attribute> {
        self.storage.locations.get(origin.location.expand()?)
    }

    #[inline]
    pub(crate) fn add_point(&mut self, point: Point<'_>) -> LocationIndex {
        if self.files.last() != Some(point.file) {
            self.files.push(point.file.clone());
        }
        self.points.push([self.files.len() as u32 - 1, point.line, point.column]);
        LocationIndex::new(Origin::FIRST_POINT + self.points.len() - 1)
    }

    /// The line and column that stand for a location which is not kept as an attribute.
    pub(crate) fn point(&self, origin: Origin) -> Option<Point<'_>> {
        match origin.location.expand() {
            None => Some(self.lines.as_ref()?.point(origin.offset.expand()?.index())),
            Some(location) => {
                let [file, line, column] =
                    *self.whole().points.get(location.index().checked_sub(Origin::FIRST_POINT)?)?;
                Some(Point { file: &self.whole().files[file as usize], line, column })
            }
        }
    }

    pub(crate) fn location(&self, origin: Origin) -> Attribute {
        match self.point(origin) {
            Some(point) => Attribute::file_location(point.file, point.line, point.column),
            None => self.explicit_location(origin).cloned().unwrap_or_else(Attribute::unknown_location),
        }
    }

    /// Gives `diagnostic` the place of `origin`, unless it has one. The `loc(...)` goes into a note, since it names
    /// a file that the user may not have.
    #[cold]
    pub(crate) fn place(&self, mut diagnostic: Diagnostic, origin: Origin) -> Diagnostic {
        if diagnostic.offset().is_some() {
            return diagnostic;
        }
        if let Some(offset) = origin.offset.expand() {
            diagnostic = diagnostic.or_at(offset.index()).placed(&|offset| self.position(offset));
        }
        match origin.location.map(|_| self.location(origin)).filter(|location| !location.is_unknown_location()) {
            Some(location) if diagnostic.notes().is_empty() => diagnostic.with_note(format_args!("from {location}")),
            _ => diagnostic,
        }
    }
}

/// The copy is a module of its own: ids of the original do not name anything in it.
impl Clone for Module {
    fn clone(&self) -> Self {
        self.overstep();
        Self {
            storage: self.storage.clone(),
            root: self.root,
            lines: self.lines.clone(),
            ranges: self.ranges.clone(),
            points: self.points.clone(),
            files: self.files.clone(),
            metadata: self.metadata.clone(),
            input_release: self.input_release,
            is_release_named: self.is_release_named,
            warnings: self.warnings.clone(),
            syntax_warnings: self.syntax_warnings.clone(),
            ..Self::without_root(&self.context)
        }
    }
}
