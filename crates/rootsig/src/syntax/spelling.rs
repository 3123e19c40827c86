//! The spellings that are accepted, and which compilers refuse them.

use crate::diagnostic::Code;
use crate::model::{AddressMode, ComparisonFunc, Filter, Name, Names, RootFlags};
use crate::schema::{Field, Values};
use crate::text::one_of;

/// Spellings accepted beside a name's own, in the order (alias, name).
const ALIASES: [(&str, &str); 3] = [
    ("TEXTURE_ADDRESS_MIRRORONCE", "TEXTURE_ADDRESS_MIRROR_ONCE"),
    ("SAMPLER_FLAG_UINT_BORDER_COLOR", "UINT_BORDER_COLOR"),
    ("SAMPLER_FLAG_NON_NORMALIZED_COORDINATES", "NON_NORMALIZED_COORDINATES"),
];

/// Names that a message lists in full.
const LISTED_NAMES: usize = 14;

pub(super) fn alias(names: &Names, word: &str) -> Option<&'static Name> {
    let (_, spelling) = ALIASES.iter().find(|(alias, _)| alias.eq_ignore_ascii_case(word))?;
    names.by_spelling(spelling)
}

/// The lints of the compilers that refuse a value, by its own name or its alias, and what to do.
/// The values that are too new for FXC are in `lint/fxc.rs`.
#[inline]
pub(super) fn refusers(
    field: Field,
    value: u32,
    is_alias: bool,
) -> Option<(&'static [Code], &'static str)> {
    const BOTH: &[Code] = &[Code::NotInDxc, Code::NotInClang];
    match field {
        Field::AddressU | Field::AddressV | Field::AddressW
            if value == AddressMode::MIRROR_ONCE.bits() =>
        {
            Some(if is_alias {
                (&[Code::NotInDxc, Code::NotInFxc], "it spells this `TEXTURE_ADDRESS_MIRROR_ONCE`")
            } else {
                (&[Code::NotInClang], "it spells this `TEXTURE_ADDRESS_MIRRORONCE`")
            })
        }
        Field::ComparisonFunc if value == ComparisonFunc::NONE.bits() => {
            Some((&[Code::NotInClang], "leave `comparisonFunc` out"))
        }
        Field::Filter
            if Filter::from_bits_retain(value).plain() == Filter::MIN_MAG_ANISOTROPIC_MIP_POINT =>
        {
            Some((BOTH, "only the API and rootsig have this filter"))
        }
        Field::RootFlags if !is_recommended(field, value) => {
            Some((BOTH, "only the API and rootsig can set this flag"))
        }
        Field::SamplerFlags if is_alias => Some((BOTH, "remove `SAMPLER_FLAG_`")),
        _ => None,
    }
}

/// Whether to offer a name. One has a spelling only so that blobs that hold it can be decompiled.
pub(crate) fn is_recommended(field: Field, value: u32) -> bool {
    (field, value) != (Field::RootFlags, RootFlags::ALLOW_LOW_TIER_RESERVED_HW_CB_LIMIT.bits())
}

/// Whether `word` is a named value of any field.
pub(super) fn is_value(word: &str) -> bool {
    Field::ALL.iter().any(|field| field.takes(word))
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
            let stems = names.entries.iter().map(|name| names.stem(name));
            format!("`{}` followed by {}", names.prefix, one_of(stems))
        }
        Values::Flags(names) => {
            let flags = names.entries.iter().filter(|name| is_recommended(field, name.value));
            one_of(flags.map(|name| name.spelling).chain(["0"]))
        }
    }
}
