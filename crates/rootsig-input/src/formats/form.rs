//! Tells which form an input is in: by its magic bytes, then its extension, then its first token.

use std::path::Path;
use std::str::FromStr;

use rootsig::container::Container;
use rootsig::diagnostic::Source;
use rootsig::{ParseOptionError, Resemblance};

use super::arrays;

/// A form in which a signature can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The language itself, without quotes.
    Text,
    /// A shader's source.
    Hlsl,
    /// A signature blob, a compiled shader or a library.
    Container,
    /// The RTS0 part alone.
    Rts0,
    /// LLVM's dump, alone or in the output of `clang -ast-dump`.
    Dump,
    /// The text of an LLVM module.
    LlvmIr,
    /// The JSON form.
    Json,
    /// C or C++ with blobs or compiled shaders as arrays.
    CArrays,
}

const TEXT_EXTENSION: &str = "rootsig";
const HLSL_EXTENSIONS: [&str; 10] =
    ["hlsl", "hlsli", "hlslh", "fx", "fxh", "usf", "ush", "compute", "slang", "slangh"];
const HOST_EXTENSIONS: [&str; 7] = ["c", "cc", "cpp", "cxx", "cppm", "ixx", "cs"];

impl Form {
    const ALL: [Self; 8] = [
        Self::Text,
        Self::Hlsl,
        Self::Container,
        Self::Rts0,
        Self::Dump,
        Self::LlvmIr,
        Self::Json,
        Self::CArrays,
    ];

    /// The name that it is parsed from.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Hlsl => "hlsl",
            Self::Container => "container",
            Self::Rts0 => "rts0",
            Self::Dump => "dump",
            Self::LlvmIr => "llvm-ir",
            Self::Json => "json",
            Self::CArrays => "c-arrays",
        }
    }

    pub(crate) fn is_binary(self) -> bool {
        matches!(self, Self::Container | Self::Rts0)
    }

    /// Whether it is written by people, and so is built in variants.
    pub fn is_source(self) -> bool {
        matches!(self, Self::Text | Self::Hlsl)
    }

    /// The extensions of HLSL and of the language itself, without their dots.
    pub fn source_extensions() -> impl Iterator<Item = &'static str> {
        HLSL_EXTENSIONS.into_iter().chain([TEXT_EXTENSION])
    }

    /// The form that a path's extension stands for, if any.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            TEXT_EXTENSION => Some(Self::Text),
            "ll" => Some(Self::LlvmIr),
            "json" => Some(Self::Json),
            "rts0" => Some(Self::Rts0),
            "dxil" | "dxbc" | "cso" => Some(Self::Container),
            extension => HLSL_EXTENSIONS.contains(&extension).then_some(Self::Hlsl),
        }
    }

    pub(crate) fn of_magic(bytes: &[u8]) -> Option<Self> {
        match bytes {
            _ if bytes.starts_with(&Container::MAGIC) => Some(Self::Container),
            // A version word, known or not, whole or cut. No text begins so, in any encoding.
            [1..=8, 0, 0, 0, ..] | [1..=8, 0, 0] | [1..=8, 0] | [1..=8] => Some(Self::Rts0),
            _ => None,
        }
    }

    pub(crate) fn of_text(text: &str) -> Self {
        let text = skip_comments(text);
        let has_line =
            |start: &str| text.split(['\r', '\n']).any(|line| line.trim_start().starts_with(start));
        if rootsig::resembles(text) == Resemblance::Signature {
            Self::Text
        } else if arrays::is_all_there_is(text) {
            Self::CArrays
        } else if text.starts_with('{') {
            Self::Json
        } else if text.starts_with("TranslationUnitDecl") || text.contains("RootElements{") {
            Self::Dump
        } else if text.starts_with('!')
            || text.starts_with("; ModuleID")
            || has_line("!dx.rootsignatures")
        {
            Self::LlvmIr
        } else if has_line("#") || text.contains(['[', '{']) || text.contains("RootSignature") {
            Self::Hlsl
        } else {
            Self::Text
        }
    }
}

impl FromStr for Form {
    type Err = ParseOptionError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.into_iter().find(|form| form.name().eq_ignore_ascii_case(word));
        known.ok_or_else(|| ParseOptionError::new("form", word, Self::ALL.map(Self::name)))
    }
}

/// Whether a file is C, C++ or C# by its extension, or names Direct3D's structs for a signature.
pub(crate) fn looks_like_host_code(source: &Source) -> bool {
    let extension = source.path().extension().unwrap_or_default();
    HOST_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
        || Form::of_path(source.path()).is_none()
            && ["D3D12_ROOT_", "CD3DX12_ROOT_"].iter().any(|it| source.text().contains(it))
}

/// The text from its first token on.
pub(crate) fn skip_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = if text.starts_with("//") {
            text.trim_start_matches(|c| c != '\n' && c != '\r')
        } else if let Some((_, rest)) =
            text.strip_prefix("/*").and_then(|comment| comment.split_once("*/"))
        {
            rest
        } else {
            return text;
        };
    }
}
