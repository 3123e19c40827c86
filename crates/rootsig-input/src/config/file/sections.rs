//! Reads `[[shaders]]` and `[[pipelines]]`.

use rootsig::ParseOptionError;
use rootsig::limits::MAX_SECTIONS;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Parser;
use crate::config::sections::{Assignment, Pattern, PipelineSection, Reference, ShaderSection};
use crate::formats::split_name;

const SHADER_KEYS: [&str; 7] =
    ["files", "signature", "entry", "profile", "define", "compiler-args", "lints"];
const PIPELINE_KEYS: [&str; 2] = ["shaders", "signature"];

/// Each `{…}` multiplies the time that a pattern takes to match.
const MAX_BRACES: usize = 2;
const MAX_PATTERN_BYTES: usize = 1024;

type Value<'a> = Spanned<DeValue<'a>>;

impl Parser<'_> {
    pub(super) fn shader_sections(&mut self, value: &Value) -> Vec<ShaderSection> {
        let tables = self.tables(value, "shaders", "files");
        tables.into_iter().map(|table| self.shader_section(table)).collect()
    }

    pub(super) fn pipeline_sections(&mut self, value: &Value) -> Vec<PipelineSection> {
        let tables = self.tables(value, "pipelines", "shaders");
        tables.into_iter().map(|table| self.pipeline_section(table)).collect()
    }

    fn shader_section(&mut self, table: &DeTable) -> ShaderSection {
        let mut section = ShaderSection::default();
        for (key, value) in table {
            match key.get_ref().as_ref() {
                "files" => section.files = self.each(value, Self::pattern),
                "signature" if value.get_ref().as_bool() == Some(false) => {
                    section.signature = Some(Assignment::Exempt)
                }
                "signature" => section.signature = self.reference(value).map(Assignment::Signature),
                "entry" => {
                    let entry = |this: &mut Self, it: &Value| {
                        Some((this.text(it)?, this.source.at(it.span())))
                    };
                    section.entries = self.each(value, entry);
                }
                "profile" => section.build.profile = self.word(value),
                "define" => section.build.defines = self.strings(value),
                "compiler-args" => section.build.compiler_args = self.compiler_args(value),
                "lints" => section.lints = self.lints(value),
                unknown => self.report(key, ParseOptionError::new("key", unknown, SHADER_KEYS)),
            }
        }
        section
    }

    fn pipeline_section(&mut self, table: &DeTable) -> PipelineSection {
        let mut section = PipelineSection::default();
        for (key, value) in table {
            match key.get_ref().as_ref() {
                "shaders" => section.shaders = self.each(value, Self::reference),
                "signature" => section.signature = self.reference(value),
                unknown => self.report(key, ParseOptionError::new("key", unknown, PIPELINE_KEYS)),
            }
        }
        section
    }

    /// The tables of `[[name]]`, each of which needs one key.
    fn tables<'v, 'i>(
        &mut self,
        value: &'v Value<'i>,
        name: &str,
        needed: &str,
    ) -> Vec<&'v DeTable<'i>> {
        let items = value.get_ref().as_array().map_or(&[][..], |items| &items[..]);
        let tables: Vec<_> = items.iter().filter_map(|it| it.get_ref().as_table()).collect();
        if value.get_ref().as_array().is_none() || tables.len() < items.len() {
            self.report(value, format!("there can be several of these, so write `[[{name}]]`"));
        }
        if let Some(first_too_many) = items.get(MAX_SECTIONS) {
            self.report(
                first_too_many,
                format!("`[[{name}]]` exceeds the limit of {MAX_SECTIONS} entries"),
            );
        }
        for (item, _) in items.iter().zip(&tables).filter(|(_, table)| table.get(needed).is_none())
        {
            self.report(item, format!("this entry needs `{needed} = [\"…\"]`"));
        }
        tables
    }

    /// Reads each item of a list, or the one that stands in place of a list.
    fn each<T>(&mut self, value: &Value, read: impl Fn(&mut Self, &Value) -> Option<T>) -> Vec<T> {
        let items =
            value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| &items[..]);
        if items.is_empty() {
            self.report(value, "this list is empty");
        }
        items.iter().filter_map(|item| read(self, item)).collect()
    }

    fn text(&mut self, value: &Value) -> Option<String> {
        let text = value.get_ref().as_str().filter(|it| !it.is_empty()).map(str::to_owned);
        match &text {
            Some(text) => self.refuse_escapes(value, std::slice::from_ref(text)),
            None => self.expected(value, "a name in quotes"),
        }
        text
    }

    fn pattern(&mut self, value: &Value) -> Option<Pattern> {
        let text = self.text(value)?;
        if text.starts_with('!') {
            self.report(
                value,
                "a pattern cannot leave files out; give those a later entry of their own",
            );
        }
        if text.len() > MAX_PATTERN_BYTES || text.matches('{').count() > MAX_BRACES {
            let limits = format!("{MAX_PATTERN_BYTES} bytes and {MAX_BRACES} pairs of braces");
            self.report(value, format!("the pattern exceeds the limit of {limits}"));
        }
        Some(Pattern::new(self.folder(), &text, self.source.at(value.span())))
    }

    fn reference(&mut self, value: &Value) -> Option<Reference> {
        let text = self.text(value)?.replace('\\', "/");
        let (path, name) =
            split_name(&text).map_or((&*text, None), |(path, name)| (path, Some(name.to_owned())));
        Some(Reference {
            path: self.folder().join(path),
            name,
            location: self.source.at(value.span()),
        })
    }
}
