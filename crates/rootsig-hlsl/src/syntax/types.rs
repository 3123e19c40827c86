//! Reads types, and the words that stand before and after a declared name.

use rootsig_shader::MatrixOrder;

use super::constant::constant;
use super::cursor::{Cursor, Path};
use crate::ast::symbol::Symbol;
use crate::ast::{Argument, BuiltIn, Lengths, Parameter, TypeName};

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
            "inline" | "extern" | "shared" | "volatile" | "precise" | "typename" | "snorm"
            | "unorm" | "globallycoherent" | "reordercoherent" | "linear" | "centroid"
            | "center" | "nointerpolation" | "noperspective" | "sample" | "point" | "line"
            | "triangle" | "lineadj" | "triangleadj" | "indices" | "vertices" | "primitives"
            | "payload" => {}
            _ => return false,
        }
        true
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
