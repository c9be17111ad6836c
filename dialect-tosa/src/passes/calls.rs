//! Carries shapes into functions and out of them.

use hashbrown::HashMap;
use mlirs_core::base::with_room;
use mlirs_core::ir::Visibility;
use mlirs_core::{Attribute, BlockRef, Diagnostic, OpId, OpRef, Operation, Region, Type};
use mlirs_dialect_std::func::{CallOp, FuncOp, ReturnOp};

use super::analysis::{Analysis, widen_all};
use crate::sizes::narrowed;

/// The functions that have a body, and the types that they are about to get.
#[derive(Default)]
pub(super) struct Functions {
    signatures: HashMap<OpId, Signature>,
    /// Whether a signature has changed since a call relied on it.
    is_stale: bool,
}

struct Signature {
    /// `None` until the first call to a function that follows its callers.
    inputs: Option<Vec<Type>>,
    results: Vec<Type>,
    /// Every use is a call that is known, so it needs to take only what those pass.
    follows_callers: bool,
    /// Something other than a call refers to it, and may rely on its type.
    is_pinned: bool,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Running,
    Done,
}

impl Functions {
    /// Those in `root`, which may be one itself.
    pub(super) fn of(root: OpRef<'_>) -> Self {
        let signature = |function: FuncOp<'_>| {
            let ty = function.function_type();
            // The callers of `root` are out of reach.
            let is_pinned = function.as_op() == root && root.parent_op().is_some();
            let follows_callers = function.as_op().visibility() == Visibility::Private && !is_pinned;
            let (inputs, results) = ((!follows_callers).then(|| ty.inputs().to_vec()), ty.results().to_vec());
            (
                function.as_op().id(),
                Signature { inputs, results, follows_callers, is_pinned, progress: Progress::Waiting },
            )
        };
        let mut functions = Self { signatures: defined_functions(root).map(signature).collect(), is_stale: false };
        for op in root.walk().filter(|op| !op.is::<CallOp>()) {
            op.attributes().into_iter().for_each(|attribute| functions.pin_those_in(op, attribute.value()));
        }
        functions
    }

    pub(super) fn contains(&self, op: OpRef<'_>) -> bool {
        op.is::<FuncOp>() && self.signatures.contains_key(&op.id())
    }

    /// Makes `function` take exactly `inputs`, whatever its callers pass.
    pub(super) fn fix_inputs(&mut self, function: FuncOp<'_>, inputs: Vec<Type>) {
        if let Some(signature) = self.signatures.get_mut(&function.as_op().id()) {
            (signature.inputs, signature.follows_callers) = (Some(inputs), false);
        }
    }

    /// The new inputs and results of `function`.
    pub(super) fn signature(&self, function: OpRef<'_>) -> Option<(&[Type], &[Type])> {
        let signature = self.signatures.get(&function.id())?;
        Some((signature.inputs.as_deref()?, &signature.results))
    }

    fn pin_those_in(&mut self, op: OpRef<'_>, attribute: &Attribute) {
        if let Some(function) = op.lookup_symbol(attribute).and_then(Operation::cast::<FuncOp>)
            && let Some(signature) = self.signatures.get_mut(&function.as_op().id())
        {
            signature.is_pinned = true;
            self.fix_inputs(function, function.function_type().inputs().to_vec());
        }
        let entries = attribute.as_dictionary().into_iter().flatten().map(|entry| entry.value());
        for inner in attribute.as_array().into_iter().flatten().chain(entries) {
            with_room(|| self.pin_those_in(op, inner));
        }
    }
}

pub(crate) fn defined_functions(root: OpRef<'_>) -> impl Iterator<Item = FuncOp<'_>> {
    root.walk().filter_map(Operation::cast::<FuncOp>).filter(|function| !function.body().is_empty())
}

pub(crate) fn callee(call: CallOp<'_>) -> Option<FuncOp<'_>> {
    call.lookup_symbol(call.callee())?.cast()
}

impl Analysis {
    /// Visits all that is in `root` until no function's type changes any more.
    pub(super) fn program(&mut self, root: OpRef<'_>) {
        let mut functions: Vec<FuncOp<'_>> = defined_functions(root).collect();
        // A function that follows its callers starts from its own inputs only if nothing has called it by then.
        functions.sort_by_key(|function| self.functions.signature(function.as_op()).is_none());
        loop {
            self.functions.is_stale = false;
            self.functions.signatures.values_mut().for_each(|signature| signature.progress = Progress::Waiting);
            if !self.functions.contains(root) {
                root.regions().for_each(|region| self.region(region));
            }
            functions.iter().for_each(|&function| self.function(function));
            if !self.functions.is_stale {
                break;
            }
        }
    }

    pub(super) fn call(&mut self, call: CallOp<'_>) {
        let (op, passed) = (call.as_op(), self.types_of(call.arguments()));
        let Some(function) = callee(call) else { return };
        let id = function.as_op().id();
        let Some(signature) = self.functions.signatures.get_mut(&id) else { return };
        let inputs = signature.inputs.get_or_insert_with(|| passed.clone());
        if signature.follows_callers && widen_all(inputs, passed.iter().copied()) {
            self.functions.is_stale = true;
            if signature.progress == Progress::Done {
                signature.progress = Progress::Waiting;
            }
        }
        let unfit = passed.iter().zip(&*inputs).find(|(passed, input)| narrowed(**passed, input.shape()).is_none());
        if let Some(fault) =
            unfit.map(|(passed, input)| format!("passes '{passed}' to a function that takes '{input}'"))
        {
            self.blame(op, &Diagnostic::error(fault));
        }
        self.function(function);
        let signature = &self.functions.signatures[&id];
        let results = signature.results.clone();
        op.results().iter().zip(results).for_each(|(result, ty)| self.set(result, ty));
    }

    fn function(&mut self, function: FuncOp<'_>) {
        let (op, declared) = (function.as_op(), function.function_type());
        let Some(signature) = self.functions.signatures.get_mut(&op.id()) else { return };
        match signature.progress {
            Progress::Waiting => signature.progress = Progress::Running,
            // A call from inside sees results that are not known yet, so they stay as they are declared.
            Progress::Running if !signature.is_pinned => {
                (signature.is_pinned, signature.results) = (true, declared.results().to_vec());
                self.functions.is_stale = true;
                return;
            }
            Progress::Running | Progress::Done => return,
        }
        let inputs = signature.inputs.get_or_insert_with(|| declared.inputs().to_vec()).clone();
        function.body().arguments().iter().zip(inputs).for_each(|(argument, ty)| self.set(argument, ty));
        self.region(function.body());

        let returns = function.body().blocks().filter_map(BlockRef::last_op).filter(|last| last.is::<ReturnOp>());
        let returned = returns.map(|exit| self.types_of(exit.operands())).reduce(|mut all, others| {
            widen_all(&mut all, others);
            all
        });
        if let Some(signature) = self.functions.signatures.get_mut(&op.id()) {
            signature.progress = Progress::Done;
            signature.results =
                returned.filter(|_| !signature.is_pinned).unwrap_or_else(|| declared.results().to_vec());
        }
    }
}
