//! From inputs to generated code.

mod all;
mod naming;

use rootsig_shader::code::{Header, Language};

use self::naming::Naming;
use super::variants::in_every_variant;
use crate::diagnosed::{Diagnosed, Fallible, Log};
use crate::project::{Opened, Origin, Project, Selection};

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

    /// Code as `compile` writes it unasked: only C++ has names.
    pub fn plain(language: Language) -> Self {
        Self { has_names: language == Language::Cpp, ..Self::new(language) }
    }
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
    /// assert!(generated.value.unwrap().contains("struct Pass {\n    float texel[2];"));
    /// ```
    pub fn generate(&self, origin: &Origin, generation: &Generation) -> Diagnosed<String> {
        Diagnosed::of(|log| {
            let opened = self.open(origin)?;
            let given = log.all(
                generation.shaders.iter().map(|it| self.open(it).map(Opened::without_entry)),
            )?;
            let inputs: Vec<&Opened> = [&opened].into_iter().chain(&given).collect();
            let prefix = generation.prefix.clone().unwrap_or_else(|| self.prefix(origin));
            in_every_variant(&inputs, log, String::eq, |variant, log| {
                let given: Vec<Selection> = given.iter().map(|it| it.select(variant)).collect();
                self.generate_one(opened.select(variant), &given, &prefix, generation, log)
            })
        })
    }

    /// How generated names begin by default: with the name that was chosen, or else the file's.
    pub fn prefix(&self, origin: &Origin) -> String {
        let name = origin.name().or(self.request.entry.as_deref());
        name.map_or_else(|| origin.stem().to_string_lossy().into_owned(), str::to_owned)
    }

    fn generate_one(
        &self,
        selection: Selection,
        given: &[Selection],
        prefix: &str,
        generation: &Generation,
        log: &mut Log,
    ) -> Fallible<String> {
        let entry = self.signature(selection, log)?;
        log.require_no_error()?;
        let signature = entry.signature().ok_or_else(Vec::new)?;
        Ok(match generation.language {
            Language::C if !generation.has_names => signature.c_header(prefix),
            Language::Rust if !generation.has_names => signature.rust_module(prefix),
            language => {
                let naming =
                    generation.has_names.then(|| self.naming(selection, given, log)).transpose()?;
                let mut header = Header::new(language);
                Naming::add(naming.as_ref(), &mut header, prefix, &entry, log);
                header.finish()
            }
        })
    }
}
