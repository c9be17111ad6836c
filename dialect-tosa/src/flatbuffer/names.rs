//! How the names in a file are kept in the IR.
//!
//! What has no name gets one from its position. Reading leaves such a name out again, so a model that had none comes
//! back without any.

/// On an argument or result of the function, a variable or an op: the name of its tensor. An op with several results
/// has a list.
pub(super) const TENSOR_NAME: &str = "tosa.tensor_name";
/// On a branch or a loop: the names of its two graphs.
pub(super) const GRAPH_NAMES: &str = "tosa.graph_names";
/// On a branch or a loop: for each graph, a list with the names of its inputs.
pub(super) const INPUT_NAMES: &str = "tosa.input_names";
/// On the module: the version that the file states.
pub(super) const FILE_VERSION: &str = "tosa.fbs_version";

/// Counts the tensors of one graph: its inputs, and then the results of its ops.
pub(super) struct Numbering {
    graph: usize,
    count: usize,
}

impl Numbering {
    /// Graphs are numbered in the order of the text, from 0 for the main one.
    pub(super) fn of_graph(graph: usize) -> Self {
        Self { graph, count: 0 }
    }

    pub(super) fn next_name(&mut self) -> String {
        let position = self.count;
        self.count += 1;
        if self.graph == 0 { format!("tensor_{position}") } else { format!("tensor_{}_{position}", self.graph) }
    }
}

/// `role` is the name of the region in its op, such as `then_graph`.
pub(super) fn graph_name(role: &str, graph: usize) -> String {
    format!("{role}_{graph}")
}

/// A name from the file, fit for a message.
pub(super) fn shown(name: &[u8]) -> String {
    const LONGEST: usize = 200;
    let kept = String::from_utf8_lossy(&name[..name.len().min(LONGEST)]);
    format!("'{}{}'", kept.escape_debug(), if name.len() > LONGEST { "..." } else { "" })
}
