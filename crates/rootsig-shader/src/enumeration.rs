//! Open enumerations, as DXIL has them: a number that has no name is kept.

use std::fmt;

use rootsig::ParseOptionError;
use serde::de;

pub type Names = &'static [(&'static str, u32)];

/// Names are matched without regard to case or to what is between their words.
pub fn parse(what: &str, names: Names, word: &str) -> Result<u32, ParseOptionError> {
    let letters = |name: &str| name.replace(['_', '-', ' '], "").to_ascii_lowercase();
    let known = names.iter().find(|(name, _)| letters(name) == letters(word));
    known.map(|&(_, number)| number).ok_or_else(|| {
        let spellings: Vec<String> = names.iter().map(|(name, _)| spell(name)).collect();
        ParseOptionError::new(what, word, spellings.iter().map(String::as_str))
    })
}

pub fn spell(constant: &str) -> String {
    constant.to_ascii_lowercase().replace('_', "-")
}

/// Reads a name, or a number up to `most`.
pub struct NameOrNumber {
    pub what: &'static str,
    pub names: Names,
    pub most: u32,
}

impl de::Visitor<'_> for NameOrNumber {
    type Value = u32;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the name of a {}, or a number up to {}", self.what, self.most)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<u32, E> {
        parse(self.what, self.names, word).map_err(E::custom)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<u32, E> {
        let fitting = u32::try_from(number).ok().filter(|&number| number <= self.most);
        fitting.ok_or_else(|| E::invalid_value(de::Unexpected::Unsigned(number), &self))
    }
}

/// A later constant with the number of an earlier one is another name for it.
#[doc(hidden)]
#[macro_export]
macro_rules! codes {
    ($($(#[$meta:meta])* $type:ident($number:ty) $what:literal {
        $($name:ident = $value:literal),* $(,)?
    })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(pub $number);

        impl $type {
            $(
                #[doc = concat!("Number ", $value, ".")]
                pub const $name: Self = Self($value);
            )*
            const NAMES: $crate::enumeration::Names = &[$((stringify!($name), $value)),*];

            fn name(self) -> Option<String> {
                let known = Self::NAMES.iter().find(|&&(_, number)| number == u32::from(self.0));
                known.map(|(name, _)| $crate::enumeration::spell(name))
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.pad(&self.name().unwrap_or_else(|| self.0.to_string()))
            }
        }

        impl std::str::FromStr for $type {
            type Err = rootsig::ParseOptionError;

            fn from_str(word: &str) -> Result<Self, Self::Err> {
                $crate::enumeration::parse($what, Self::NAMES, word).map(|number| Self(number as $number))
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                match self.name() {
                    Some(name) => serializer.serialize_str(&name),
                    None => serializer.serialize_u32(self.0.into()),
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let most = <$number>::MAX.into();
                let visitor =
                    $crate::enumeration::NameOrNumber { what: $what, names: Self::NAMES, most };
                input.deserialize_any(visitor).map(|number| Self(number as $number))
            }
        }
    )*};
}
