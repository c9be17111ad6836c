//! Types whose values have no parts that an op can reach.

use mlirs_core::definition::Enumeration;
use mlirs_core::{AsmPrinter, Attribute, DialectType};

use crate::Opcode;
use crate::grammar::opcode_called;

macro_rules! handles {
    ($($(#[$doc:meta])* $ty:ident $name:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $ty;

        impl DialectType for $ty {
            const NAME: &'static str = $name;

            fn print(&self, _: &mut dyn AsmPrinter) {}
        }
    )*};
}

handles! {
    /// `!spirv.sampler`: how an image is filtered, and what lies beyond its edges.
    SamplerType "spirv.sampler";
    /// `!spirv.acceleration_structure`: the geometry that rays are traced against.
    AccelerationStructureType "spirv.acceleration_structure";
    /// `!spirv.ray_query`: the state of a ray that a shader traces itself.
    RayQueryType "spirv.ray_query";
}

/// `!spirv.instruction<"OpTypeHitObjectNV", []>`: a type that the dialect has no other way to say.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InstructionType {
    opcode: spirv::Op,
    words: Attribute,
}

impl InstructionType {
    /// `None` unless `opcode` names an instruction that declares such a type. `words` are as those of an
    /// [`InstructionOp`](crate::InstructionOp), without operands.
    pub fn new(opcode: &str, words: Vec<Attribute>) -> Option<Self> {
        let opcode = opcode_called(opcode.as_bytes()).filter(|opcode| opcode.is_type())?;
        // The sizes of a cooperative matrix may be specialization constants.
        let has_type = Opcode::from_value(opcode as u32).is_some_and(|own| own != Opcode::OpTypeCooperativeMatrixKHR);
        (!has_type).then(|| Self { opcode, words: Attribute::array(words) })
    }

    /// The number of its instruction.
    pub fn opcode(&self) -> u32 {
        self.opcode as u32
    }

    /// What follows the id of the type.
    pub fn words(&self) -> &[Attribute] {
        self.words.as_array().unwrap_or_default()
    }
}

impl DialectType for InstructionType {
    const NAME: &'static str = "spirv.instruction";

    fn print(&self, printer: &mut dyn AsmPrinter) {
        write!(printer, "<\"Op{:?}\", ", self.opcode);
        printer.print_attribute(&self.words);
        printer.write_str(">");
    }
}
