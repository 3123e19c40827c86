//! Reads a function: its parameters, and what it mentions.

use super::annotations::annotations;
use super::cursor::Cursor;
use super::declaration::Head;
use super::mentions::{OPERATOR, SUBSCRIPT, can_have_counter};
use super::tokens::Word;
use super::types::{Modifiers, lengths, type_name};
use super::{Parser, skip_unclosed_block};
use crate::ast::symbol::Symbol;
use crate::ast::{
    Form, Function, ItemKind, Name, Origin, SemanticName, Trouble, Varying, names_a_stage,
};

/// The words of an operator's name.
const LONGEST_OPERATOR: usize = 8;

impl Parser {
    /// The cursor is after the name. Gives the item's index.
    pub(super) fn function(
        &mut self,
        cursor: &mut Cursor,
        head: Head,
        name: &Word,
    ) -> Option<usize> {
        let operator = (name.text == "operator").then(|| operator_name(cursor));
        let attributes = head.attributed.attributes;
        let start = *cursor;
        let (parameters, semantic, has_body) = match parameters_and_result(cursor) {
            Some((parameters, semantic)) => (parameters, semantic, !cursor.eat(";")),
            // An entry point is kept whatever is wrong with it, so that this can be said.
            None if attributes.mark_a_shader() => {
                self.mentions.note(Trouble::Unreadable, name);
                *cursor = start;
                (start.up_to(start), None, true)
            }
            None => return None,
        };

        self.declare_template_parameters(&head.parameters);
        self.mentions.type_words(head.type_words);
        let patch_function = head.attributed.patch_function.as_deref().map(Symbol::of);
        if let Some(patch) = patch_function {
            self.mentions.mention(Name::plain(patch), Form::Call(None), name);
        }
        // The one attribute whose arguments are variables.
        let mut words = head.words;
        while let Some(attribute) = words.group("[") {
            if attribute.text(0).eq_ignore_ascii_case("clipplanes") {
                self.mentions.expression(attribute);
            }
        }
        let result = Varying {
            type_name: head.type_name,
            lengths: Vec::new(),
            spot: name.spot,
            semantic,
            interpolation: head.modifiers.interpolation,
            topology: None,
            is_input: false,
            is_output: true,
        };
        let mut varyings = vec![result];
        let mut least = 0;
        let mut most = 0;
        for mut words in parameters.list().filter(|it| it.rest.len() != 1 || !it.is_at("void")) {
            varyings.extend(self.parameter(&mut words, most));
            least += usize::from(!words.is_at("="));
            most += 1;
            self.mentions.expression(words);
        }
        match cursor.group("{") {
            Some(body) => self.mentions.block(body),
            None if has_body && cursor.is_at("{") => {
                self.mentions.note(Trouble::Unclosed, name);
                skip_unclosed_block(cursor);
            }
            None => {}
        }

        let function = Function {
            arity: least..=most,
            has_body,
            is_template: !head.parameters.is_empty() || !self.template_parameters.is_empty(),
            is_exported: head.modifiers.is_exported,
            attributes,
            has_shader_name: names_a_stage(name.text),
            varyings,
            patch_function,
            mentions: self.mentions.finish(),
        };
        let index = self.add(name, ItemKind::Function(Box::new(function)));
        if let Some(name) = operator {
            let item = &mut self.fragment.items[index];
            item.name = name.into();
            item.symbol = Symbol::of(name);
        }
        Some(index)
    }

    /// Reads up to a parameter's default value.
    fn parameter(&mut self, cursor: &mut Cursor, index: usize) -> Option<Varying> {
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
        let lengths = lengths(cursor);
        let is_array = !lengths.is_empty();
        let origin = can_have_counter(type_name.built_in).then_some(Origin::Parameter(index));
        self.mentions.declare(Symbol::of(name.text), (!is_array).then_some(type_name.name), origin);
        let semantic = annotations(cursor, false)?.semantic;
        let is_input = (modifiers.has_in || !modifiers.has_out) && !modifiers.is_uniform;
        Some(Varying {
            type_name,
            lengths,
            spot: name.spot,
            semantic,
            interpolation: modifiers.interpolation,
            topology: modifiers.topology,
            is_input,
            is_output: modifiers.has_out,
        })
    }
}

/// Reads from a function's `(` up to its body or its `;`.
fn parameters_and_result<'w>(
    cursor: &mut Cursor<'w>,
) -> Option<(Cursor<'w>, Option<SemanticName>)> {
    let parameters = cursor.group("(")?;
    // Those of an array that it returns.
    lengths(cursor);
    cursor.eat("const");
    let semantic = annotations(cursor, false)?.semantic;
    matches!(cursor.text(0), "{" | ";").then_some((parameters, semantic))
}

/// Reads what follows `operator`. Only one of them is ever told from the others.
fn operator_name(cursor: &mut Cursor) -> &'static str {
    let name = if cursor.is_at("[") { SUBSCRIPT } else { OPERATOR };
    for _ in 0..LONGEST_OPERATOR {
        cursor.skip();
        if cursor.is_at("(") {
            break;
        }
    }
    name
}
