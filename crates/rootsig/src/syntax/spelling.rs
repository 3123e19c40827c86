//! Other spellings of names: those that are accepted, and those that earn a suggestion.

use rootsig_text::{nearest, one_of, quote};

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::model::{AddressMode, ComparisonFunc, Filter, Name, Names, RootFlags};
use crate::schema::{Field, Values};

/// Spellings accepted beside a name's own, in the order (alias, name).
const ALIASES: [(&str, &str); 3] = [
    ("TEXTURE_ADDRESS_MIRRORONCE", "TEXTURE_ADDRESS_MIRROR_ONCE"),
    ("SAMPLER_FLAG_UINT_BORDER_COLOR", "UINT_BORDER_COLOR"),
    ("SAMPLER_FLAG_NON_NORMALIZED_COORDINATES", "NON_NORMALIZED_COORDINATES"),
];

/// What `d3d12.h` has in a name, after `D3D12_`, and what the language has in its place.
const API_PREFIXES: [(&str, &str); 6] = [
    ("ROOT_SIGNATURE_FLAG_", ""),
    ("ROOT_DESCRIPTOR_FLAG_", ""),
    ("DESCRIPTOR_RANGE_FLAG_", ""),
    ("SAMPLER_FLAG_", ""),
    ("TEXTURE_ADDRESS_MODE_", "TEXTURE_ADDRESS_"),
    ("COMPARISON_FUNC_", "COMPARISON_"),
];

/// What other graphics APIs call a value, and its name here, without the prefix. Some are a letter
/// away from a name that means something else.
const VALUE_SYNONYMS: [(&str, &str); 9] = [
    ("FRAGMENT", "PIXEL"),
    ("TASK", "AMPLIFICATION"),
    ("REPEAT", "WRAP"),
    ("LEQUAL", "LESS_EQUAL"),
    ("GEQUAL", "GREATER_EQUAL"),
    ("NEQUAL", "NOT_EQUAL"),
    ("POINT", "MIN_MAG_MIP_POINT"),
    ("LINEAR", "MIN_MAG_MIP_LINEAR"),
    ("TRILINEAR", "MIN_MAG_MIP_LINEAR"),
];

/// What `d3d12.h` or habit calls an argument, and its name here.
const ARGUMENT_SYNONYMS: [(&str, &str); 6] = [
    ("ShaderVisibility", "visibility"),
    ("RegisterSpace", "space"),
    ("Num32BitValues", "num32BitConstants"),
    ("numConstants", "num32BitConstants"),
    ("OffsetInDescriptorsFromTableStart", "offset"),
    ("count", "numDescriptors"),
];

/// Quotes and brackets that the language does not use.
const JUNK_PAIRS: [(&str, &str); 7] =
    [("\"", "\""), ("'", "'"), ("“", "”"), ("[", "]"), ("{", "}"), ("<", ">"), ("（", "）")];

/// Names that a message lists in full.
const LISTED_NAMES: usize = 14;

pub(super) fn alias(names: &Names, word: &str) -> Option<&'static Name> {
    names.by_spelling(look_up(&ALIASES, word)?)
}

pub(super) fn argument_synonym(word: &str) -> Option<&'static str> {
    look_up(&ARGUMENT_SYNONYMS, word)
}

pub(super) fn closer_of(junk: &str) -> Option<&'static str> {
    look_up(&JUNK_PAIRS, junk)
}

fn look_up(pairs: &[(&str, &'static str)], word: &str) -> Option<&'static str> {
    pairs.iter().find(|(key, _)| key.eq_ignore_ascii_case(word)).map(|&(_, value)| value)
}

/// The lints of the compilers that refuse `word` as a spelling of `name`, and what to do about it.
pub(super) fn refusers(
    field: Field,
    name: &Name,
    word: &str,
) -> Option<(&'static [Code], &'static str)> {
    const BOTH: &[Code] = &[Code::NotInDxc, Code::NotInClang];
    let is_alias = word.len() != name.spelling.len();
    match field {
        Field::AddressU | Field::AddressV | Field::AddressW
            if name.value == AddressMode::MIRROR_ONCE.bits() =>
        {
            Some(if is_alias {
                (&[Code::NotInDxc], "it spells this `TEXTURE_ADDRESS_MIRROR_ONCE`")
            } else {
                (&[Code::NotInClang], "it spells this `TEXTURE_ADDRESS_MIRRORONCE`")
            })
        }
        Field::ComparisonFunc if name.value == ComparisonFunc::NONE.bits() => {
            Some((&[Code::NotInClang], "leave `comparisonFunc` out"))
        }
        Field::Filter
            if Filter::from_bits_retain(name.value).plain()
                == Filter::MIN_MAG_ANISOTROPIC_MIP_POINT =>
        {
            Some((BOTH, "only the API and rootsig have this filter"))
        }
        Field::RootFlags if name.value == RootFlags::ALLOW_LOW_TIER_RESERVED_HW_CB_LIMIT.bits() => {
            Some((BOTH, "only the API and rootsig can set this flag"))
        }
        Field::SamplerFlags if is_alias => Some((BOTH, "remove `SAMPLER_FLAG_`")),
        _ => None,
    }
}

/// Whether `word` is a named value of any field.
pub(super) fn is_value(word: &str) -> bool {
    Field::ALL.iter().any(|field| field.takes(word))
}

pub(super) fn is_xbox_flag(field: Field, word: &str) -> bool {
    matches!(field.values(), Values::Flags(_)) && word.to_ascii_uppercase().contains("XBOX_")
}

/// What a field takes, to follow "expected".
pub(crate) fn expectation(field: Field) -> String {
    match field.values() {
        Values::Register => "a register".to_owned(),
        Values::Integer => "a decimal integer from 0 up".to_owned(),
        Values::IntegerOr(name) => format!("a decimal integer from 0 up or `{name}`"),
        Values::Float => "a decimal number such as `1.5`".to_owned(),
        Values::OneOf(names) if names.entries.len() > LISTED_NAMES => {
            format!("a name such as `{}`", names.entries[0].spelling)
        }
        Values::OneOf(names) => {
            format!(
                "`{}` followed by {}",
                names.prefix,
                one_of(names.entries.iter().map(|name| names.stem(name)))
            )
        }
        Values::Flags(names) => one_of(names.entries.iter().map(|name| name.spelling).chain(["0"])),
    }
}

/// Whether `word` is `name` misspelt, or as the C API spells it.
pub(super) fn resembles(word: &str, name: &str) -> bool {
    nearest(&without_api_prefix(word), [(name, ())]).is_some()
}

fn without_api_prefix(word: &str) -> String {
    let upper = word.to_ascii_uppercase();
    let word = upper.strip_prefix("D3D12_").unwrap_or(&upper);
    let swap = |(api, own): &(&str, &str)| Some(format!("{own}{}", word.strip_prefix(api)?));
    API_PREFIXES.iter().find_map(swap).unwrap_or_else(|| word.to_owned())
}

/// An error for a word that is none of `choices`, with a fix if it is known what was `meant`.
pub(super) fn unknown<'a>(
    code: Code,
    span: Span,
    word: &str,
    what: &str,
    meant: Option<&str>,
    choices: impl IntoIterator<Item = &'a str>,
) -> Diagnostic {
    let problem = format!("unknown {what} {}", quote(word));
    match meant {
        Some(meant) => Diagnostic::new(code, span, format!("{problem}; did you mean `{meant}`?"))
            .with_replacement(meant),
        None => Diagnostic::new(code, span, format!("{problem}; expected {}", one_of(choices))),
    }
}

#[cold]
pub(super) fn unknown_value(field: Field, names: &Names, word: &str, span: Span) -> Diagnostic {
    let (plain, found) = (without_api_prefix(word), quote(word));
    let is_flags = matches!(field.values(), Values::Flags(_));
    let is_known_elsewhere = is_value(word);
    let stems = || names.entries.iter().map(|name| (names.stem(name), name));
    let stem = plain.strip_prefix(names.prefix).unwrap_or(&plain);
    let stem = look_up(&VALUE_SYNONYMS, stem).unwrap_or(stem);
    let meant = match plain.as_str() {
        _ if word.contains('|') => None,
        "NONE" if is_flags => Some("0"),
        _ if is_known_elsewhere && !stems().any(|(known, _)| known == stem) => None,
        _ => nearest(stem, stems())
            .or_else(|| nearest(&plain, names.entries.iter().map(|name| (name.spelling, name))))
            .map(|name| name.spelling),
    };
    let what = if is_flags { "flag" } else { &format!("`{}` value", field.name()) };
    if meant.is_some() {
        return unknown(Code::UnknownValue, span, word, what, meant, []);
    }
    let message = match (field, stem) {
        (Field::Visibility, "COMPUTE") => {
            format!("there is no {found}; compute shaders see `SHADER_VISIBILITY_ALL`")
        }
        _ if word.contains('|') => {
            let advice = if field == Field::Visibility {
                "for several stages write `SHADER_VISIBILITY_ALL`"
            } else {
                "keep one"
            };
            format!("`{}` takes one value, not {found}; {advice}", field.name())
        }
        _ if is_known_elsewhere => {
            format!("{found} is not a {what} here; expected {}", expectation(field))
        }
        _ => format!("unknown {what} {found}; expected {}", expectation(field)),
    };
    Diagnostic::new(Code::UnknownValue, span, message)
}

/// A message for text that the lexer has no token for.
pub(super) fn describe_junk(text: &str) -> String {
    match text.chars().next().unwrap_or_default() {
        _ if text.starts_with("/*") => "this `/*` comment is never closed; add `*/`".to_owned(),
        '"' => "unexpected `\"`; the text of a signature has no quotes of its own".to_owned(),
        ';' => "unexpected `;`; remove it, or write `,` to separate".to_owned(),
        open @ ('[' | '{' | '<') => {
            format!("unexpected `{open}`; the only brackets are `(` and `)`")
        }
        ':' => "unexpected `:`; an argument is written `name = value`".to_owned(),
        operator @ ('*' | '/' | '%') => {
            format!("unexpected `{operator}`; the language has no arithmetic, so write the result")
        }
        '\u{fffd}' => {
            "unexpected bytes that are not UTF-8; outside comments a signature is ASCII".to_owned()
        }
        junk if junk.is_ascii_graphic() => {
            format!("unexpected `{junk}`, which the language does not use; remove it")
        }
        junk => format!(
            "unexpected `{junk}` (U+{:04X}); outside comments a signature is printable ASCII",
            u32::from(junk)
        ),
    }
}
