//! `[types]`: a program's own types, for generated code.

use rootsig::ParseOptionError;
use rootsig_shader::code::{HostTypes, Language};
use toml::Spanned;
use toml::de::DeValue;

use super::Parser;

const LANGUAGES: [(&str, Language); 3] =
    [("c", Language::C), ("cpp", Language::Cpp), ("rust", Language::Rust)];

impl Parser<'_> {
    pub(super) fn types(&mut self, value: &Spanned<DeValue>) -> HostTypes {
        let mut types = HostTypes::default();
        let Some(table) = value.get_ref().as_table() else {
            self.expected(value, "a table for each language, such as `[types.cpp]`");
            return types;
        };
        for (key, value) in table {
            let name = key.get_ref();
            match LANGUAGES.into_iter().find(|it| it.0 == name) {
                Some((_, language)) => self.types_in(language, value, &mut types),
                None => self
                    .report(key, ParseOptionError::new("language", name, LANGUAGES.map(|it| it.0))),
            }
        }
        types
    }

    fn types_in(&mut self, language: Language, value: &Spanned<DeValue>, types: &mut HostTypes) {
        let Some(table) = value.get_ref().as_table() else {
            return self.expected(value, "a table, such as `{ float2 = \"glm::vec2\" }`");
        };
        for (hlsl, own) in table {
            match own.get_ref().as_str().map(|it| types.insert(language, hlsl.get_ref(), it)) {
                Some(Ok(())) => {}
                Some(Err(problem)) => self.report(hlsl, problem),
                None => self.expected(own, "the name of a type, in quotes"),
            }
        }
    }
}
