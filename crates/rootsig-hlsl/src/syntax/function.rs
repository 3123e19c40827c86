//! Reads a function: its parameters, and what it mentions.

use super::annotations::annotations;
use super::cursor::{Cursor, Path};
use super::declaration::Head;
use super::mentions::SUBSCRIPT;
use super::types::{Modifiers, lengths, type_name};
use super::{Parser, skip_unclosed_block};
use crate::ast::symbol::Symbol;
use crate::ast::{Form, Function, ItemKind, Name, Varying};

/// The words of an operator's name.
const LONGEST_OPERATOR: usize = 8;

impl Parser {
    /// The cursor is after the name.
    pub(super) fn function(&mut self, cursor: &mut Cursor, head: Head, path: &Path) -> Option<()> {
        let operator = (path.word.text == "operator").then(|| operator_name(cursor));
        let parameters = cursor.group("(")?;
        cursor.eat("const");
        let semantic = annotations(cursor, false)?.semantic;
        let has_body = cursor.is_at("{");
        if !has_body {
            cursor.expect(";")?;
        }

        self.mentions.type_words(head.type_words);
        if let Some(name) = &head.attributed.patch_function {
            self.mentions.mention(Name::plain(Symbol::of(name)), Form::Call(None), path.word);
        }
        let result =
            Varying { type_name: head.type_name, semantic, is_input: false, is_output: true };
        let mut varyings = vec![result];
        let mut least = 0;
        let mut most = 0;
        for mut words in parameters.list().filter(|it| it.rest.len() != 1 || !it.is_at("void")) {
            varyings.extend(self.parameter(&mut words));
            least += usize::from(!words.is_at("="));
            most += 1;
            self.mentions.expression(words);
        }
        let body = cursor.group("{");
        match body {
            Some(body) => self.mentions.block(body),
            None if has_body => skip_unclosed_block(cursor),
            None => {}
        }

        let function = Function {
            arity: least..=most,
            has_body,
            is_unclosed: has_body && body.is_none(),
            is_exported: head.modifiers.is_exported,
            attributes: head.attributed.attributes,
            varyings,
            mentions: self.mentions.finish(),
        };
        let index = self.add(path.word, ItemKind::Function(Box::new(function)));
        let scope = path.name.qualifier.inner().map(|owner| self.scope_with(owner));
        let item = &mut self.fragment.items[index];
        if let Some(scope) = scope {
            item.scope = scope;
        }
        if let Some(name) = operator {
            item.name = name.into();
            item.symbol = Symbol::of(name);
        }
        Some(())
    }

    /// Reads up to a parameter's default value.
    fn parameter(&mut self, cursor: &mut Cursor) -> Option<Varying> {
        while cursor.group("[").is_some() {}
        let start = *cursor;
        let mut modifiers = Modifiers::default();
        let type_name = type_name(cursor, &mut modifiers)?;
        self.mentions.type_words(start.up_to(*cursor));
        cursor.eat("&");
        let mut name = cursor.name()?;
        // What was taken for the type may be the macro of a missing header.
        while let Some(later) = cursor.name() {
            name = later;
        }
        let is_array = !lengths(cursor).is_empty();
        self.mentions.declare(name.text, (!is_array).then_some(type_name.name));
        let semantic = annotations(cursor, false)?.semantic;
        let is_input = (modifiers.has_in || !modifiers.has_out) && !modifiers.is_uniform;
        Some(Varying { type_name, semantic, is_input, is_output: modifiers.has_out })
    }
}

/// Reads what follows `operator`. Only one of them is ever told from the others.
fn operator_name(cursor: &mut Cursor) -> &'static str {
    let name = if cursor.is_at("[") { SUBSCRIPT } else { "operator" };
    for _ in 0..LONGEST_OPERATOR {
        cursor.skip();
        if cursor.is_at("(") {
            break;
        }
    }
    name
}
