//! Back to source text.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::error::Error;
use crate::format;
use crate::model::{Description, RootElement};
use crate::options::Compat;
use crate::schema::{Field, Shape};

impl Description {
    /// Source text that compiles to the same bytes under `compat` and this version, without the
    /// arguments that are at their defaults.
    ///
    /// It fails on a value that source cannot spell. The error's spans count elements.
    ///
    /// ```
    /// let signature = rootsig::compile("cbv(b0,space=0),srv(t1,space=2)", &Default::default())?;
    /// assert_eq!(signature.decompile(rootsig::Compat::Llvm)?, "CBV(b0),\nSRV(t1, space = 2)\n");
    /// # Ok::<(), rootsig::Error>(())
    /// ```
    pub fn decompile(&self, compat: Compat) -> Result<String, Error> {
        Ok(format::lines(&self.one_line(compat)?)
            .map(|(indent, line)| format!("{indent}{line}\n"))
            .collect())
    }

    /// The same text as an HLSL macro called `name`.
    pub fn decompile_as_macro(&self, name: &str, compat: Compat) -> Result<String, Error> {
        let literals = format::quoted_lines(&self.one_line(compat)?);
        Ok(format!("#define {name} \\\n    {}\n", literals.join(" \\\n    ")))
    }

    fn one_line(&self, compat: Compat) -> Result<String, Error> {
        self.check_spellings()?;
        let call = |element: &RootElement, ranges: Vec<String>| {
            let shape = element.shape();
            let blank = shape.blank(self.version, compat);
            let is_needed = |&&field: &&Field| {
                shape.requires(field)
                    || shape == Shape::Flags
                    || element.get(field) != blank.get(field)
            };
            let arguments =
                shape.fields().iter().filter(is_needed).map(|&field| element.argument(field));
            format!(
                "{}({})",
                shape.keyword(),
                ranges.into_iter().chain(arguments).collect::<Vec<_>>().join(", ")
            )
        };
        let calls: Vec<String> = self
            .nodes()
            .map(|node| {
                call(
                    node.element,
                    node.clauses.iter().map(|range| call(range, Vec::new())).collect(),
                )
            })
            .collect();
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
