//! The chosen signature, in the chosen view.

use rootsig::RootSignature;
use rootsig::diagnostic::Report;
use rootsig_hlsl::{Disk, Finder, Wanted};
use rootsig_input::{Entry, Generation, Language, Origin, Project, Settings};
use serde::Serialize;

use crate::sheet::{Sheet, View};

#[derive(Serialize)]
pub struct Output {
    /// The signatures to choose from; none if there is no choice.
    names: Vec<String>,
    name: Option<String>,
    #[serde(flatten)]
    outcome: Outcome,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Outcome {
    Built { blob: Vec<u8>, content: Content },
    Failed { failure: String },
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    Svg(String),
    Text(String),
    Fields(Vec<Field>),
}

#[derive(Serialize)]
struct Field {
    start: usize,
    end: usize,
    owner: String,
    name: &'static str,
    value: String,
}

impl Sheet {
    pub fn output(&self) -> Output {
        let names = self.choices();
        let chosen = names.iter().find(|&name| *name == self.signature);
        let name = chosen.or(names.first()).cloned();
        let failed = |reports: Vec<Report>| Outcome::Failed { failure: summary(&reports) };
        Output { outcome: self.build(name.clone()).unwrap_or_else(failed), names, name }
    }

    fn choices(&self) -> Vec<String> {
        let mut settings = Settings::default();
        settings.options.target = self.request.target;
        let document = self.input.open(Wanted::Main, &settings, &Finder::new(Disk));
        if document.choose(None).is_ok() {
            return Vec::new();
        }
        document.entries.iter().filter_map(Entry::name).map(str::to_owned).collect()
    }

    fn build(&self, name: Option<String>) -> Result<Outcome, Vec<Report>> {
        let mut request = self.request.clone();
        request.entry = name;
        let project = Project::new(request);
        let origin = Origin::Loaded(self.input.clone());
        let loaded = project.load(&origin);
        let Some(signature) = &loaded.signature else { return Err(loaded.reports) };
        let content = match self.view {
            View::Picture => {
                let (svg, reports) = project.explain(&origin, &[], |it| it.to_svg());
                Content::Svg(svg.ok_or(reports)?)
            }
            View::Cpp => {
                let code = project.generate_from(&origin, &loaded, &Generation::new(Language::Cpp));
                Content::Text(code.text.ok_or(code.reports)?)
            }
            View::Dump => Content::Text(signature.dump()),
            View::Json => Content::Text(signature.json()),
            View::Bytes => Content::Fields(fields(signature)),
        };
        Ok(Outcome::Built { blob: signature.container(), content })
    }
}

fn fields(signature: &RootSignature) -> Vec<Field> {
    let fields = signature.labelled_fields().into_iter().map(|field| Field {
        start: field.bytes.start,
        end: field.bytes.end,
        owner: field.owner,
        name: field.name,
        value: field.value,
    });
    fields.collect()
}

/// The first error's message.
pub fn summary(reports: &[Report]) -> String {
    reports.iter().find(|it| it.is_error()).map(|it| it.message.clone()).unwrap_or_default()
}
