//! The `signal` dialect: sound that is recorded and then processed.

pub mod rewriting;

use mlirs_core::constraints::{I64Attr, TENSOR};
use mlirs_core::*;

grammar!("signal.pest");

pub static DIALECT: Dialect = Dialect::new("signal")
    .ops(&[OPS, rewriting::OPS])
    .types(&[&TypeDefinition::new(DeviceType::NAME, Rule::device_type.id(), parse_device)])
    .attributes(&[&AttributeDefinition::new(Gain::NAME, Rule::gain_attribute.id(), parse_gain)])
    .passes(&[
        &PassDefinition::new("drop-idle-maps", "Drop maps that change nothing", |_| Ok(Box::new(DropIdleMaps))),
        &rewriting::SIMPLIFY,
    ])
    .needs(rewriting::register);

/// `!signal.device<2 channels>`
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DeviceType(pub i64);

impl DialectType for DeviceType {
    const NAME: &str = "signal.device";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<{} channels>", self.0);
    }
}

fn parse_device(parser: &mut dyn AsmParser) -> Result<Type> {
    match parser.parse_integer()? {
        ..1 => Err(parser.emit_error("a device has at least one channel")),
        channels => Ok(Type::new(DeviceType(channels))),
    }
}

/// `#signal.gain<-6 dB>`
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Gain(pub i64);

impl DialectAttribute for Gain {
    const NAME: &str = "signal.gain";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<{} dB>", self.0);
    }
}

fn parse_gain(parser: &mut dyn AsmParser) -> Result<Attribute> {
    Ok(Attribute::new(Gain(parser.parse_integer()?)))
}

attribute_constraints! {
    pub GainAttr: "a gain" = |attribute| -> &'a Gain { attribute.downcast() }
}

const DEVICE: TypeConstraint = TypeConstraint::new("a device", Type::is::<DeviceType>);
const SAMPLE: TypeConstraint = TypeConstraint::new("a sample", |ty| ty == Type::f32());

ops! {
    static OPS;
    {
        /// Records `length` samples on each channel.
        RecordOp "signal.record";
    } {
        operands { device: DEVICE }
        results { sound: TENSOR }
        attributes { length: I64Attr, gain[?]: GainAttr }
        .syntax(Rule::record.syntax())
        .infer_shapes(infer_record)
        .checks(&[checks::inferred_result_shapes])
    }
    {
        /// Runs its body on each sample.
        MapOp "signal.map";
    } {
        operands { input: TENSOR }
        results { output: TENSOR }
        regions { body: OneBlock }
        .syntax(Syntax::new(Rule::map.id(), parse_map, print_map))
        .implicit_terminator("signal.yield")
        .checks(&[verify_map])
    }
    {
        /// Gives the new sample. It has only the generic form.
        YieldOp "signal.yield";
    } {
        operands { sample: SAMPLE }
        .traits(&[Traits::TERMINATOR])
        .parents(&["signal.map"])
    }
}

fn infer_record(input: &InferenceInput<'_>) -> Result<Vec<ShapedTypeComponents>> {
    let length = input.attributes.require::<I64Attr>("length")?;
    match input.operands.ty(0)?.downcast() {
        Some(&DeviceType(channels)) if length >= 0 => {
            Ok(vec![ShapedTypeComponents::ranked([channels, length]).with_element_type(Type::f32())])
        }
        _ => Err(Diagnostic::error("needs a device, and a length that is not negative")),
    }
}

fn parse_map(parser: &mut dyn OpAsmParser, state: &mut OperationState) -> Result<()> {
    let (input, ty) = (parser.parse_operand()?, parser.parse_type()?);
    let sample = parser.parse_untyped_argument(ty.element_type())?;
    parser.resolve_operand(input, ty, state)?;
    state.add_result_type(ty);
    parser.parse_region(state, &[sample])?;
    parser.parse_attributes(state)
}

fn print_map(printer: &mut dyn OpAsmPrinter, op: OpRef<'_>) -> Result<()> {
    let map = op.try_cast::<MapOp>()?;
    emit!(printer, " ", map.input(), " : ", map.input().ty(), " as ", map.body().arguments(), " ");
    printer.print_region(map.body(), RegionStyle::BODY);
    printer.print_attributes(op, &[]);
    Ok(())
}

fn verify_map(op: OpRef<'_>) -> Result<()> {
    let map = op.try_cast::<MapOp>()?;
    let ty = map.input().ty();
    ensure!(op, ty == map.output().ty(), "must keep the type '{ty}'");
    ensure!(op, map.body().arguments().types().eq([ty.element_type()]), "needs a body that takes one sample");
    Ok(())
}

struct DropIdleMaps;

impl Pass for DropIdleMaps {
    fn run(&self, module: &mut Module, root: OpId, _: &mut Vec<Diagnostic>) -> Result<()> {
        let only_yields = |map: &MapOp<'_>| {
            let first = map.body().ops().next().and_then(OpRef::cast::<YieldOp>);
            first.map(YieldOp::sample) == map.body().arguments().first()
        };
        let maps = module.op(root)?.walk().filter_map(OpRef::cast::<MapOp>);
        let idle: Vec<OpId> = maps.filter(only_yields).map(|map| map.as_op().id()).collect();
        let mut editor = module.edit();
        for map in idle {
            let input = editor.op(map)?.operand(0).id();
            editor.replace_op(map, &[input])?;
        }
        Ok(())
    }
}
