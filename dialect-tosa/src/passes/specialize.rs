//! `--tosa-specialize`.

use std::collections::BTreeMap;

use hashbrown::HashSet;
use mlirs_core::definition::PassOptions;
use mlirs_core::ir::Visibility;
use mlirs_core::{
    DYNAMIC, Diagnostic, Module, OpId, OpRef, Operation, Pass, PassDefinition, Region, Result, Value, ValueId,
};
use mlirs_dialect_std::func::FuncOp;
use mlirs_dialect_std::tensor::CastOp;

use super::analysis::Analysis;
use super::calls::{Functions, defined_functions};
use super::rewrite::Rewrite;
use super::shape_constants;
use crate::attributes::joined;
use crate::inference::Precision;
use crate::sizes::{Shown, narrowed};
use crate::validate::warn_of_wrong_values;

/// `--tosa-specialize='arg0=4x96x96x3 func=main'`: see [`Specialize`].
pub(crate) static SPECIALIZE: PassDefinition = PassDefinition::new(
    "tosa-specialize",
    "Infer every shape that the TOSA rules give, from optional input shapes: arg0=4x96x96x3 arg1=?x128 func=NAME",
    |options| Ok(Box::new(Specialize::from_options(options)?)),
);

/// Infers shapes as precisely as the TOSA rules allow, through calls too. It updates the types of functions, removes
/// each `tensor.cast` that has nothing left to change, and makes a constant without a -1 of each shape that is known.
/// It fails on values that no target allows, such as an index out of range.
///
/// ```
/// use mlirs_dialect_tosa::mlirs_core::{Context, DYNAMIC, PassManager};
/// use mlirs_dialect_tosa::{DIALECT, Specialize};
///
/// let context = Context::new().with(&DIALECT);
/// let mut module = context.parse_str(
///     "func.func @main(%x: tensor<?x?xf32>) -> tensor<*xf32> {
///        %y = tosa.exp %x : (tensor<?x?xf32>) -> tensor<*xf32>
///        return %y : tensor<*xf32>
///      }",
/// )?;
/// PassManager::new(&context).add_pass("specialize", Specialize::new().argument(0, [4, DYNAMIC])).run(&mut module)?;
/// assert!(module.to_string().contains("@main(%arg0: tensor<4x?xf32>) -> tensor<4x?xf32>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Specialize {
    function: Option<String>,
    shapes: BTreeMap<usize, Vec<i64>>,
}

impl Specialize {
    /// A pass that starts from the input shapes that the functions have.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the entry function. Without this it is the only function, or else the only public one.
    #[must_use]
    pub fn function(self, name: impl Into<String>) -> Self {
        Self { function: Some(name.into()), ..self }
    }

    /// Sets the shape of an argument of the entry function. A [`DYNAMIC`] size stays as it is.
    #[must_use]
    pub fn argument(mut self, index: usize, shape: impl IntoIterator<Item = i64>) -> Self {
        self.shapes.insert(index, shape.into_iter().collect());
        self
    }

    fn from_options(options: &mut PassOptions) -> Result<Self> {
        let function = options.take("func").map(|name| name.strip_prefix('@').unwrap_or(&name).to_owned());
        let mut shapes = BTreeMap::new();
        for (name, value) in options.rest() {
            let error = |reason: &str| Diagnostic::error(format_args!("option '{name}' of 'tosa-specialize' {reason}"));
            let index = name.strip_prefix("arg").and_then(parse_digits);
            let index = index.ok_or_else(|| error("does not exist; the options are arg0, arg1, ... and func"))?;
            let shape = parse_shape(&value);
            let shape = shape.ok_or_else(|| error(&format!("must be a shape such as 4x?x3, not '{value}'")))?;
            if shapes.insert(index, shape).is_some() {
                return Err(error("is given twice"));
            }
        }
        Ok(Self { function, shapes })
    }

    fn entry<'m>(&self, root: OpRef<'m>) -> Result<FuncOp<'m>> {
        let all: Vec<FuncOp<'m>> = defined_functions(root).collect();
        let is_wanted = |function: &FuncOp<'m>| match &self.function {
            Some(name) => function.sym_name() == name.as_bytes(),
            None => all.len() == 1 || function.as_op().visibility() == Visibility::Public,
        };
        let found: Vec<FuncOp<'m>> = all.iter().copied().filter(is_wanted).collect();
        // A module that the file only implies has no line to point at.
        let first = found.first().or(all.first()).map(|function| function.as_op());
        Err(first.or_else(|| root.walk().nth(1)).unwrap_or(root).emit_error(match (&*found, &self.function) {
            (&[entry], _) => return Ok(entry),
            _ if all.is_empty() => "there is no function with a body to specialize".into(),
            ([], Some(name)) => format!("there is no function @{name} with a body, only {}", names(&all)),
            (_, Some(name)) => format!("several modules have a function @{name}; run the pass on one of them"),
            ([], None) => format!("no function is public; choose the entry among {} with func=NAME", names(&all)),
            (_, None) => {
                format!("several functions are public; choose the entry among {} with func=NAME", names(&found))
            }
        }))
    }

    /// Gives the entry function its input shapes. Returns the arguments that they were given for.
    fn set_inputs(&self, root: OpRef<'_>, functions: &mut Functions) -> Result<Vec<ValueId>> {
        if self.shapes.is_empty() && self.function.is_none() {
            return Ok(Vec::new());
        }
        let entry = self.entry(root)?;
        let (arguments, mut inputs) = (entry.body().arguments(), entry.function_type().inputs().to_vec());
        for (&index, shape) in &self.shapes {
            let missing =
                || entry.emit_op_error(format_args!("has no argument #{index}, as it takes {}", arguments.len()));
            let argument = arguments.get(index).ok_or_else(missing)?;
            let is_possible = argument.ty().is_tensor() && shape.iter().all(|&size| size > 0 || size == DYNAMIC);
            inputs[index] = narrowed(argument.ty(), Some(shape)).filter(|_| is_possible).ok_or_else(|| {
                let error =
                    entry.emit_op_error(format_args!("cannot take the shape [{}] as argument #{index}", Shown(shape)));
                error.with_related(
                    argument.emit_error(format_args!("argument #{index} has the type '{}'", argument.ty())),
                )
            })?;
        }
        functions.fix_inputs(entry, inputs);
        Ok(self.shapes.keys().map(|&index| arguments.at(index).id()).collect())
    }
}

impl Pass for Specialize {
    fn gives_verdict(&self) -> bool {
        true
    }

    fn run(&self, module: &mut Module, root: OpId, diagnostics: &mut Vec<Diagnostic>) -> Result<()> {
        let (top, mut analysis) = (module.op(root)?, Analysis::new(Precision::Exact));
        analysis.functions = Functions::of(top);
        let given = self.set_inputs(top, &mut analysis.functions)?;
        analysis.program(top);
        Rewrite::plan(&analysis, top).apply(module)?;

        // Later errors mostly follow from the first.
        let Analysis { types, mut faults, .. } = analysis;
        let has_new_operands = |op: OpRef<'_>| op.operands().iter().any(|each| types.contains_key(&each.id()));
        // A cast that cannot be made is the fault of the op that needs it.
        let is_changed = |op: OpRef<'_>| !op.regions().is_empty() || (has_new_operands(op) && !op.is::<CastOp>());
        for op in module.op(root)?.walk() {
            if let Some(error) = faults.remove(&op.id()).or_else(|| is_changed(op).then(|| op.verify().err())?) {
                return Err(with_sources(error, op, &given));
            }
        }
        remove_needless_casts(module, root)?;
        shape_constants::resolve(module, root, diagnostics)?;
        warn_of_wrong_values(module.op(root)?, diagnostics);
        Ok(())
    }
}

fn parse_digits<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.parse().ok().filter(|_| text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// `4x?x3`, or nothing for a scalar.
fn parse_shape(text: &str) -> Option<Vec<i64>> {
    let size = |text: &str| if text == "?" { Some(DYNAMIC) } else { parse_digits(text).filter(|&size| size > 0) };
    if text.is_empty() { Some(Vec::new()) } else { text.split('x').map(size).collect() }
}

fn names(functions: &[FuncOp<'_>]) -> String {
    const MOST_LISTED: usize = 8;
    let name = |function: &FuncOp<'_>| mlirs_core::Attribute::symbol_ref(function.sym_name());
    joined(functions.iter().take(MOST_LISTED).map(name)) + if functions.len() > MOST_LISTED { ", …" } else { "" }
}

/// Adds a note for each of the `given` arguments that `op` depends on, or for all if it is in another function.
fn with_sources(error: Diagnostic, op: OpRef<'_>, given: &[ValueId]) -> Diagnostic {
    let (mut seen, mut pending) = (HashSet::new(), vec![op]);
    while let Some(user) = pending.pop() {
        let owner = |value: Value<'_>| value.defining_op().or_else(|| value.parent_block()?.parent_op()).map(OpRef::id);
        let inner = user.regions().flat_map(Region::blocks).filter_map(|block| block.last_op());
        let operands =
            user.operands().iter().chain(inner.filter(|_| !user.is::<FuncOp>()).flat_map(Operation::operands));
        let owners = operands.filter(|value| seen.insert(value.id())).filter_map(owner);
        pending.extend(owners.filter_map(|owner| op.module().op(owner).ok()));
    }
    let is_elsewhere = |argument: &Value<'_>| argument.parent_region().is_some_and(|body| !body.contains(op));
    let given = given.iter().filter_map(|&argument| op.module().value(argument).ok());
    given.filter(|argument| seen.contains(&argument.id()) || is_elsewhere(argument)).fold(error, |error, argument| {
        let (index, ty) = (argument.position(), argument.ty());
        error.with_related(argument.emit_error(format_args!("argument #{index} was specialized to '{ty}'")))
    })
}

fn remove_needless_casts(module: &mut Module, root: OpId) -> Result<()> {
    let is_needless = |op: &OpRef<'_>| op.is::<CastOp>() && op.operand(0).ty() == op.result_at(0).ty();
    let casts: Vec<OpId> = module.op(root)?.walk().filter(is_needless).map(OpRef::id).collect();
    for cast in casts {
        let view = module.op(cast)?;
        let source = view.operand(0).id();
        // Only where dominance means nothing can a cast be its own source.
        if source != view.result_at(0).id() {
            module.edit().replace_op(cast, &[source])?;
        }
    }
    Ok(())
}
