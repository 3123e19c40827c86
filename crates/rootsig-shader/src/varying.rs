//! What a shader reads from the stage before it, and writes for the next.

use std::ops::{Index, IndexMut, Range};

use crate::buffer::{Scalar, Type};
use crate::pack::Side;

/// A shader's inputs, outputs, and patch constants or primitive outputs. Index it by [`Side`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Io {
    sides: [Varyings; 3],
    /// Whether FXC gives them their rows, which are not always DXC's.
    pub is_from_fxc: bool,
}

impl Index<Side> for Io {
    type Output = Varyings;

    fn index(&self, side: Side) -> &Varyings {
        &self.sides[side as usize]
    }
}

impl IndexMut<Side> for Io {
    fn index_mut(&mut self, side: Side) -> &mut Varyings {
        &mut self.sides[side as usize]
    }
}

/// One of a shader's three signatures.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Varyings {
    /// Those that are known: in declared order from source, and by row from a compiled shader.
    pub known: Vec<Varying>,
    /// The semantics, without indices, of what has a type that is not understood. `None` stands for
    /// what may have any semantic.
    pub unknown: Vec<Option<String>>,
}

impl Varyings {
    /// Whether something that is not understood may have a semantic of this name.
    pub(crate) fn may_hide(&self, semantic: &str) -> bool {
        self.unknown.iter().any(|it| it.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(semantic)))
    }
}

/// An input or an output. An array or a matrix has one for each row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Varying {
    /// The semantic's name, without its index.
    pub semantic: String,
    /// The semantic's index.
    pub index: u32,
    /// Its components' type. A `bool` is a `uint` here.
    pub scalar: Scalar,
    /// Whether that would have 16 bits under `-enable-16bit-types`, which may have been given.
    pub may_narrow: bool,
    /// How many components it has.
    pub cols: u8,
    /// Its row and first component, unless it has no register or that is not known.
    pub start: Option<(u32, u8)>,
    /// A geometry shader's output stream.
    pub stream: u32,
}

impl Varying {
    /// One in stream 0, whose place is not known.
    pub fn new(semantic: impl Into<String>, index: u32, scalar: Scalar, cols: u8) -> Self {
        let semantic = semantic.into();
        Self { semantic, index, scalar, may_narrow: false, cols, start: None, stream: 0 }
    }

    /// The semantic with its index, such as `TEXCOORD1`. An index of 0 is left out.
    pub fn label(&self) -> String {
        match self.index {
            0 => self.semantic.clone(),
            index => format!("{}{index}", self.semantic),
        }
    }

    /// Its type, such as `float3`.
    pub fn data_type(&self) -> Type {
        match self.cols {
            1 => Type::Scalar(self.scalar),
            cols => Type::Vector(self.scalar, cols.into()),
        }
    }

    /// The components of its row that it takes.
    pub(crate) fn components(&self) -> Option<Range<u8>> {
        self.start.map(|(_, col)| col..col.saturating_add(self.cols))
    }

    /// Its place in prose: `row 2.xy`.
    pub(crate) fn place(&self) -> Option<String> {
        let letters = self.components()?.filter_map(|col| "xyzw".chars().nth(col.into()));
        Some(format!("row {}.{}", self.start?.0, String::from_iter(letters)))
    }
}
