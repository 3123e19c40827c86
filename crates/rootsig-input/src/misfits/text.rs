//! Edits to the text of a valid signature.

use std::ops::Range;

use rootsig::diagnostic::{Edit, Span};

/// An element in the text.
pub(super) struct Element<'a> {
    text: &'a str,
    start: usize,
    /// What is between its parentheses.
    inside: Range<usize>,
}

impl<'a> Element<'a> {
    /// The element that begins where `span` does.
    pub fn at(text: &'a str, span: Span) -> Option<Self> {
        let first = span.start() + text.get(span.start()..)?.find('(')? + 1;
        let (length, _) = outer_marks(&text[first..]).find(|&(_, mark)| mark == ')')?;
        Some(Self { text, start: span.start(), inside: first..first + length })
    }

    pub fn inside(&self) -> &'a str {
        &self.text[self.inside.clone()]
    }

    pub fn replace(&self, text: String) -> Edit {
        Edit::new((self.start..self.inside.end + 1).into(), text)
    }

    pub fn replace_inside(&self, text: String) -> Edit {
        Edit::new(self.inside.clone().into(), text)
    }

    pub fn append_inside(&self, text: String) -> Edit {
        Edit::new(Span::at(self.inside.start + self.inside().trim_end().len()), text)
    }

    /// Gives an argument this value, whether or not it has one.
    pub fn set(&self, name: &str, value: &str) -> Edit {
        match self.value_of(name) {
            Some(old) => Edit::new(old.into(), value),
            None => self.append_inside(format!(", {name} = {value}")),
        }
    }

    fn value_of(&self, name: &str) -> Option<Range<usize>> {
        let inside = self.inside();
        let commas = outer_marks(inside).map(|(offset, _)| offset).chain([inside.len()]);
        let mut start = 0;
        for end in commas {
            if let Some((key, value)) = inside[start..end].split_once('=')
                && key.trim().eq_ignore_ascii_case(name)
            {
                let first = self.inside.start + end - value.trim_start().len();
                return Some(first..first + value.trim().len());
            }
            start = end + 1;
        }
        None
    }
}

/// The commas and closing parentheses that no parentheses of the text itself hold.
fn outer_marks(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0;
    text.char_indices().filter(move |&(_, character)| {
        let is_mark = depth == 0 && matches!(character, ',' | ')');
        depth += i32::from(character == '(') - i32::from(character == ')');
        is_mark
    })
}

/// Adds an element after all others, where it changes no parameter's index.
pub(super) fn append(text: &str, element: &str) -> Edit {
    let end = text.trim_end().len();
    Edit::new(Span::at(end), if end == 0 { element.to_owned() } else { format!(", {element}") })
}

pub(super) fn edited(text: &str, edit: &Edit) -> String {
    [&text[..edit.place.start()], &edit.text, &text[edit.place.end()..]].concat()
}
