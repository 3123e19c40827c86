//! Reads types, and the words that stand before and after a declared name.

use rootsig_shader::MatrixOrder;
use rootsig_shader::pack::Interpolation;

use super::constant::constant;
use super::cursor::{Cursor, Path};
use crate::ast::symbol::Symbol;
use crate::ast::{Argument, BuiltIn, Lengths, Parameter, Topology, TypeName};

/// The lengths that an array may have.
const MOST_LENGTHS: usize = 32;

/// What the keywords before a type say.
#[derive(Clone, Copy, Default)]
pub(super) struct Modifiers {
    pub is_private: bool,
    pub is_const: bool,
    pub is_typedef: bool,
    pub is_exported: bool,
    pub is_uniform: bool,
    pub has_in: bool,
    pub has_out: bool,
    pub topology: Option<Topology>,
    pub interpolation: Option<Interpolation>,
    order: Option<MatrixOrder>,
}

impl Modifiers {
    pub fn read(&mut self, cursor: &mut Cursor) {
        // Several are keywords only where another name follows.
        while (cursor.is_name(1) || cursor.text(1) == "::") && self.add(cursor.text(0)) {
            cursor.take();
        }
    }

    fn add(&mut self, word: &str) -> bool {
        match word {
            "static" | "groupshared" => self.is_private = true,
            "const" | "constexpr" => self.is_const = true,
            "typedef" => self.is_typedef = true,
            "export" => self.is_exported = true,
            "uniform" => self.is_uniform = true,
            "in" => self.has_in = true,
            "out" => self.has_out = true,
            "inout" => (self.has_in, self.has_out) = (true, true),
            "row_major" => self.order = Some(MatrixOrder::RowMajor),
            "column_major" => self.order = Some(MatrixOrder::ColumnMajor),
            "point" | "line" | "triangle" | "lineadj" | "triangleadj" | "vertices" => {
                self.topology = Some(Topology::Vertices);
            }
            "primitives" => self.topology = Some(Topology::Primitives),
            "indices" | "payload" => self.topology = Some(Topology::Other),
            "linear" | "centroid" | "nointerpolation" | "noperspective" | "sample" => {
                self.interpolation = Some(interpolated(self.interpolation, word));
            }
            "inline" | "extern" | "shared" | "volatile" | "precise" | "typename" | "snorm"
            | "unorm" | "globallycoherent" | "reordercoherent" | "center" => {}
            _ => return false,
        }
        true
    }
}

/// The mode after one more modifier. `sample` wins over `centroid`.
fn interpolated(before: Option<Interpolation>, modifier: &str) -> Interpolation {
    use Interpolation as I;
    match (before.unwrap_or(I::LINEAR), modifier) {
        (_, "nointerpolation") => I::CONSTANT,
        (I::LINEAR, "centroid") => I::LINEAR_CENTROID,
        (I::LINEAR, "noperspective") => I::LINEAR_NOPERSPECTIVE,
        (I::LINEAR | I::LINEAR_CENTROID, "sample") => I::LINEAR_SAMPLE,
        (I::LINEAR_CENTROID, "noperspective") | (I::LINEAR_NOPERSPECTIVE, "centroid") => {
            I::LINEAR_NOPERSPECTIVE_CENTROID
        }
        (I::LINEAR_SAMPLE, "noperspective")
        | (I::LINEAR_NOPERSPECTIVE | I::LINEAR_NOPERSPECTIVE_CENTROID, "sample") => {
            I::LINEAR_NOPERSPECTIVE_SAMPLE
        }
        (mode, _) => mode,
    }
}

/// A type, with the modifiers on either side of it.
pub(super) fn type_name(cursor: &mut Cursor, modifiers: &mut Modifiers) -> Option<TypeName> {
    modifiers.read(cursor);
    _ = cursor.eat("struct") || cursor.eat("class") || cursor.eat("enum");
    let is_unsigned = cursor.eat("unsigned");
    let path = cursor.path(|_| true)?;
    modifiers.read(cursor);
    let mut type_name = TypeName { order: modifiers.order, ..of_path(&path) };
    if is_unsigned {
        type_name.built_in = BuiltIn::named(&format!("u{}", path.word.text));
    }
    Some(type_name)
}

pub(super) fn of_path(path: &Path) -> TypeName {
    TypeName {
        name: path.name,
        built_in: BuiltIn::named(path.word.text),
        arguments: path.arguments.into_iter().flat_map(Cursor::list).map(argument).collect(),
        order: None,
        pack_matrix: path.word.pack_matrix,
    }
}

fn argument(words: Cursor) -> Argument {
    let mut cursor = words;
    let as_type = type_name(&mut cursor, &mut Modifiers::default());
    let lengths = lengths(&mut cursor);
    Argument { as_type: as_type.filter(|_| cursor.is_empty()), lengths, as_value: constant(words) }
}

/// What is between the brackets of `template<…>`.
pub(super) fn parameters(words: Cursor) -> Vec<Parameter> {
    let parameter = |mut words: Cursor| {
        let name = words.until(&["="]).rest.last().map_or("", |word| word.text);
        Parameter { symbol: Symbol::of(name), default: words.eat("=").then(|| argument(words)) }
    };
    words.list().map(parameter).collect()
}

/// Any `[…]` after a name.
pub(super) fn lengths(cursor: &mut Cursor) -> Lengths {
    let groups = std::iter::from_fn(|| cursor.group("[")).take(MOST_LENGTHS);
    groups.map(|inside| (!inside.is_empty()).then(|| constant(inside))).collect()
}
