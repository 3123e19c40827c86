//! `rootsig.toml`.

mod sections;
mod types;

use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use rootsig::diagnostic::{Code, Diagnostic, Report, Source};
use rootsig::limits::{MAX_DIAGNOSTICS, MAX_VARIANTS};
use rootsig::sort::StableSort;
use rootsig::text::quote;
use rootsig::{Level, Lint, ParseOptionError};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::sections::Sections;
use super::{CompilerArgs, Settings, Variant, compiler};
use crate::formats::Input;

const KEYS: [&str; 13] = [
    "include",
    "define",
    "profile",
    "compiler-args",
    "target",
    "compat",
    "tier",
    "extensions",
    "variants",
    "lints",
    "types",
    "shaders",
    "pipelines",
];
const VARIANT_KEYS: [&str; 4] = ["define", "profile", "compiler-args", "target"];
const BACKSLASH_ADVICE: &str =
    "between double quotes `\\` begins an escape, so write a path with `/`, or in single quotes";

impl Settings {
    /// The name of a file of settings.
    pub const FILE_NAME: &str = "rootsig.toml";

    /// The nearest file of settings in or above `folder`, by a path that starts as `folder` does.
    pub fn find(folder: &Path) -> Option<PathBuf> {
        let depth = std::path::absolute(folder.join(".")).ok()?.components().count();
        let up = |folder: &PathBuf| {
            Some(if folder.file_name().is_some() {
                folder.with_file_name("")
            } else {
                folder.join("..")
            })
        };
        let folders = std::iter::successors(Some(folder.components().collect()), up).take(depth);
        folders.map(|folder| folder.join(Self::FILE_NAME)).find(|path| path.is_file())
    }

    pub(crate) fn of_input(input: Input) -> Result<Self, Vec<Report>> {
        Self::parse(&Source::decode(input.path, input.bytes).map_err(|report| vec![*report])?)
    }

    /// Reads a file of settings, or reports every mistake in it.
    ///
    /// ```
    /// use rootsig::diagnostic::Source;
    ///
    /// let source = Source::new("engine/rootsig.toml", "include = ['lib']\ntarget = '1.0'");
    /// let settings = rootsig_input::Settings::parse(&source).unwrap();
    /// assert_eq!(settings.preprocessor.include_dirs, [std::path::Path::new("engine/lib")]);
    /// ```
    pub fn parse(source: &Arc<Source>) -> Result<Self, Vec<Report>> {
        let table = DeTable::parse(source.text()).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = &source.text()[source.line(source.line_of(span.start)).range()];
            let message = format!("malformed TOML: {}{}", error.message(), likely_cause(line));
            vec![Diagnostic::new(Code::Config, source.at(span), message)]
        })?;
        let mut parser = Parser { source, reports: Vec::new() };
        let mut settings = Self { path: Some(source.path().to_owned()), ..Self::default() };
        // They come first, so that the other keys win over them.
        if let Some(value) = table.get_ref().get("compiler-args") {
            parser.compiler_args(value).apply(&mut settings);
        }
        let Self { options, preprocessor, extensions, variants, types, .. } = &mut settings;
        options.target_is_fallback = true;
        let mut sections = Sections::default();
        for (key, value) in table.get_ref() {
            match key.get_ref().as_ref() {
                "include" => _ = preprocessor.include_dirs.splice(0..0, parser.folders(value)),
                "define" => preprocessor.defines.extend(parser.strings(value)),
                "compiler-args" => {}
                "profile" => preprocessor.profile = parser.word(value),
                "target" => options.target = parser.word(value),
                "compat" => options.compat = parser.word(value).unwrap_or_default(),
                "tier" => options.tier = parser.word(value),
                "extensions" => *extensions = parser.extensions(value),
                "variants" => *variants = parser.variants(value),
                "types" => *types = parser.types(value),
                "lints" => parser
                    .lints(value)
                    .into_iter()
                    .for_each(|(lint, level)| options.lints.set(lint, level)),
                "shaders" => sections.shaders = parser.shader_sections(value),
                "pipelines" => sections.pipelines = parser.pipeline_sections(value),
                unknown => parser.report(key, ParseOptionError::new("key", unknown, KEYS)),
            }
        }
        settings.sections = sections.into();
        parser.reports.stable_sort_by_key(|report| report.place.span());
        if parser.reports.is_empty() { Ok(settings) } else { Err(parser.reports) }
    }
}

/// What may be wrong with a line that looks right, as the end of a message.
fn likely_cause(line: &str) -> String {
    let is_lookalike = |c: &char| !c.is_ascii() && (c.is_whitespace() || "“”‘’".contains(*c));
    match line.chars().find(is_lookalike) {
        Some(c) => format!("; the line has U+{:04X}, where TOML needs ASCII", u32::from(c)),
        None if line.contains('\\') => format!("; {BACKSLASH_ADVICE}"),
        None => String::new(),
    }
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    reports: Vec<Report>,
}

impl Parser<'_> {
    fn report<T>(&mut self, at: &Spanned<T>, message: impl ToString) {
        if self.reports.len() < MAX_DIAGNOSTICS {
            self.reports.push(Diagnostic::new(
                Code::Config,
                self.source.at(at.span()),
                message.to_string(),
            ));
        }
    }

    fn expected(&mut self, value: &Spanned<DeValue>, what: &str) {
        self.report(
            value,
            format!("expected {what}, found {}", quote(&self.source.text()[value.span()])),
        );
    }

    /// One of an option's values, as a string or, like `1.1`, as a number.
    fn word<T: FromStr<Err = ParseOptionError>>(&mut self, value: &Spanned<DeValue>) -> Option<T> {
        let word = value.get_ref().as_str().unwrap_or(&self.source.text()[value.span()]);
        word.parse().map_err(|error| self.report(value, error)).ok()
    }

    fn strings(&mut self, value: &Spanned<DeValue>) -> Vec<String> {
        let items = value
            .get_ref()
            .as_array()
            .map(|items| items.iter().map(|item| item.get_ref().as_str().map(str::to_owned)));
        items.and_then(Iterator::collect).unwrap_or_else(|| {
            self.expected(value, "a list of strings, such as `[\"a\", \"b\"]`");
            Vec::new()
        })
    }

    fn folders(&mut self, value: &Spanned<DeValue>) -> Vec<PathBuf> {
        let names = self.strings(value);
        self.refuse_escapes(value, &names);
        names.iter().map(|name| self.folder().join(name.replace('\\', "/"))).collect()
    }

    /// One line, or a list that has an item for each argument.
    fn compiler_args(&mut self, value: &Spanned<DeValue>) -> CompilerArgs {
        let arguments = match value.get_ref().as_str() {
            Some(line) => compiler::split_line(line),
            None => self.strings(value),
        };
        self.refuse_escapes(value, &arguments);
        let parsed = CompilerArgs::of_list(arguments).map_err(|error| self.report(value, error));
        parsed.unwrap_or_default().relative_to(self.folder())
    }

    /// TOML reads `"sdk\tools"` without complaint, with a tab in it.
    fn refuse_escapes(&mut self, value: &Spanned<DeValue>, names: &[String]) {
        if names.iter().any(|name| name.contains(char::is_control)) {
            self.report(value, format!("a path has a control character; {BACKSLASH_ADVICE}"));
        }
    }

    fn folder(&self) -> &Path {
        self.source.path().parent().unwrap_or(Path::new(""))
    }

    /// Each may be written `sl`, `.sl` or `*.sl`.
    fn extensions(&mut self, value: &Spanned<DeValue>) -> Vec<String> {
        let bare = |name: &String| name.trim_start_matches('*').trim_start_matches('.').to_owned();
        let extensions: Vec<String> = self.strings(value).iter().map(bare).collect();
        if extensions.iter().any(|it| it.is_empty() || it.contains(['/', '\\', '*', ',', ' '])) {
            self.expected(value, "a list of extensions, such as `[\"sl\", \"shader\"]`");
        }
        extensions
    }

    /// In the order in which they are written.
    fn variants(&mut self, value: &Spanned<DeValue>) -> Vec<Variant> {
        let Some(table) = value.get_ref().as_table() else {
            self.expected(value, "a table, `[variants]`");
            return Vec::new();
        };
        let mut named: Vec<_> = table.iter().collect();
        named.stable_sort_by_key(|(name, _)| name.span().start);
        if let Some((name, _)) = named.get(MAX_VARIANTS) {
            self.report(name, format!("the variants exceed the limit of {MAX_VARIANTS}"));
        }
        named.into_iter().map(|(name, value)| self.variant(name.get_ref(), value)).collect()
    }

    fn variant(&mut self, name: &str, value: &Spanned<DeValue>) -> Variant {
        let mut variant = Variant { name: name.to_owned(), ..Variant::default() };
        let Some(table) = value.get_ref().as_table() else {
            self.expected(value, "a variant, such as `{ define = [\"SKINNED\"] }`");
            return variant;
        };
        for (key, value) in table {
            match key.get_ref().as_ref() {
                "define" => variant.defines = self.strings(value),
                "profile" => variant.profile = self.word(value),
                "compiler-args" => variant.compiler_args = self.compiler_args(value),
                "target" => variant.target = self.word(value),
                unknown => self.report(key, ParseOptionError::new("key", unknown, VARIANT_KEYS)),
            }
        }
        variant
    }

    fn lints(&mut self, value: &Spanned<DeValue>) -> Vec<(Lint, Level)> {
        let Some(table) = value.get_ref().as_table() else {
            self.expected(value, "a table, `[lints]`");
            return Vec::new();
        };
        let mut levels = Vec::new();
        for (name, level) in table {
            let lint = name.get_ref().parse().map_err(|error| self.report(name, error)).ok();
            levels.extend(lint.zip(self.word(level)));
        }
        levels
    }
}
