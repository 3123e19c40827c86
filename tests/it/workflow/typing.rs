//! Typing gives the text that was meant, whether or not suggestions are accepted on the way.

use std::cell::RefCell;
use std::ops::Range;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rootsig::{Compat, RootSignature, Version};
use serde_json::{Value, json};

use super::client::{Client, edited};
use crate::round_trips::generate::{check, signature};

/// A file's name and text, and the part of that which spells the signature.
fn laid_out(signature: &RootSignature, layout: usize) -> (&'static str, String, Range<usize>) {
    let bare = signature.decompile(Compat::Llvm).unwrap();
    let definition = signature.decompile_as_macro("RS", Compat::Llvm).unwrap();
    let literals = definition[definition.find('"').unwrap()..].replace(" \\", "");
    let text = match layout {
        0 => return ("a.rootsig", bare.clone(), 0..bare.len()),
        1 => definition,
        2 => format!("[RootSignature({literals})]\nvoid main() {{}}\n"),
        _ => format!("#define RS \"{}\"\n", bare.split_whitespace().collect::<Vec<_>>().join(" ")),
    };
    let quoted = text.find('"').unwrap() + 1..text.rfind('"').unwrap() + 1;
    ("a.hlsl", text, quoted)
}

/// The keyword, name or value that begins at an offset.
fn word_at(text: &str, offset: usize) -> Option<&str> {
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '.';
    let word = text[offset..].split(|c| !is_in_word(c)).next()?;
    (word.starts_with(char::is_alphabetic) && !text[..offset].ends_with(is_in_word)).then_some(word)
}

/// Where the text that is there already may go on: at an element, a closing quote or a line's end.
fn stops(text: &str, part: Range<usize>) -> Vec<usize> {
    let is_stop = |&offset: &usize| {
        let before = &text[part.start..offset];
        let closes_literal =
            text[offset..].starts_with('"') && before.matches('"').count().is_multiple_of(2);
        let ends_line = text[offset..].starts_with('\n') && !before.ends_with('\\')
            || text[offset..].starts_with(" \\");
        before.matches('(').count() == before.matches(')').count()
            && (word_at(text, offset).is_some() || closes_literal || ends_line)
    };
    (part.start..=part.end).filter(is_stop).collect()
}

#[test]
fn a_part_of_a_signature_is_typed_in_front_of_the_rest() {
    let client = RefCell::new(Client::new());
    // For each word: after how many of its letters the list is seen, and whether it is accepted.
    let habits = vec(any::<(Index, bool)>(), 16);
    let cases = (signature(Version::V1_1), 0..4_usize, any::<Index>(), 1..5_usize, habits);
    check(192, cases, |(signature, layout, first, length, habits)| {
        let (name, meant, part) = laid_out(&signature, layout);
        let stops = stops(&meant, part);
        let first = first.index(stops.len());
        let (start, end) = (stops[first], stops[(first + length).min(stops.len() - 1)]);
        let (mut typed, rest) = (meant[..start].to_owned(), &meant[end..]);
        let mut habits = habits.iter().cycle();
        while typed.len() < end {
            let begun = typed.len();
            let Some(word) = word_at(&meant, begun) else {
                typed += &meant[begun..=begun];
                continue;
            };
            let (letters, accepts) = habits.next().unwrap();
            typed += &word[..letters.index(word.len() + 1)];
            let marked = format!("{typed}^{rest}");
            let items = client.borrow_mut().ask_at("completion", name, &marked);
            let items = items.as_array().map_or(&[][..], Vec::as_slice);
            let inserted = |item: &Value| item["textEdit"]["newText"].as_str().unwrap().to_owned();
            for item in items {
                let accepted = edited(&format!("{typed}{rest}"), &json!([item["textEdit"]]));
                assert_eq!(accepted, [&meant[..begun], &inserted(item), rest].concat(), "{marked}");
            }

            let wanted = items.iter().find(|item| item["label"] == word).map(inserted);
            let after_word = &meant[begun + word.len()..];
            let is_name = after_word.starts_with('(') || after_word.starts_with(" =");
            assert!(wanted.is_some() || !is_name, "no `{word}` for {marked}");
            let fits = |text: &String| *accepts && meant[begun..end].starts_with(text);
            typed.replace_range(begun.., &wanted.filter(fits).unwrap_or_else(|| word.to_owned()));
        }
        assert_eq!(typed + rest, meant);
    });
}
