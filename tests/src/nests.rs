//! Small random loop nests. They stay in bounds, and their result depends on the order of their stores.

use std::fmt::Write;

const GRID: &str = "memref<24x24xi32>";
const VIEW: &str = "memref<22x22xi32, strided<[24, 1], offset: 25>>";
const EXTRAS: &str = r#"memref.global "private" @shared : memref<24x24xi32> = dense<5>
func.func private @stir(%m: memref<24x24xi32>) {
  %shared = memref.get_global @shared : memref<24x24xi32>
  %x = affine.load %m[3, 4] : memref<24x24xi32>
  %y = affine.load %shared[4, 4] : memref<24x24xi32>
  %z = arith.subi %x, %y : i32
  affine.store %z, %m[4, 3] : memref<24x24xi32>
  affine.store %x, %shared[4, 4] : memref<24x24xi32>
  return
}
"#;

/// A module whose function `@kernel` takes three `memref<24x24xi32>` and an index from -2 to 7.
///
/// With `is_affine`, all that it does to memory is affine loads and stores.
pub fn random_kernel(seed: u64, is_affine: bool) -> String {
    let mut writer = Writer { state: seed, text: String::new(), names: 0, oddness: 0, size: 0, is_affine };
    writer.oddness = writer.pick(&[0, 5, 15, 30]);
    writer.size = writer.pick(&[3, 4, 5]);
    for _ in 0..=writer.below(3) {
        let depth = writer.pick(&[1, 2, 2, 2, 3]);
        writer.nest(&[], depth);
        if writer.is_odd() {
            writer.statement(&["%n".to_owned()]);
        }
    }
    let shown = writer.pick(&["%local", "%global", "%a"]);
    let copy = |from: &str, to: &str| {
        if is_affine { String::new() } else { format!("memref.copy {from}, {to} : {GRID} to {GRID}") }
    };
    format!(
        "{EXTRAS}func.func @kernel(%a: {GRID}, %b: {GRID}, %c: {GRID}, %n: index) {{
           %three = arith.constant 3 : i32
           %local = memref.alloc() : {GRID}
           %global = memref.get_global @shared : {GRID}
           %view = memref.subview %a[1, 1] [22, 22] [1, 1] : {GRID} to {VIEW}
           {}\n{}{}\nreturn\n}}",
        copy("%b", "%local"),
        writer.text,
        copy(shown, "%c"),
    )
}

struct Writer {
    state: u64,
    text: String,
    names: usize,
    /// The chance, in percent, of each feature that plain kernels lack.
    oddness: usize,
    size: usize,
    is_affine: bool,
}

impl Writer {
    fn below(&mut self, end: usize) -> usize {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let product = u128::from(self.state) * u128::from(self.state ^ 0xE703_7ED1_A0B4_28DB);
        ((product >> 64) as u64 ^ product as u64) as usize % end
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    fn is_odd(&mut self) -> bool {
        self.below(100) < self.oddness
    }

    fn name(&mut self) -> String {
        self.names += 1;
        format!("%v{}", self.names)
    }

    fn line(&mut self, line: String) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    fn value(&mut self, definition: String) -> String {
        let name = self.name();
        self.line(format!("{name} = {definition}"));
        name
    }

    /// Every counter stays from -2 to 7.
    fn bounds(&mut self, loops: &[String]) -> String {
        if !self.is_odd() {
            return format!("0 to {}", self.size);
        }
        let outer = loops.last().map_or("%n", String::as_str);
        self.pick(&[
            "0 to %n".to_owned(),
            "1 to %n step 2".to_owned(),
            "-2 to 8 step 3".to_owned(),
            "1 to 6".to_owned(),
            "2 to 3".to_owned(),
            "5 to 4".to_owned(),
            "%n to 5".to_owned(),
            "0 to min affine_map<()[n] -> (n, 4)>()[%n]".to_owned(),
            format!("0 to affine_map<(i) -> (i)>({outer})"),
            format!("max affine_map<(i) -> (i - 1, 0)>({outer}) to 6 step 2"),
            format!("affine_map<(i) -> (i floordiv 2)>({outer}) to affine_map<(i) -> (i floordiv 2 + 4)>({outer})"),
        ])
    }

    fn subscript(&mut self, own: &str, loops: &[String]) -> String {
        if !self.is_odd() {
            return format!("{own} + {}", self.pick(&[3, 3, 3, 3, 2, 4]));
        }
        let other = self.pick(loops);
        self.pick(&[
            format!("{own} * 2 + 4"),
            format!("7 - {own}"),
            format!("{own} floordiv 2 + 3"),
            format!("{own} ceildiv 3 + 3"),
            format!("{own} mod 3 + 3"),
            format!("{own} + {other} + 4"),
            "4".to_owned(),
            "symbol(%n) + 3".to_owned(),
        ])
    }

    /// A memref with subscripts and its type.
    fn place(&mut self, loops: &[String]) -> String {
        let memref = if self.is_odd() { self.pick(&["%view", "%global"]) } else { self.pick(&["%a", "%b", "%local"]) };
        let mut pair = [self.below(loops.len()), self.below(loops.len())];
        if !self.is_odd() {
            pair = [loops.len().saturating_sub(2 + self.below(2)), loops.len() - 1];
        }
        let [row, column] = pair.map(|position| self.subscript(&loops[position], loops));
        format!("{memref}[{row}, {column}] : {}", if memref == "%view" { VIEW } else { GRID })
    }

    fn load(&mut self, loops: &[String]) -> String {
        let place = self.place(loops);
        self.value(format!("affine.load {place}"))
    }

    fn store(&mut self, value: &str, loops: &[String]) {
        let place = self.place(loops);
        self.line(format!("affine.store {value}, {place}"));
    }

    fn operand(&mut self, start: &str, loops: &[String]) -> String {
        if !self.is_odd() {
            return self.load(loops);
        }
        let last = &loops[loops.len() - 1];
        match self.below(if self.is_affine { 3 } else { 6 }) {
            0 => self.value(format!("arith.index_cast {last} : index to i32")),
            1 | 2 => self.reduction(start, loops),
            3 => {
                let index = self.value(format!("affine.apply affine_map<(i) -> (i + 2)>({last})"));
                self.value(format!("memref.load %b[{index}, {index}] : {GRID}"))
            }
            4 => {
                let cell = self.value("memref.alloca() : memref<i32>".to_owned());
                self.line(format!("affine.store {start}, {cell}[] : memref<i32>"));
                self.value(format!("affine.load {cell}[] : memref<i32>"))
            }
            _ => {
                let memref = self.pick(&["%a", "%local"]);
                self.line(format!("func.call @stir({memref}) : ({GRID}) -> ()"));
                self.load(loops)
            }
        }
    }

    fn reduction(&mut self, start: &str, loops: &[String]) -> String {
        let (counter, carried, bounds) = (self.name(), self.name(), self.bounds(loops));
        let result = self.value(format!("affine.for {counter} = {bounds} iter_args({carried} = {start}) -> i32 {{"));
        let inner = [loops, &[counter]].concat();
        let term = if self.below(3) == 0 { self.reduction(start, &inner) } else { self.load(&inner) };
        let op = self.pick(&["addi", "muli", "subi"]);
        let next = self.value(format!("arith.{op} {term}, {carried} : i32"));
        if self.is_odd() {
            self.store(&term, &inner);
        }
        self.line(format!("affine.yield {next} : i32\n}}"));
        result
    }

    fn statement(&mut self, loops: &[String]) {
        match self.is_odd().then(|| self.below(4)) {
            Some(0) => {
                let set = self.pick(&["i + j - 3 >= 0", "i - j == 0", "i mod 2 == 0, 3 - j >= 0"]);
                self.line(format!(
                    "affine.if affine_set<(i, j) : ({set})>({}, {}) {{",
                    loops[0],
                    loops[loops.len() - 1]
                ));
                self.update(loops);
                self.line("} else {".to_owned());
                self.update(loops);
                self.line("}".to_owned());
            }
            Some(1) => {
                let [from, to] = [(); 2].map(|()| self.place(loops));
                let pair = self.value(format!("affine.vector_load {from}, vector<2xi32>"));
                self.line(format!("affine.vector_store {pair}, {to}, vector<2xi32>"));
            }
            Some(2) => self.store("%three", &loops[..1]),
            _ => self.update(loops),
        }
    }

    fn update(&mut self, loops: &[String]) {
        let first = self.load(loops);
        let second = self.operand(&first, loops);
        let product = self.value(format!("arith.muli {first}, %three : i32"));
        let sum = self.value(format!("arith.addi {product}, {second} : i32"));
        self.store(&sum, loops);
    }

    fn nest(&mut self, loops: &[String], depth: usize) {
        if depth == 0 {
            return (0..self.pick(&[1, 1, 2])).for_each(|_| self.statement(loops));
        }
        let (counter, bounds) = (self.name(), self.bounds(loops));
        self.line(format!("affine.for {counter} = {bounds} {{"));
        let inner = [loops, &[counter]].concat();
        if self.is_odd() {
            self.statement(&inner);
        }
        self.nest(&inner, depth - 1);
        if self.is_odd() {
            self.nest(&inner, depth - 1);
        }
        self.line("}".to_owned());
    }
}
