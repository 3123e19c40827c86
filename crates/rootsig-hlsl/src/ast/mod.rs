//! What a stretch of text declares. Nothing here refers to another stretch but by name, so one
//! fragment serves every shader that includes its header.

mod access;
mod constant;
mod function;
mod mention;
mod name;
pub mod number;
pub mod symbol;
mod type_name;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use access::{Accesses, Step};
pub(crate) use constant::Constant;
pub(crate) use function::{Attributes, Function, Topology, Varying, names_a_stage};
pub(crate) use mention::{
    Flow, Form, Guard, Mention, Mentions, Origin, Receiver, Sink, Subscript, Trouble, Using, View,
};
pub(crate) use name::{Name, Qualifier};
use rootsig::diagnostic::Span;
use rootsig_shader::pack::Interpolation;
use rootsig_shader::{Library, MatrixOrder, Stage};
pub(crate) use type_name::{Argument, BuiltIn, Element, Object, TypeName};

use symbol::Symbol;

/// The namespaces and structs that something is in, outermost first.
pub(crate) type Scope = Arc<[Symbol]>;

/// A place in a file's text. For what a macro made, that is the macro's use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Spot {
    /// `None` for the file that the fragment begins in.
    pub file: Option<u32>,
    pub span: Span,
}

#[derive(Default)]
pub(crate) struct Fragment {
    pub items: Vec<Item>,
    /// The indices of those that [may be entry points](Item::may_be_entry_point).
    pub candidates: Vec<usize>,
    pub library: Library,
    /// Whether a profile or a missing header could change one of the subobjects.
    pub has_doubtful_subobject: bool,
    /// The subobjects that are neither signatures, hit groups nor associations.
    pub configurations: Vec<String>,
    /// Those that are a `RaytracingShaderConfig`, with its two sizes.
    pub shader_configs: Vec<(String, [Constant; 2])>,
    /// Each `using` outside a function, with its scope and the number of items before it.
    pub usings: Vec<(Using, Scope, usize)>,
    /// The items that define what another scope declares, as `S::f` does, with their qualifiers.
    pub definitions: Vec<(usize, Qualifier)>,
    /// The names in the declarations that could not be read, with where each of those begins.
    pub unread: Vec<(Symbol, Spot)>,
    /// The first code that is not understood and could declare anything.
    pub trouble: Option<(Trouble, Spot)>,
    /// The uses of macros that a profile or a missing header could change.
    pub doubtful_macros: Vec<Spot>,
    /// Whether it names a type such as `float16_t`.
    pub names_16_bit_type: bool,
    /// The scope of each namespace that is open at its end, outermost first.
    pub open_namespaces: Vec<Scope>,
    /// What `#pragma pack_matrix` has said by its end.
    pub pack_matrix: Option<MatrixOrder>,
    /// What `__COUNTER__` comes to next.
    pub counter: usize,
    /// What reading it cost of the preprocessor's limit.
    pub cost: usize,
}

/// Something that has a name.
pub(crate) struct Item {
    pub name: Box<str>,
    /// For a struct's specialization, that of the name with its arguments.
    pub symbol: Symbol,
    pub scope: Scope,
    pub spot: Spot,
    /// Its whole declaration, as far as that is in the file of its name.
    pub extent: Span,
    /// Whether it is declared whatever the profile and the missing headers may be.
    pub is_sure: bool,
    pub kind: ItemKind,
}

pub(crate) enum ItemKind {
    Function(Box<Function>),
    Variable(Box<Variable>),
    Buffer(Buffer),
    Record(Box<Record>),
    Alias(Box<Alias>),
}

/// A semantic as it is written, with any index.
pub(crate) type SemanticName = Box<str>;

pub(crate) struct Variable {
    pub type_name: Arc<TypeName>,
    pub lengths: Lengths,
    pub storage: Storage,
    pub annotations: Annotations,
    /// Its initializer's value, if it is `const`.
    pub value: Constant,
    /// What its type, its lengths and its initializer mention.
    pub mentions: Mentions,
}

/// An array's lengths, outermost first. `None` stands for `[]`.
pub(crate) type Lengths = Vec<Option<Constant>>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Storage {
    /// A global that the program gives: a resource, or a member of `$Globals`.
    Uniform,
    /// The same in a `cbuffer`, which is this many items before it.
    InBuffer(usize),
    /// A member of each value of a struct.
    Field,
    /// The shader's own: `static`, `groupshared`, or an enumerator.
    Private,
}

/// What follows a `:` in a declaration.
#[derive(Default)]
pub(crate) struct Annotations {
    pub registers: Vec<Register>,
    /// The bytes that `packoffset` puts before it.
    pub offset: Option<u32>,
    pub bits: Option<Constant>,
    pub semantic: Option<SemanticName>,
    /// What the modifiers before its type say.
    pub interpolation: Option<Interpolation>,
}

#[derive(Default)]
pub(crate) struct Register {
    /// The profile that it names, as in `register(ps, t0)` or `register(ps_5_0, t0)`.
    pub stage: Option<Stage>,
    pub model: Option<(u32, u32)>,
    /// Its letter in lower case, and its number. `register(space1)` has neither.
    pub slot: Option<(char, u32)>,
    /// The `2` of `t0[2]`.
    pub subscript: Option<Constant>,
    pub space: Option<u32>,
    /// False if it has anything else, such as an undefined macro.
    pub is_understood: bool,
    /// Its keyword.
    pub spot: Option<Spot>,
}

impl Register {
    pub fn letter(&self) -> Option<char> {
        self.slot.map(|(letter, _)| letter)
    }

    pub fn number(&self) -> Option<u32> {
        self.slot.map(|(_, number)| number)
    }
}

/// A `cbuffer` or a `tbuffer`.
pub(crate) struct Buffer {
    pub is_texture: bool,
    pub registers: Vec<Register>,
    pub members: Members,
}

/// A struct or class.
pub(crate) struct Record {
    pub parameters: Vec<Parameter>,
    /// The arguments that it is a specialization for, if it is one.
    pub pattern: Vec<Argument>,
    pub bases: Vec<TypeName>,
    /// Whether it has `[raypayload]`, and so access qualifiers.
    pub is_ray_payload: bool,
    pub members: Members,
}

/// What is between an item's braces.
#[derive(Default)]
pub(crate) struct Members {
    /// How many of the items after it they are, counting their own members.
    pub items: usize,
    /// How many of those come before the first declaration that could not be read, if one could not.
    pub before_gap: Option<usize>,
}

impl Members {
    /// The indices of those whose offsets can be known, given that of the item itself.
    pub fn known(&self, owner: usize) -> Range<usize> {
        owner + 1..owner + 1 + self.before_gap.unwrap_or(self.items)
    }
}

/// A `typedef`, a `using`, or an enum as its underlying type.
pub(crate) struct Alias {
    pub parameters: Vec<Parameter>,
    pub type_name: Arc<TypeName>,
    pub lengths: Lengths,
    pub is_enum: bool,
}

/// A template's parameter.
#[derive(Clone)]
pub(crate) struct Parameter {
    pub symbol: Symbol,
    pub default: Option<Argument>,
}

impl Item {
    pub fn function(&self) -> Option<&Function> {
        match &self.kind {
            ItemKind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn variable(&self) -> Option<&Variable> {
        match &self.kind {
            ItemKind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub fn record(&self) -> Option<&Record> {
        match &self.kind {
            ItemKind::Record(record) => Some(record),
            _ => None,
        }
    }

    /// What `register` says of a variable or a buffer.
    pub fn registers(&self) -> &[Register] {
        match &self.kind {
            ItemKind::Variable(variable) => &variable.annotations.registers,
            ItemKind::Buffer(buffer) => &buffer.registers,
            _ => &[],
        }
    }

    /// False for what is none in any shader, unless it is asked for by name.
    pub fn may_be_entry_point(&self) -> bool {
        let is_main = self.symbol == Symbol::MAIN;
        self.function().is_some_and(|it| it.is_marked() || is_main || !it.has_bare_number())
    }

    pub fn is_type(&self) -> bool {
        matches!(self.kind, ItemKind::Record(_) | ItemKind::Alias(_))
    }
}
