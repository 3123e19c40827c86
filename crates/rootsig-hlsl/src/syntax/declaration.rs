//! Tells the kinds of declaration apart, and reads variables, aliases and buffers.

use std::sync::Arc;

use super::annotations::{Attributed, annotations};
use super::constant::constant;
use super::cursor::Cursor;
use super::tokens::Word;
use super::types::{Modifiers, lengths, parameters, type_name};
use super::{Parser, Setting, holds_globals};
use crate::ast::{
    Alias, Buffer, Constant, ItemKind, Members, Parameter, Storage, Trouble, TypeName, Variable,
};

/// Unknown words before a type, such as the macros of a missing header, that are skipped.
const MOST_STRANGE_WORDS: usize = 4;

/// All that comes before a declaration's name.
pub(super) struct Head<'w> {
    /// From its first on.
    pub words: Cursor<'w>,
    pub attributed: Attributed,
    pub parameters: Vec<Parameter>,
    pub modifiers: Modifiers,
    pub type_name: TypeName,
    /// The words of the type.
    pub type_words: Cursor<'w>,
    /// False if unknown words came before the type, which could mean `static`.
    pub is_sure: bool,
}

impl Parser {
    /// `None` if the words make no declaration. The cursor is then where that became clear.
    pub(super) fn declaration(&mut self, cursor: &mut Cursor, setting: Setting) -> Option<()> {
        if cursor.eat(";") {
            return Some(());
        }
        let words = *cursor;
        let mut attributed = Attributed::default();
        attributed.read(cursor);
        let parameters = match cursor.eat("template") {
            true => parameters(cursor.angles()?),
            false => Vec::new(),
        };
        attributed.read(cursor);
        match cursor.text(0) {
            "cbuffer" | "tbuffer" => return self.buffer(cursor),
            "namespace" if matches!(setting, Setting::Buffer(_)) => {
                return self.namespace_in_buffer(cursor, setting);
            }
            "using" => return self.using(cursor, parameters),
            _ if setting == Setting::File && is_import(*cursor) => {
                self.note(Trouble::Import, cursor.take()?);
                cursor.until(&[";"]);
                return Some(());
            }
            "public" | "private" | "protected" if cursor.text(1) == ":" => {
                cursor.take();
                return cursor.expect(":");
            }
            "technique" | "technique10" | "technique11" | "fxgroup" => {
                cursor.until(&["{", "}"]);
                return cursor.group("{").map(drop);
            }
            "static_assert" | "_Static_assert" => {
                cursor.take();
                return cursor.group("(").map(drop);
            }
            _ if self.subobject(cursor).is_some() => return Some(()),
            _ => {}
        }

        let mut modifiers = Modifiers::default();
        // Slang's visibilities.
        _ = cursor.is_name(1) && (cursor.eat("public") || cursor.eat("internal"));
        modifiers.read(cursor);
        attributed.read(cursor);
        let start = *cursor;
        let (type_name, type_words) = match self.definition(cursor, &parameters) {
            Some(_) if cursor.eat(";") || !is_declarator(*cursor) => return Some(()),
            Some(defined) => (defined, start.up_to(start)),
            None if is_forward_declaration(cursor) => return Some(()),
            None => declared_type(cursor, &mut modifiers, setting)?,
        };
        self.fragment.names_16_bit_type |= type_name.is_16_bit();
        let is_sure = type_words.is_sure()
            && (type_words.is_empty() || start.distance_to(*cursor) == type_words.rest.len());
        let head =
            Head { words, attributed, parameters, modifiers, type_name, type_words, is_sure };
        if is_unnamed_bit_field(*cursor, setting) {
            return self.declarators(cursor, head, setting);
        }
        let mut ahead = *cursor;
        let path = ahead.path(|after| after.is_at("("))?;
        if ahead.is_at("(") || path.word.text == "operator" {
            let path_words = cursor.up_to(ahead);
            *cursor = ahead;
            let index = self.function(cursor, head, path.word)?;
            self.note_definition(index, path_words);
            return Some(());
        }
        self.declarators(cursor, head, setting)
    }

    fn declarators(&mut self, cursor: &mut Cursor, head: Head, setting: Setting) -> Option<()> {
        let Head { parameters, mut modifiers, type_name, type_words, is_sure, .. } = head;
        let type_name = Arc::new(type_name);
        loop {
            let type_name = Arc::clone(&type_name);
            let start = *cursor;
            let name = match is_unnamed_bit_field(start, setting) {
                true => &Word { text: "", ..start.rest[0] },
                false => cursor.path(|_| false)?.word,
            };
            let path_words = start.up_to(*cursor);
            let kind = if modifiers.is_typedef {
                let parameters = parameters.clone();
                ItemKind::Alias(Box::new(Alias {
                    parameters,
                    type_name,
                    lengths: lengths(cursor),
                    is_enum: false,
                }))
            } else {
                // Only a static member is defined outside its struct.
                modifiers.is_private |= path_words.rest.len() > 1;
                self.declare_template_parameters(&parameters);
                self.mentions.type_arguments(type_words);
                ItemKind::Variable(Box::new(self.variable(cursor, type_name, modifiers, setting)?))
            };
            let is_last = cursor.eat(";");
            if !is_last {
                cursor.expect(",")?;
            }
            let index = self.add(name, kind);
            self.fragment.items[index].is_sure = is_sure && start.up_to(*cursor).is_sure();
            self.note_definition(index, path_words);
            if is_last {
                return Some(());
            }
        }
    }

    /// What follows a variable's name.
    fn variable(
        &mut self,
        cursor: &mut Cursor,
        type_name: Arc<TypeName>,
        modifiers: Modifiers,
        setting: Setting,
    ) -> Option<Variable> {
        let start = *cursor;
        let lengths = lengths(cursor);
        self.mentions.expression(start.up_to(*cursor));
        let mut annotations = annotations(cursor, setting == Setting::Record)?;
        annotations.interpolation = modifiers.interpolation;
        // An effect's annotations and state blocks.
        if cursor.eat("<") {
            while !cursor.eat(">") {
                cursor.until(&[";", "}"]);
                cursor.expect(";")?;
            }
        }
        cursor.group("{");

        let storage = match setting {
            _ if modifiers.is_private => Storage::Private,
            Setting::File => Storage::Uniform,
            Setting::Buffer(index) => Storage::InBuffer(self.fragment.items.len() - index),
            Setting::Record => Storage::Field,
        };
        let mut value = Constant::Unknown;
        if cursor.eat("=") {
            let initializer = initializer(cursor);
            // A compiler ignores that of a uniform, which the program sets.
            if storage == Storage::Private {
                self.mentions.expression(initializer);
                if modifiers.is_const {
                    value = constant(initializer);
                }
            }
        }
        let mentions = self.mentions.finish();
        Some(Variable { type_name, lengths, storage, annotations, value, mentions })
    }

    fn buffer(&mut self, cursor: &mut Cursor) -> Option<()> {
        let is_texture = cursor.take()?.text == "tbuffer";
        let start = *cursor;
        let name = cursor.name()?;
        let registers = annotations(cursor, false)?.registers;
        let is_sure = start.up_to(*cursor).is_sure();
        let inside = cursor.group("{")?;
        let buffer = Buffer { is_texture, registers, members: Members::default() };
        let index = self.add(name, ItemKind::Buffer(buffer));
        self.fragment.items[index].is_sure = is_sure;
        let members = self.members(inside, Setting::Buffer(index));
        if let ItemKind::Buffer(buffer) = &mut self.fragment.items[index].kind {
            buffer.members = members;
        }
        Some(())
    }

    /// Its variables are the buffer's all the same.
    fn namespace_in_buffer(&mut self, cursor: &mut Cursor, setting: Setting) -> Option<()> {
        let inner = self.namespace_scope(cursor)?;
        let inside = cursor.group("{")?;
        let outer = std::mem::replace(&mut self.scope, inner);
        let members = self.members(inside, setting);
        self.scope = outer;
        members.before_gap.is_none().then_some(())
    }

    fn using(&mut self, cursor: &mut Cursor, parameters: Vec<Parameter>) -> Option<()> {
        cursor.take();
        if cursor.text(1) == "=" {
            let name = cursor.name()?;
            cursor.take();
            let type_name = Arc::new(type_name(cursor, &mut Modifiers::default())?);
            let alias = Alias { parameters, type_name, lengths: lengths(cursor), is_enum: false };
            self.add(name, ItemKind::Alias(Box::new(alias)));
        } else {
            let using = (cursor.using()?, self.scope.clone(), self.fragment.items.len());
            self.fragment.usings.push(using);
        }
        cursor.expect(";")
    }
}

fn is_unnamed_bit_field(cursor: Cursor, setting: Setting) -> bool {
    setting == Setting::Record && cursor.is_at(":")
}

/// Whether Slang's words for taking in another module are here.
fn is_import(mut cursor: Cursor) -> bool {
    _ = cursor.eat("__exported") || cursor.eat("public");
    matches!(cursor.text(0), "import" | "__import" | "__include" | "implementing")
}

/// Whether a variable's name follows a struct's `}`. In Slang the next declaration may.
fn is_declarator(cursor: Cursor) -> bool {
    cursor.is_name(0) && matches!(cursor.text(1), ";" | "," | "[" | ":" | "=")
}

/// Takes `struct Name;`.
fn is_forward_declaration(cursor: &mut Cursor) -> bool {
    let is_one = matches!(cursor.text(0), "struct" | "class") && cursor.text(2) == ";";
    if is_one {
        cursor.until(&[";"]);
    }
    is_one
}

/// The type that stands directly before the declared name, and its words.
fn declared_type<'w>(
    cursor: &mut Cursor<'w>,
    modifiers: &mut Modifiers,
    setting: Setting,
) -> Option<(TypeName, Cursor<'w>)> {
    for _ in 0..=MOST_STRANGE_WORDS {
        let start = *cursor;
        if holds_globals(cursor.text(0)) {
            return None;
        }
        // A conversion has its type after its name.
        if cursor.is_at("operator") {
            return Some((type_name(&mut { start }, modifiers)?, start.up_to(start)));
        }
        let found = type_name(cursor, modifiers)?;
        let mut ahead = *cursor;
        let is_before_type =
            ahead.path(|_| true).is_some_and(|it| it.word.text != "operator") && ahead.is_name(0);
        if !is_before_type {
            return Some((found, start.up_to(*cursor)));
        }
        // A known type begins an unfinished declaration, and among members any word may take bytes.
        if found.built_in.is_some() || setting != Setting::File {
            return None;
        }
    }
    None
}

fn initializer<'w>(cursor: &mut Cursor<'w>) -> Cursor<'w> {
    let start = *cursor;
    while !matches!(cursor.text(0), "" | "," | ";" | "}") {
        // Two names in a row begin the next declaration, where a `;` is missing.
        if cursor.is_name(0) && cursor.is_name(1) {
            break;
        }
        cursor.skip_operand();
    }
    start.up_to(*cursor)
}
