//! The ops of a module and the values between them, in the DOT language of Graphviz.

use std::fmt::Write;

use hashbrown::{HashMap, HashSet};

use super::printable;
use crate::base::with_room;
use crate::data::{Attribute, DYNAMIC, Type};
use crate::definition::Traits;
use crate::ir::{BlockId, BlockRef, OpId, OpRef, Operation, Region, Value, ValueId};

/// A constant with more elements than this is shown by its type alone.
const MOST_ELEMENTS: usize = 6;
const LONGEST_NAME: usize = 80;
/// Graphviz refuses a long string, and nobody would read it.
const LONGEST_LABEL: usize = 4000;

/// What [`OpRef::to_graph`] shows.
#[derive(Clone, Debug)]
pub struct GraphOptions {
    longest_text: usize,
    attributes: bool,
    types: bool,
    data_flow: bool,
    control_flow: bool,
}

impl Default for GraphOptions {
    fn default() -> Self {
        Self { longest_text: 20, attributes: true, types: true, data_flow: true, control_flow: false }
    }
}

impl GraphOptions {
    /// Cuts the text of an attribute or an element type after this many characters; 20 by default.
    #[must_use]
    pub fn longest_text(self, longest_text: usize) -> Self {
        Self { longest_text, ..self }
    }

    /// Lists attributes and constant operands in each op's box. On by default.
    #[must_use]
    pub fn attributes(self, attributes: bool) -> Self {
        Self { attributes, ..self }
    }

    /// Writes shapes and types on the edges. On by default.
    #[must_use]
    pub fn types(self, types: bool) -> Self {
        Self { types, ..self }
    }

    /// Draws an edge for each use of a value. On by default.
    #[must_use]
    pub fn data_flow(self, data_flow: bool) -> Self {
        Self { data_flow, ..self }
    }

    /// Draws a dashed edge from each op to the next. Off by default; a branch always has its edges.
    #[must_use]
    pub fn control_flow(self, control_flow: bool) -> Self {
        Self { control_flow, ..self }
    }
}

impl OpRef<'_> {
    /// A graph of this op, which must be valid, and of all in it. A constant is shown in the boxes of its users.
    pub fn to_graph(self, options: &GraphOptions) -> String {
        let mut graph = Graph {
            options,
            text:
                "digraph G {\nfontname = \"Helvetica\"; fontsize = 12; labeljust = l; color = gray; ranksep = 0.25;\n\
                   node [fontname = \"Helvetica\", fontsize = 11, shape = box, style = \"filled,rounded\"];\n\
                   edge [fontname = \"Helvetica\", fontsize = 10];\n"
                    .to_owned(),
            ops: HashMap::new(),
            arguments: HashMap::new(),
            blocks: HashMap::new(),
            clusters: 0,
            used: self.walk().flat_map(Operation::operands).filter_map(Value::defining_op).map(OpRef::id).collect(),
            types: HashMap::new(),
        };
        graph.op(self);
        self.walk().for_each(|op| graph.edges(op));
        graph.text + "}\n"
    }
}

struct Graph<'a> {
    options: &'a GraphOptions,
    text: String,
    /// The number of the node of each op and argument, and of the first in each block.
    ops: HashMap<OpId, usize>,
    arguments: HashMap<ValueId, usize>,
    blocks: HashMap<BlockId, usize>,
    clusters: usize,
    used: HashSet<OpId>,
    /// The text of a quantized type can be as long as a row of weights.
    types: HashMap<Type, String>,
}

impl Graph<'_> {
    fn op(&mut self, op: OpRef<'_>) {
        if op.definition().is_constant() && self.used.contains(&op.id()) {
            return;
        }
        let blocks = op.regions().flat_map(Region::blocks);
        if blocks.clone().all(|block| block.first_op().is_none()) {
            return self.op_node(op);
        }
        self.open_cluster(&title(op));
        if !op.has(Traits::ISOLATED_FROM_ABOVE) || !op.operands().is_empty() || !op.results().is_empty() {
            self.op_node(op);
        }
        for region in op.regions() {
            for (number, block) in region.blocks().enumerate() {
                let heading = match (region.single_block(), op.regions().len()) {
                    (Some(_), 1) => None,
                    (Some(_), _) => Some(format!("region {}", region.position())),
                    (None, _) => Some(format!("^bb{number}")),
                };
                heading.iter().for_each(|heading| self.open_cluster(heading));
                with_room(|| self.block(block));
                self.text.extend(heading.map(|_| "}\n"));
            }
        }
        self.text += "}\n";
    }

    fn block(&mut self, block: BlockRef<'_>) {
        let first = self.next_node();
        for argument in block.arguments() {
            let node = self.next_node();
            let _ = writeln!(self.text, "v{node} [label = \"arg{}\", shape = ellipse];", argument.position());
            self.arguments.insert(argument.id(), node);
        }
        block.ops().for_each(|op| self.op(op));
        if self.next_node() > first {
            self.blocks.insert(block.id(), first);
        }
    }

    fn next_node(&self) -> usize {
        self.ops.len() + self.arguments.len()
    }

    fn open_cluster(&mut self, heading: &str) {
        let _ = writeln!(self.text, "subgraph cluster_{} {{\nlabel = \"{}\";", self.clusters, escaped(heading));
        self.clusters += 1;
    }

    fn op_node(&mut self, op: OpRef<'_>) {
        let mut label = escaped(&title(op)) + "\\n";
        for line in if self.options.attributes { self.details(op) } else { Vec::new() } {
            if label.len() > LONGEST_LABEL {
                label += "...\\l";
                break;
            }
            label += &(escaped(&line) + "\\l");
        }
        // One kind of op has one colour in every graph.
        let hue = op.name().bytes().fold(0, |hue, byte| (hue * 31 + u32::from(byte)) % 997);
        let node = self.next_node();
        let _ = writeln!(self.text, "v{node} [label = \"{label}\", fillcolor = \"0.{hue:03} 0.18 1.0\"];");
        self.ops.insert(op.id(), node);
    }

    /// A line for each constant operand and each attribute.
    fn details(&mut self, op: OpRef<'_>) -> Vec<String> {
        let groups = op.definition().operands();
        let mut names = groups.iter().enumerate().flat_map(|(index, group)| {
            let count = op.operand_group(index).len();
            (0..count)
                .map(move |each| if count == 1 { group.name().into() } else { format!("{} {each}", group.name()) })
        });
        let mut lines = Vec::new();
        for (position, operand) in op.operands().iter().enumerate() {
            let name = names.next().unwrap_or_else(|| format!("operand {position}"));
            if let Some(constant) = operand.constant() {
                lines.push(format!("{name}: {}", self.attribute(constant)));
            }
        }
        for attribute in op.attributes() {
            let (name, value) = (attribute.name().to_string(), attribute.value());
            let is_default = op.definition().default_value(&name) == Some(value);
            if !is_default && !matches!(name.as_str(), "sym_name" | "operandSegmentSizes") {
                lines.push(format!("{}: {}", cut(&name, LONGEST_NAME), self.attribute(value)));
            }
        }
        lines
    }

    fn attribute(&mut self, attribute: &Attribute) -> String {
        let text = match (attribute.ty().filter(|_| attribute.is_elements()), attribute.as_dense()) {
            (Some(ty), Some(dense)) if dense.len() <= MOST_ELEMENTS && ty.element_type().as_complex().is_none() => {
                let elements = (0..dense.len()).filter_map(|index| dense.attribute(index));
                let listed = elements.map(|element| without_type(&element)).collect::<Vec<_>>().join(", ");
                if dense.len() == 1 { listed } else { format!("[{listed}]") }
            }
            (Some(ty), _) => return self.shape(ty),
            _ => attribute.as_i64_array().map_or_else(|| without_type(attribute), |sizes| format!("{sizes:?}")),
        };
        cut(&text, self.options.longest_text)
    }

    /// `1x96x96x3xf32` for a tensor. The sizes are cut last.
    fn shape(&mut self, ty: Type) -> String {
        let longest = self.options.longest_text;
        let text = || {
            if !ty.is_tensor() && !ty.is_memref() {
                return cut(&ty.to_string(), longest);
            }
            let size = |&size: &i64| if size == DYNAMIC { "?x".to_owned() } else { format!("{size}x") };
            let sizes = ty.shape().map_or("*x".to_owned(), |shape| shape.iter().map(size).collect());
            let kind = if ty.is_memref() { "memref " } else { "" };
            format!("{kind}{}{}", cut(&sizes, LONGEST_NAME), cut(&ty.element_type().to_string(), longest))
        };
        self.types.entry(ty).or_insert_with(text).clone()
    }

    fn edges(&mut self, op: OpRef<'_>) {
        let Some(&node) = self.ops.get(&op.id()) else { return };
        for operand in op.operands().iter().filter(|_| self.options.data_flow) {
            let source = match operand.defining_op() {
                Some(source) => self.ops.get(&source.id()),
                None => self.arguments.get(&operand.id()),
            };
            let Some(&source) = source else { continue };
            let label = if self.options.types { escaped(&self.shape(operand.ty())) } else { String::new() };
            let _ = writeln!(self.text, "v{source} -> v{node} [label = \" {label}\"];");
        }
        let following = std::iter::successors(op.next_op().filter(|_| self.options.control_flow), |op| op.next_op());
        let next = { following }.find_map(|next| self.ops.get(&next.id()));
        for target in op.successors().filter_map(|block| self.blocks.get(&block.id())).chain(next) {
            let _ = writeln!(self.text, "v{node} -> v{target} [style = dashed];");
        }
    }
}

fn title(op: OpRef<'_>) -> String {
    let symbol = op.symbol_name().map(|name| format!(" @{}", cut(&String::from_utf8_lossy(name), LONGEST_NAME)));
    cut(op.name(), LONGEST_NAME) + &symbol.unwrap_or_default()
}

fn without_type(attribute: &Attribute) -> String {
    match (attribute.as_bool(), attribute.as_integer(), attribute.as_float()) {
        (None, Some(integer), _) => integer.to_string(),
        (_, _, Some(float)) if attribute.ty() == Some(Type::f64()) => format!("{:?}", float.to_f64()),
        (_, _, Some(float)) if attribute.ty().and_then(Type::bit_width) <= Some(32) => {
            format!("{:?}", float.to_f64() as f32)
        }
        _ => attribute.to_string(),
    }
}

fn cut(text: &str, longest: usize) -> String {
    match text.char_indices().nth(longest.min(LONGEST_LABEL / 10)) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// For the inside of a quoted label, where Graphviz would also read `\N` and `&amp;`.
fn escaped(text: &str) -> String {
    printable(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
