//! Finds the declarations of signatures among a shader's tokens.

use std::sync::Arc;

use rootsig::Resemblance;
use rootsig::diagnostic::{Code, Report, Setting, Source};
use rootsig::limits::MAX_DIAGNOSTICS;
use rootsig_text::quote;
use rustc_hash::FxHashSet;

use crate::cost;
use crate::files::Finder;
use crate::lexer::TokenKind::{Name, String as Literal};
use crate::lexer::lex;
use crate::literal::Joiner;
use crate::mistakes;
use crate::options::Options;
use crate::preprocessor::{Macro, Preprocessor, Storage, Token};
use crate::signature::{Declaration, Kind, Signature};
use crate::source_map::FileSpan;

/// The pieces of a macro's text within which a keyword and its `(` must appear.
const LEADING_RUNS: usize = 8;

/// Which macros count as signatures. Attributes and subobjects always do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted<'a> {
    /// The macro of this name, whatever its text. If nothing has the name, as [`Self::All`].
    Named(&'a str),
    /// As [`Self::All`], but only in a file that has no attribute or subobject.
    Main,
    /// As [`Self::Main`], and the file's own macros too; but none that is part of a signature.
    Checkable,
    /// Every macro whose text begins with an element's keyword and `(`.
    All,
}

/// What a file and its includes hold.
#[derive(Debug)]
#[non_exhaustive]
pub struct Scan {
    /// Attributes and subobjects in the order of the text, then macros.
    pub signatures: Vec<Signature>,
    /// The preprocessor's errors, a missing include among them.
    pub reports: Vec<Report>,
    /// The headers that were read.
    pub headers: Vec<Arc<Source>>,
}

impl Finder {
    /// Preprocesses a file, and finds its signatures.
    pub fn scan(&self, source: &Arc<Source>, options: &Options, wanted: Wanted<'_>) -> Scan {
        let storage = Storage::default();
        let mut scanner = Scanner {
            preprocessor: Preprocessor::new(self, options, &storage, source),
            found: Vec::new(),
        };
        scanner.declarations();
        scanner.macros(wanted);

        let Scanner { mut preprocessor, mut found } = scanner;
        // Past a limit, nothing more is worked on.
        for declaration in &mut found {
            declaration.is_whole &= !preprocessor.has_stopped;
        }
        let headers = preprocessor.take_headers();
        let source_map = Arc::new(preprocessor.source_map);
        let signatures = found
            .into_iter()
            .map(|declaration| Signature { declaration, source_map: Arc::clone(&source_map) });
        Scan { signatures: signatures.collect(), reports: preprocessor.reports, headers }
    }

    /// All of a file's tokens after preprocessing, and the preprocessor's errors.
    ///
    /// ```
    /// use rootsig::diagnostic::Source;
    /// use rootsig_hlsl::{Disk, Finder};
    ///
    /// let source = Source::new("a.hlsl", "#define TWICE(x) x + x\nTWICE(1)");
    /// let (tokens, errors) = Finder::new(Disk).preprocess(&source, &Default::default());
    /// assert_eq!(tokens, ["1", "+", "1"]);
    /// assert!(errors.is_empty());
    /// ```
    pub fn preprocess(
        &self,
        source: &Arc<Source>,
        options: &Options,
    ) -> (Vec<String>, Vec<Report>) {
        let storage = Storage::default();
        let mut preprocessor = Preprocessor::new(self, options, &storage, source);
        preprocessor.wants_all_text = true;
        preprocessor.is_strict = true;
        let tokens =
            std::iter::from_fn(|| preprocessor.next().map(|token| token.text.to_owned())).collect();
        (tokens, preprocessor.reports)
    }
}

struct Scanner<'a> {
    preprocessor: Preprocessor<'a>,
    found: Vec<Declaration>,
}

/// A declaration whose text is being gathered.
struct Gathering {
    joiner: Joiner,
    /// The preprocessor's reports from before it began.
    earlier_reports: usize,
    guess: Option<FileSpan>,
    is_whole: bool,
}

impl<'a> Scanner<'a> {
    fn declarations(&mut self) {
        let mut previous = "";
        let mut brackets = 0_usize;
        while let Some(token) = self.preprocessor.next() {
            self.preprocessor.wants_all_text = true;
            match token.text {
                "[" => brackets += 1,
                "]" => brackets = brackets.saturating_sub(1),
                ";" | "{" | "}" => brackets = 0,
                "GlobalRootSignature" => _ = self.subobject(token, Kind::Global),
                "LocalRootSignature" => _ = self.subobject(token, Kind::Local),
                word if word.eq_ignore_ascii_case("RootSignature") => {
                    let is_bracketed = brackets > 0 && matches!(previous, "[" | ",");
                    if self.attribute(token, is_bracketed, previous.is_empty()).is_some() {
                        brackets = 0;
                    }
                }
                _ => {}
            }
            previous = token.text;
            self.preprocessor.wants_all_text = false;
        }
    }

    fn next_if(&mut self, is_wanted: impl FnOnce(&Token) -> bool) -> Option<Token<'a>> {
        let token = self.preprocessor.next()?;
        if !is_wanted(&token) {
            self.preprocessor.unread(token);
            return None;
        }
        Some(token)
    }

    fn eat(&mut self, text: &str) -> Option<Token<'a>> {
        self.next_if(|token| token.text == text)
    }

    fn attribute(
        &mut self,
        keyword: Token<'a>,
        is_bracketed: bool,
        begins_file: bool,
    ) -> Option<()> {
        self.eat("(")?;
        let mut gathering = self.begin();
        // Without brackets, this may be a call or a constructor that happens to have the name.
        match self.next_if(|first| is_bracketed || begins_file || first.kind == Literal) {
            Some(first) => self.preprocessor.unread(first),
            None if is_bracketed => {}
            None => {
                self.preprocessor.is_strict = false;
                return None;
            }
        }
        self.literals(&mut gathering, keyword, ")");
        let declaration = self.end(gathering, Kind::Attribute, keyword);
        let name = self.function_name(usize::from(is_bracketed));
        self.keep(Declaration { name: name.map(|name| name.text.to_owned()), ..declaration });
        Some(())
    }

    /// The last name before a `(`, up to a function's body, semantic or `;`.
    fn function_name(&mut self, mut depth: usize) -> Option<Token<'a>> {
        let mut name = None;
        let mut previous = None::<Token>;
        let is_in_header = |token: &Token| {
            !matches!(token.text, "{" | ";") && !token.text.ends_with("RootSignature")
        };
        while let Some(token) = self.next_if(is_in_header) {
            match token.text {
                ":" if depth == 0 => break,
                "(" if depth == 0 => {
                    name = previous.filter(|it| it.kind == Name).or(name);
                    depth = 1;
                }
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.saturating_sub(1),
                _ => {}
            }
            previous = Some(token);
        }
        name
    }

    fn subobject(&mut self, keyword: Token<'a>, kind: Kind) -> Option<()> {
        let name = self.next_if(|name| name.kind == Name)?;
        self.eat("=")?;
        let closer = if self.eat("{").is_some() { "}" } else { ";" };
        let mut gathering = self.begin();
        self.literals(&mut gathering, keyword, closer);
        let declaration = self.end(gathering, kind, keyword);
        self.keep(Declaration { name: Some(name.text.to_owned()), ..declaration });
        Some(())
    }

    /// Joins one or more literals, which must be followed by `closer`.
    fn literals(&mut self, gathering: &mut Gathering, keyword: Token<'a>, closer: &str) {
        let mut last = None;
        while let Some(literal) = self.next_if(|token| token.kind == Literal) {
            gathering.guess = gathering.guess.or(self.preprocessor.guess());
            gathering.joiner.push(&mut self.preprocessor, &literal);
            last = Some(literal);
        }
        let comma = self.eat(",");
        let found = self.preprocessor.next();
        if last.is_some()
            && found.is_some_and(|it| it.text == closer)
            && (comma.is_none() || closer == "}")
        {
            return;
        }
        gathering.is_whole = false;
        let may_follow = self.preprocessor.reports.len() > gathering.earlier_reports
            || comma.or(found).is_some_and(|it| it.kind == Name)
                && self.preprocessor.lacks_include();
        if may_follow {
            return;
        }
        let report = match comma.or(found) {
            Some(found) => {
                mistakes::not_a_literal(&mut self.preprocessor, &found, last.as_ref(), closer)
            }
            None => {
                let message = format!("{} is never closed; add `{closer}`", quote(keyword.text));
                self.preprocessor.report(
                    Code::NotAString,
                    keyword.place,
                    keyword.expansion,
                    message,
                )
            }
        };
        gathering.joiner.warnings.push(report);
    }

    fn macros(&mut self, wanted: Wanted<'_>) {
        if let Wanted::Named(name) = wanted {
            let is_declared = self.found.iter().any(|it| it.name.as_deref() == Some(name));
            match self.preprocessor.macro_named(name) {
                Some(chosen) if !is_function_like(chosen) => return self.macro_text(chosen),
                _ if is_declared => return,
                _ => {}
            }
        }
        let has_declarations = !self.found.is_empty();
        let mut parts: FxHashSet<FileSpan> =
            self.found.iter().flat_map(|it| &it.parts).copied().collect();
        for candidate in self.preprocessor.current_macros() {
            let is_wanted = match wanted {
                _ if self.preprocessor.has_stopped => break,
                Wanted::Main => !has_declarations,
                Wanted::Checkable => {
                    (!has_declarations || candidate.home.id == Preprocessor::MAIN_FILE)
                        && !parts.contains(&name_of(candidate).place)
                }
                Wanted::Named(_) | Wanted::All => true,
            };
            if is_wanted && self.looks_like_signature(candidate) {
                self.macro_text(candidate);
            }
        }
        if wanted == Wanted::Checkable {
            parts.extend(self.found.iter().flat_map(|it| &it.parts));
            self.found.retain(|it| it.kind != Kind::Macro || !parts.contains(&it.place));
        }
    }

    /// Whether a macro expands to literals that begin with a keyword and `(`.
    fn looks_like_signature(&mut self, candidate: Macro<'a>) -> bool {
        // The token after a function-like macro's name is `(`.
        let could_be_literal =
            lex(candidate.home.file.text(), candidate.segment.body).nth(1).is_some_and(|first| {
                first.kind == Literal
                    || self
                        .preprocessor
                        .macro_named(candidate.home.file.slice(first.span))
                        .is_some()
            });
        could_be_literal
            && self.preprocessor.isolated(vec![name_of(candidate)], |preprocessor| {
                let mut start = Joiner::default();
                while let Some(literal) = preprocessor.next().filter(|token| token.kind == Literal)
                {
                    start.push(preprocessor, &literal);
                    let is_early = start.mapped.runs.len() < LEADING_RUNS;
                    match rootsig::resembles(&start.mapped.text) {
                        Resemblance::TooShort if is_early => {}
                        resemblance => return resemblance == Resemblance::Signature,
                    }
                }
                false
            })
    }

    fn macro_text(&mut self, chosen: Macro<'a>) {
        let name = name_of(chosen);
        let mut gathering = self.begin();
        self.preprocessor.isolated(vec![name], |preprocessor| {
            while let Some(token) = preprocessor.next() {
                if let Some(report) = mistakes::runaway_macro(preprocessor, &token) {
                    gathering.joiner.warnings.push(report);
                    gathering.is_whole = false;
                    break;
                }
                gathering.joiner.push(preprocessor, &token);
            }
        });
        let declaration = self.end(gathering, Kind::Macro, name);
        self.keep(Declaration { name: Some(name.text.to_owned()), ..declaration });
    }

    fn begin(&mut self) -> Gathering {
        self.preprocessor.is_strict = true;
        let earlier_reports = self.preprocessor.reports.len();
        let guess = self.preprocessor.guess();
        Gathering { joiner: Joiner::default(), earlier_reports, guess, is_whole: true }
    }

    fn end(&mut self, gathering: Gathering, kind: Kind, keyword: Token<'a>) -> Declaration {
        let preprocessor = &mut self.preprocessor;
        preprocessor.is_strict = false;
        let Joiner { mapped, warnings: mut reports, .. } = gathering.joiner;

        let mut seen = FxHashSet::default();
        let mut parts = Vec::new();
        let mut guess = gathering.guess;
        for mut next in mapped.runs.iter().map(|run| run.expansion) {
            while let Some(index) = next.filter(|&index| seen.insert(index)) {
                let expansion = &preprocessor.source_map.expansions[index as usize];
                parts.extend(Some(expansion.definition).filter(|&it| it != keyword.place));
                guess = guess.or(expansion.guess);
                next = expansion.parent;
            }
        }
        let mut distinct = FxHashSet::default();
        parts.retain(|&part| distinct.insert(part));
        let own = (kind == Kind::Macro).then_some(&keyword.place);
        if gathering.is_whole {
            let lost = parts
                .iter()
                .chain(own)
                .filter_map(|&name| mistakes::lost_line(&preprocessor.source_map, name));
            reports.extend(lost.take(MAX_DIAGNOSTICS));
        }
        if let Some(condition) = guess {
            let message = "this chooses the signature's text by the shader profile, \
                           and none is given; name one";
            let report = preprocessor
                .report(Code::NeedsProfile, condition, None, message)
                .with_label(
                    preprocessor.source_map.locate(keyword.place),
                    "this signature depends on it",
                )
                .with_note(
                    "without a profile `__SHADER_TARGET_MAJOR` and `_MINOR` are 0, \
                     as under `dxc -T rootsig_1_1`",
                )
                .with_remedy(Setting::Profile, None);
            reports.push(report);
        }
        let is_whole = gathering.is_whole
            && preprocessor.reports.len() == gathering.earlier_reports
            && !preprocessor.has_stopped;
        Declaration {
            kind,
            name: None,
            place: keyword.place,
            around_all: preprocessor.source_map.expansion_around(&mapped),
            mapped,
            parts,
            reports,
            is_whole,
            lacks_include: preprocessor.lacks_include(),
        }
    }

    fn keep(&mut self, declaration: Declaration) {
        let cost = cost::SIGNATURE * (1 + declaration.reports.len());
        self.preprocessor.spend(cost, declaration.place);
        self.found.push(declaration);
    }
}

fn name_of<'a>(defined: Macro<'a>) -> Token<'a> {
    defined.home.token(defined.name, None)
}

fn is_function_like(defined: Macro<'_>) -> bool {
    defined.home.file.text()[defined.name.span.end()..].starts_with('(')
}
