//! What a word that the language lacks was meant to be, and whether that is certain.
//!
//! A certain guess becomes a safe fix, which `--fix` writes unseen. So a guess is certain only if
//! the word is the name itself in another dress, or is a [typo](is_typo). A word
//! that merely lies near a name may mean something else, as `bounded` does.

use super::token::{Token, TokenKind};
use crate::diagnostic::{Diagnostic, Edit};
use crate::model::{Names, ResourceKind};
use crate::schema::{Field, Shape, Values};
use crate::sort::StableSort;
use crate::text::nearest;

/// What habit or another API calls an argument, and its likely name here.
const OTHER_ARGUMENTS: [(&str, &str); 7] = [
    ("numConstants", "num32BitConstants"),
    ("count", "num32BitConstants"),
    ("count", "numDescriptors"),
    ("descriptorCount", "numDescriptors"),
    ("set", "space"),
    ("stage", "visibility"),
    ("stageFlags", "visibility"),
];

/// What other APIs call a value, or one word of a value, and its likely name here.
const OTHER_VALUES: [(&str, &str); 12] = [
    ("FRAGMENT", "PIXEL"),
    ("TASK", "AMPLIFICATION"),
    ("REPEAT", "WRAP"),
    ("MIRRORED_REPEAT", "MIRROR"),
    ("CLAMP_TO_EDGE", "CLAMP"),
    ("CLAMP_TO_BORDER", "BORDER"),
    ("LEQUAL", "LESS_EQUAL"),
    ("GEQUAL", "GREATER_EQUAL"),
    ("NEQUAL", "NOT_EQUAL"),
    ("POINT", "MIN_MAG_MIP_POINT"),
    ("LINEAR", "MIN_MAG_MIP_LINEAR"),
    ("TRILINEAR", "MIN_MAG_MIP_LINEAR"),
];

/// What HLSL, Direct3D's prose and other APIs call an element. Names that are not here are often
/// told by what they hold.
const OTHER_ELEMENTS: [(&str, Shape); 14] = [
    ("ConstantBuffer", Shape::Descriptor(ResourceKind::Cbv)),
    ("ConstantBufferView", Shape::Descriptor(ResourceKind::Cbv)),
    ("cbuffer", Shape::Descriptor(ResourceKind::Cbv)),
    ("UniformBuffer", Shape::Descriptor(ResourceKind::Cbv)),
    ("ShaderResource", Shape::Descriptor(ResourceKind::Srv)),
    ("ShaderResourceView", Shape::Descriptor(ResourceKind::Srv)),
    ("UnorderedAccess", Shape::Descriptor(ResourceKind::Uav)),
    ("UnorderedAccessView", Shape::Descriptor(ResourceKind::Uav)),
    ("Constants", Shape::Constants),
    ("PushConstants", Shape::Constants),
    ("Root32BitConstants", Shape::Constants),
    ("DescriptorSet", Shape::Table),
    ("ImmutableSampler", Shape::Sampler),
    ("RootSignatureFlags", Shape::Flags),
];

/// Longer than any name, in any dress.
const MAX_WORD_BYTES: usize = 128;

/// Letters in a word below which one more, fewer or other can well make another word.
const SHORTEST_MISTYPABLE: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Guess<T> {
    pub meant: T,
    pub is_certain: bool,
}

impl<T> Guess<T> {
    pub fn certain(meant: T) -> Self {
        Self { meant, is_certain: true }
    }

    pub fn likely(meant: T) -> Self {
        Self { meant, is_certain: false }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Guess<U> {
        Guess { meant: change(self.meant), is_certain: self.is_certain }
    }

    /// The same guess, which stays certain only if `condition` holds.
    pub fn certain_if(self, condition: bool) -> Self {
        Self { is_certain: self.is_certain && condition, ..self }
    }
}

impl Diagnostic {
    /// Offers a guess in place of the offending text.
    pub(super) fn with_guess(self, guess: Guess<impl AsRef<str>>) -> Self {
        let text = guess.meant.as_ref();
        let edit = Edit::new(self.place, text);
        self.with_edits(
            &format!("write `{text}`"),
            Guess { meant: [edit], is_certain: guess.is_certain },
        )
    }

    /// Offers edits: as a safe fix if they are certain, and otherwise as a suggestion.
    pub(super) fn with_edits(self, message: &str, edits: Guess<impl Into<Vec<Edit>>>) -> Self {
        if edits.is_certain {
            self.with_fix(message, edits.meant)
        } else {
            self.with_suggestion(message, edits.meant)
        }
    }
}

/// The element that a word before `(` means, as it reads outside a table.
pub(super) fn keyword(word: &str) -> Option<Guess<Shape>> {
    let keywords = Shape::KEYWORDS.map(|shape| (shape.keyword(), shape));
    let with_root = || {
        // LLVM's dump calls a root descriptor `RootCBV`.
        let shape = Shape::by_keyword(squeeze(word)?.strip_prefix("ROOT")?)?;
        Some(Guess::certain(shape).certain_if(shape.kind() != Some(ResourceKind::Sampler)))
    };
    let other = || among(word, OTHER_ELEMENTS).map(|guess| Guess::likely(guess.meant));
    with_root().or_else(|| among(word, keywords)).or_else(other)
}

/// The element that a call of `word` seems to be, by the tokens after its `(`.
pub(super) fn element_holding(text: &str, word: &str, inside: &[Token]) -> Option<Shape> {
    let is_whole_signature = word.to_ascii_lowercase().contains("signature");
    let first = inside.first()?;
    if matches!(first.kind, TokenKind::Keyword(Shape::Descriptor(_))) && !is_whole_signature {
        return Some(Shape::Table);
    }
    if Field::RootFlags.takes(first.text(text)) {
        return Some(Shape::Flags);
    }
    let is_own = |token: &&Token| !matches!(token.kind, TokenKind::Open | TokenKind::Close);
    let mut own = inside.iter().take_while(is_own);
    if own.clone().any(|token| token.text(text).eq_ignore_ascii_case(Field::NumConstants.name())) {
        return Some(Shape::Constants);
    }
    let register = own.find(|token| token.kind == TokenKind::Register)?;
    ResourceKind::of_register(register.text(text)).map(Shape::Descriptor)
}

/// The one of `fields` that a word before `=` means.
pub(super) fn argument(word: &str, fields: &[Field]) -> Option<Guess<Field>> {
    let mut named: Vec<(&str, Field)> = fields
        .iter()
        .filter(|field| field.is_named())
        .map(|&field| (field.name(), field))
        .collect();
    // Several fields are called `flags`, which would otherwise tie.
    named.stable_sort_by_key(|&(name, _)| name);
    named.dedup_by_key(|&mut (name, _)| name);
    let member = || among(word, named.iter().map(|&(_, field)| (field.d3d12_member(), field)));
    let other = || {
        let field_of = |own: &str| named.iter().find(|(name, _)| *name == own).map(|it| it.1);
        let others =
            OTHER_ARGUMENTS.iter().filter_map(|&(other, own)| Some((other, field_of(own)?)));
        among(word, others).map(|guess| Guess::likely(guess.meant))
    };
    among(word, named.iter().copied()).or_else(member).or_else(other)
}

/// The spelling of the one of `names` that a word means.
pub(super) fn value(word: &str, names: &Names) -> Option<Guess<&'static str>> {
    let plain = without_api_prefix(word);
    let stem = plain.strip_prefix(names.prefix).unwrap_or(&plain);
    let by_stem =
        |stem: &str| among(stem, names.entries.iter().map(|it| (names.stem(it), it.spelling)));
    let by_spelling = || among(&plain, names.entries.iter().map(|it| (it.spelling, it.spelling)));
    let by_start = || {
        let start = format!("{}_", stem.trim_end_matches('_'));
        let mut begun = names.entries.iter().filter(|it| names.stem(it).starts_with(&start));
        begun.next().filter(|_| begun.next().is_none()).map(|it| Guess::likely(it.spelling))
    };

    // These come first, since some are a letter away from a name that means something else.
    let translated = OTHER_VALUES.iter().find_map(|(other, own)| {
        let translated = format!("_{stem}_").replace(&format!("_{other}_"), &format!("_{own}_"));
        let translated = translated.trim_matches('_');
        names.entries.iter().find(|name| translated != stem && names.stem(name) == translated)
    });
    match translated {
        Some(name) => Some(Guess::likely(name.spelling)),
        None => by_stem(stem).or_else(by_spelling).or_else(by_start),
    }
}

/// Whether a word means `name`, which has no rivals.
pub(super) fn only(word: &str, name: &'static str) -> Option<Guess<&'static str>> {
    among(&without_api_prefix(word), [(name, name)])
}

/// A word in capitals, and as the language would spell it if it is from `d3d12.h`.
pub(super) fn without_api_prefix(word: &str) -> String {
    let upper = word.to_ascii_uppercase();
    let word = upper.strip_prefix("D3D12_").unwrap_or(&upper);
    let swap = |field: &Field| {
        let (Values::OneOf(names) | Values::Flags(names)) = field.values() else { return None };
        let stem = word.strip_prefix(field.d3d12_prefix().strip_prefix("D3D12_")?)?;
        Some(format!("{}{stem}", names.prefix))
    };
    Field::ALL.iter().find_map(swap).unwrap_or_else(|| word.to_owned())
}

/// The candidate whose name `word` is, but for how its words are divided, or is nearest to.
fn among<T: Copy>(
    word: &str,
    candidates: impl IntoIterator<Item = (&'static str, T), IntoIter: Clone>,
) -> Option<Guess<T>> {
    let candidates = candidates.into_iter();
    let squeezed = squeeze(word)?;
    let is_same = |name: &str| {
        name.bytes()
            .filter(|&byte| byte != b'_')
            .map(|it| it.to_ascii_uppercase())
            .eq(squeezed.bytes())
    };
    if let Some((_, meant)) = candidates.clone().find(|(name, _)| is_same(name)) {
        return Some(Guess::certain(meant));
    }
    let (name, meant) = nearest(word, candidates.map(|candidate| (candidate.0, candidate)))?;
    Some(Guess::certain(meant).certain_if(is_typo(word, name)))
}

/// A word's letters and digits, in capitals. A `-` goes only from between two of them, being a sign
/// anywhere else.
fn squeeze(word: &str) -> Option<String> {
    let has_sign = word.starts_with('-') || word.contains(" -");
    let is_divider = |c: char| c == '_' || c.is_ascii_whitespace() || c == '-' && !has_sign;
    (word.len() <= MAX_WORD_BYTES).then(|| word.replace(is_divider, "").to_ascii_uppercase())
}

/// Whether `word` is `name` with one typo, of a kind that makes no other word.
///
/// Two letters may be swapped, and a letter doubled or undoubled, anywhere. A letter may be added,
/// dropped or changed only in a long word, and not at its start: `NULL` is no typo for `HULL`, nor
/// `EVER` for `NEVER`. A digit is never a typo.
fn is_typo(word: &str, name: &str) -> bool {
    let typed = word.to_ascii_uppercase().into_bytes();
    let right = name.to_ascii_uppercase().into_bytes();
    let at = typed.iter().zip(&right).take_while(|(typed, right)| typed == right).count();
    let is_repeat = |letter: u8| at > 0 && right[at - 1] == letter;
    let is_letter = u8::is_ascii_alphabetic;
    let is_inner = |at: usize| is_inside_long_word(name, at);
    match (&typed[at..], &right[at..]) {
        ([a, b, typed @ ..], [c, d, right @ ..]) if (a, b, typed) == (d, c, right) => {
            !a.is_ascii_digit() && !b.is_ascii_digit()
        }
        ([added, typed @ ..], right) if typed == right => {
            let ends_long_word = at > 0 && is_inner(at - 1);
            is_letter(added) && (is_repeat(*added) || is_inner(at) || ends_long_word)
        }
        (typed, [dropped, right @ ..]) if typed == right => {
            is_letter(dropped) && (is_repeat(*dropped) || is_inner(at))
        }
        ([changed, typed @ ..], [_, right @ ..]) if typed == right => {
            is_letter(changed) && is_inner(at)
        }
        _ => false,
    }
}

/// Whether the byte at `at` is a letter, but not the first, of a long word in `name`. Words are
/// divided by `_`, by digits, and by a capital after a small letter.
fn is_inside_long_word(name: &str, at: usize) -> bool {
    let continues = |a: &u8, b: &u8| {
        let is_hump = a.is_ascii_lowercase() && b.is_ascii_uppercase();
        a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && !is_hump
    };
    let mut start = 0;
    for word in name.as_bytes().chunk_by(continues) {
        if at < start + word.len() {
            return at > start && word.len() >= SHORTEST_MISTYPABLE;
        }
        start += word.len();
    }
    false
}
