//! Back to source text.

use std::cmp::Ordering;

use crate::diagnostic::{Code, Diagnostic, Setting, Span};
use crate::directive::target_line;
use crate::error::Error;
use crate::format;
use crate::model::{Description, Node, RootElement};
use crate::options::Compat;
use crate::schema::{Field, Shape};

impl Description {
    /// Source text that compiles to the same bytes under `compat`, without the arguments that are
    /// at their defaults. A comment carries any version but 1.1.
    ///
    /// It fails on a value that source cannot spell. The error's spans
    /// [count elements](crate::diagnostic::Extent::Elements).
    ///
    /// ```
    /// let signature = rootsig::compile("cbv(b0,space=0),srv(t1,space=2)", &Default::default())?;
    /// assert_eq!(signature.decompile(rootsig::Compat::Llvm)?, "CBV(b0),\nSRV(t1, space = 2)\n");
    /// # Ok::<(), rootsig::Error>(())
    /// ```
    pub fn decompile(&self, compat: Compat) -> Result<String, Error> {
        let text = self.one_line(compat)?;
        let lines = format::lines(&text).map(|(indent, line)| format!("{indent}{line}\n"));
        Ok([target_line(self.version)].into_iter().chain(lines).collect())
    }

    /// The same text as an HLSL macro called `name`.
    pub fn decompile_as_macro(&self, name: &str, compat: Compat) -> Result<String, Error> {
        let literals = format::quoted_lines(&self.one_line(compat)?);
        let comment = target_line(self.version);
        Ok(format!("{comment}#define {name} \\\n    {}\n", literals.join(" \\\n    ")))
    }

    /// Notes on the settings that would shorten the decompiled text.
    pub fn decompile_notes(&self, compat: Compat) -> Vec<Diagnostic> {
        let name = match self.tersest_compat().filter(|&it| it != compat) {
            Some(Compat::Llvm) => "llvm",
            Some(Compat::Dxc) => "dxc",
            None => return Vec::new(),
        };
        let message = format!(
            "these flags are {}'s defaults, so less would be printed",
            name.to_ascii_uppercase()
        );
        let note = Diagnostic::new(Code::DecompileOptions, Span::WHOLE, message);
        vec![note.with_remedy(Setting::Compat, Some(name.to_owned()))]
    }

    /// The compiler whose defaults leave less of the signature to spell, if one does.
    pub fn tersest_compat(&self) -> Option<Compat> {
        let length = |compat: Compat| -> usize {
            let arguments = self.elements.iter().flat_map(|it| self.arguments(it, compat));
            arguments.map(|argument| argument.len() + ", ".len()).sum()
        };
        match length(Compat::Llvm).cmp(&length(Compat::Dxc)) {
            Ordering::Less => Some(Compat::Llvm),
            Ordering::Equal => None,
            Ordering::Greater => Some(Compat::Dxc),
        }
    }

    /// The arguments that an element cannot leave out.
    fn arguments(&self, element: &RootElement, compat: Compat) -> impl Iterator<Item = String> {
        let shape = element.shape();
        let blank = shape.blank(self.version, compat);
        let is_needed = move |&field: &Field| {
            shape.requires(field) || shape == Shape::Flags || element.get(field) != blank.get(field)
        };
        shape.fields().iter().copied().filter(is_needed).map(|field| element.argument(field))
    }

    fn one_line(&self, compat: Compat) -> Result<String, Error> {
        self.check_spellings()?;
        let call = |element: &RootElement, mut arguments: Vec<String>| {
            arguments.extend(self.arguments(element, compat));
            format!("{}({})", element.keyword(), arguments.join(", "))
        };
        let with_ranges = |node: Node| {
            let ranges = node.clauses.iter().map(|range| call(range, Vec::new()));
            call(node.element, ranges.collect())
        };
        let calls: Vec<String> = self.nodes().map(with_ranges).collect();
        // An empty file would read as a mistake.
        Ok(if calls.is_empty() { "RootFlags(0)".to_owned() } else { calls.join(", ") })
    }

    fn check_spellings(&self) -> Result<(), Error> {
        let unspelt = self.elements.iter().enumerate().flat_map(|(index, element)| {
            let fields =
                element.shape().fields().iter().filter(|&&field| !element.has_spelling(field));
            fields.map(move |&field| {
                let (title, argument) = (element.title(), element.argument(field));
                let message = format!(
                    "`{title}` has `{argument}`, which source cannot spell; the dump can show it"
                );
                Diagnostic::new(Code::UnknownValue, Span::element(index), message)
            })
        });
        let errors: Vec<Diagnostic> = unspelt.take(crate::limits::MAX_DIAGNOSTICS).collect();
        if errors.is_empty() { Ok(()) } else { Err(Error::new(errors)) }
    }
}
