//! From inputs to generated code.

#[cfg(feature = "trees")]
mod all;
mod naming;

use std::collections::HashSet;
use std::path::PathBuf;

use rootsig::diagnostic::Report;
use rootsig::{Options, RootSignature};
use rootsig_shader::code::{Header, Language};

use self::naming::Naming;
use crate::entry::Entry;
use crate::loaded::Loaded;
use crate::origin::Origin;
use crate::project::Project;

/// What code to generate.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generation {
    /// Its language.
    pub language: Language,
    /// How its names begin, in place of [`Project::prefix`]. It may be any text.
    pub prefix: Option<String>,
    /// Whether it has the resources' own names and structs, or only names made of registers.
    pub has_names: bool,
    /// The shaders, compiled or HLSL, to take those from. With none, the input itself gives them.
    pub shaders: Vec<Origin>,
}

impl Generation {
    /// Code with the names that the input gives.
    pub fn new(language: Language) -> Self {
        Self { language, prefix: None, has_names: true, shaders: Vec::new() }
    }
}

/// A file of generated code.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Generated {
    /// The code, unless `reports` has an error.
    pub text: Option<String>,
    /// Errors, warnings and notes.
    pub reports: Vec<Report>,
    /// The files that were read, each once.
    pub sources: Vec<PathBuf>,
}

impl Project {
    /// Generates code for one signature: the one that [`Self::load`] reads.
    ///
    /// ```
    /// use rootsig_input::{Generation, Input, Language, Origin, Project, Request};
    ///
    /// let input = Input::new("blur.hlsl", r#"
    ///     cbuffer Pass : register(b0) { float2 texel; };
    ///     [RootSignature("CBV(b0)")] float2 main() : SV_Target { return texel; }
    /// "#);
    /// let project = Project::new(Request::default());
    /// let generated = project.generate(&Origin::Loaded(input), &Generation::new(Language::Cpp));
    /// assert!(generated.text.unwrap().contains("struct Pass {\n    float texel[2];"));
    /// ```
    pub fn generate(&self, origin: &Origin, generation: &Generation) -> Generated {
        self.generate_from(origin, &self.load(origin), generation)
    }

    /// The same for a signature that has been loaded from `origin`. Its reports and sources are
    /// among the result's.
    pub fn generate_from(
        &self,
        origin: &Origin,
        loaded: &Loaded,
        generation: &Generation,
    ) -> Generated {
        let mut generated = Generated {
            text: None,
            reports: loaded.reports.clone(),
            sources: loaded.sources.clone(),
        };
        let (Some(signature), Some(entry)) = (&loaded.signature, &loaded.entry) else {
            return generated;
        };
        let prefix = generation.prefix.clone().unwrap_or_else(|| self.prefix(origin));
        let text = match generation.language {
            Language::C if !generation.has_names => signature.c_header(&prefix),
            Language::Rust if !generation.has_names => signature.rust_module(&prefix),
            language => {
                let trace = loaded.trace.as_ref();
                let naming =
                    self.naming(origin, trace, generation, &loaded.options, &mut generated);
                let mut header = Header::new(language);
                let item = Item { prefix, signature, entry, options: &loaded.options };
                generated.reports.extend(item.add_to(&mut header, naming.as_ref()));
                header.finish()
            }
        };
        generated.with_text(text)
    }

    /// How generated names begin by default: with the name that was chosen, or else the file's.
    pub fn prefix(&self, origin: &Origin) -> String {
        let name = origin.name().or(self.request.entry.as_deref());
        name.map_or_else(|| origin.stem().to_string_lossy().into_owned(), str::to_owned)
    }
}

/// A signature on its way into a file.
struct Item<'a> {
    prefix: String,
    signature: &'a RootSignature,
    entry: &'a Entry,
    options: &'a Options,
}

impl Item<'_> {
    fn add_to(&self, header: &mut Header, naming: Option<&Naming>) -> Vec<Report> {
        let Self { prefix, signature, entry, options } = self;
        let Some(naming) = naming else {
            return leveled(options, header.add(prefix, signature, entry.location(), None));
        };
        let users = naming.users(entry);
        let for_record = naming.for_record(self);
        let signature = for_record.as_ref().unwrap_or(signature);
        let resources = naming.resources(&users);
        let remarks = header.add(prefix, signature, entry.location(), Some(&resources));
        [naming.misfits(self, &users), naming.weighed(leveled(options, remarks))].concat()
    }
}

fn leveled(options: &Options, reports: Vec<Report>) -> Vec<Report> {
    reports.into_iter().filter_map(|report| options.leveled(report)).collect()
}

impl Generated {
    /// Shaders and signatures share headers, and what is said of a header is said once.
    fn with_text(mut self, text: String) -> Self {
        let mut said = HashSet::new();
        self.reports.retain(|report| said.insert(report.to_short()));
        let mut listed = HashSet::new();
        self.sources.retain(|path| listed.insert(path.clone()));
        self.text = (!self.reports.iter().any(Report::is_error)).then_some(text);
        self
    }
}
