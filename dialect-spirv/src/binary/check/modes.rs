//! The execution modes that an entry point may have, and those that it must have.

use hashbrown::HashSet;
use spirv::Op;

use super::{Checker, Instruction, alternatives, demand};
use crate::ExecutionMode::{self, *};
use crate::ExecutionModel::{self, *};
use crate::grammar::{Feature, OperandKind};

/// Modes of which an entry point has at most one.
struct Choice {
    modes: &'static [ExecutionMode],
    is_required: bool,
}

const fn one_of(modes: &'static [ExecutionMode]) -> Choice {
    Choice { modes, is_required: true }
}

const fn at_most_one_of(modes: &'static [ExecutionMode]) -> Choice {
    Choice { modes, is_required: false }
}

const INTERLOCKS: &[ExecutionMode] = &[
    PixelInterlockOrderedEXT,
    PixelInterlockUnorderedEXT,
    SampleInterlockOrderedEXT,
    SampleInterlockUnorderedEXT,
    ShadingRateInterlockOrderedEXT,
    ShadingRateInterlockUnorderedEXT,
];

const OF_FRAGMENT: &[Choice] = &[
    one_of(&[OriginUpperLeft, OriginLowerLeft]),
    at_most_one_of(&[DepthGreater, DepthLess, DepthUnchanged]),
    at_most_one_of(INTERLOCKS),
    at_most_one_of(&[StencilRefUnchangedFrontAMD, StencilRefGreaterFrontAMD, StencilRefLessFrontAMD]),
    at_most_one_of(&[StencilRefUnchangedBackAMD, StencilRefGreaterBackAMD, StencilRefLessBackAMD]),
];

const OF_TESSELLATION: &[Choice] = &[
    at_most_one_of(&[SpacingEqual, SpacingFractionalEven, SpacingFractionalOdd]),
    at_most_one_of(&[Triangles, Quads, Isolines]),
    at_most_one_of(&[VertexOrderCw, VertexOrderCcw]),
];

const OF_GEOMETRY: &[Choice] = &[
    one_of(&[InputPoints, InputLines, InputLinesAdjacency, Triangles, InputTrianglesAdjacency]),
    one_of(&[OutputPoints, OutputLineStrip, OutputTriangleStrip]),
];

const OF_MESH: &[Choice] = &[
    one_of(&[OutputPoints, OutputLinesEXT, OutputTrianglesEXT]),
    one_of(&[OutputVertices]),
    one_of(&[OutputPrimitivesEXT]),
];

impl<'m> Checker<'_, 'm> {
    pub(super) fn check_modes(&mut self, entry: &Instruction<'_, 'm>, settings: &[&Instruction<'_, 'm>]) {
        let Some(model) = entry.case::<ExecutionModel>(0) else { return };
        let mut seen = HashSet::new();
        for (setting, mode) in settings.iter().filter_map(|&setting| Some((setting, setting.case(1)?))) {
            if let Some(models) = models_with(mode).filter(|models| !models.contains(&model)) {
                self.object(
                    setting,
                    format_args!("sets '{mode}', which is only for the model {}", alternatives(models)),
                );
            }
            // These are set once for each width of floats.
            let is_of_floats = (DenormPreserve..=RoundingModeRTZ).contains(&mode)
                || (RoundingModeRTPINTEL..=FloatingPointModeIEEEINTEL).contains(&mode);
            let is_new = seen.insert((mode, if is_of_floats { setting.word(2) } else { 0 }));
            demand!(self, setting, is_new, "sets '{mode}' a second time");
            self.check_mode_arguments(setting, mode);
        }
        let choices = match model {
            Fragment => OF_FRAGMENT,
            TessellationControl | TessellationEvaluation => OF_TESSELLATION,
            Geometry => OF_GEOMETRY,
            MeshEXT => OF_MESH,
            _ => &[],
        };
        for &Choice { modes, is_required } in choices {
            let count = modes.iter().filter(|&&mode| seen.contains(&(mode, 0))).count();
            demand!(self, entry, count <= 1, "may have only one of the execution modes {}", alternatives(modes));
            demand!(self, entry, count > 0 || !is_required, "needs the execution mode {}", alternatives(modes));
        }
    }

    fn check_mode_arguments(&mut self, setting: &Instruction<'_, 'm>, mode: ExecutionMode) {
        let (binary, arguments) = (self.binary, &setting.operands[2..]);
        let has_ids = setting.opcode == Op::ExecutionModeId;
        let is_integer = |&id: &u32| binary.definition(id).opcode.is_constant() && binary.type_of(id).is_integer();
        let takes_ids = Feature::Case(OperandKind::ExecutionMode, setting.word(1)).takes_ids();
        demand!(self, setting, !has_ids || takes_ids, "sets '{mode}' to constants, but it takes plain numbers");
        demand!(self, setting, !has_ids || arguments.iter().all(is_integer), "must set '{mode}' to constant integers");
        let is_zero = |&word: &u32| if has_ids { binary.constant(word) == Some(0) } else { word == 0 };
        let is_empty = matches!(mode, LocalSize | LocalSizeId) && arguments.iter().any(is_zero);
        demand!(self, setting, !is_empty, "sets '{mode}' to a workgroup without invocations");
    }
}

/// `None` if any model may have `mode`.
fn models_with(mode: ExecutionMode) -> Option<&'static [ExecutionModel]> {
    Some(match mode {
        Invocations | InputPoints | InputLines | InputLinesAdjacency | InputTrianglesAdjacency => &[Geometry],
        OutputLineStrip | OutputTriangleStrip => &[Geometry],
        OutputPoints => &[Geometry, MeshEXT, MeshNV],
        SpacingEqual
        | SpacingFractionalEven
        | SpacingFractionalOdd
        | VertexOrderCw
        | VertexOrderCcw
        | PointMode
        | Quads
        | Isolines => &[TessellationControl, TessellationEvaluation],
        Triangles => &[Geometry, TessellationControl, TessellationEvaluation],
        OutputVertices => &[Geometry, TessellationControl, TessellationEvaluation, MeshEXT, MeshNV],
        OutputLinesEXT | OutputTrianglesEXT | OutputPrimitivesEXT => &[MeshEXT, MeshNV],
        PixelCenterInteger | EarlyFragmentTests | DepthReplacing | EarlyAndLateFragmentTestsAMD => &[Fragment],
        PostDepthCoverage | StencilRefReplacingEXT => &[Fragment],
        _ if OF_FRAGMENT.iter().any(|choice| choice.modes.contains(&mode)) => &[Fragment],
        LocalSizeHint | LocalSizeHintId | VecTypeHint | ContractionOff => &[Kernel],
        LocalSize | LocalSizeId => &[GLCompute, Kernel, TaskEXT, MeshEXT, TaskNV, MeshNV],
        _ => return None,
    })
}
