//! The chosen signature, in the chosen view.

use rootsig::RootSignature;
use rootsig::diagnostic::Report;
use rootsig_fs::Files;
use rootsig_ide::{Choice, Snapshot};
use rootsig_input::{Generation, Language, Origin, Project};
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
    pub fn output(&self, snapshot: &Snapshot) -> Output {
        let names: Vec<String> = match snapshot.choice(None) {
            Choice::Among(names) => names.into_iter().map(str::to_owned).collect(),
            _ => Vec::new(),
        };
        let chosen = names.iter().find(|&name| *name == self.signature);
        let name = chosen.or(names.first()).cloned();
        let failed = |reports: Vec<Report>| Outcome::Failed { failure: summary(&reports) };
        Output { outcome: self.build(name.as_deref()).unwrap_or_else(failed), names, name }
    }

    fn build(&self, name: Option<&str>) -> Result<Outcome, Vec<Report>> {
        let project = Project::with_files(self.request.clone(), Files::in_memory());
        let origin = Origin::Opened(project.open(&Origin::Loaded(self.input.clone()))?.named(name));
        let loaded = project.load(&origin);
        let Some(signature) = &loaded.signature else { return Err(loaded.reports) };
        let content = match self.view {
            View::Picture => {
                let svg = project.explain(&origin, &[], |it| it.to_svg());
                Content::Svg(svg.value.ok_or(svg.reports)?)
            }
            View::Cpp => {
                let code = project.generate(&origin, &Generation::new(Language::Cpp));
                Content::Text(code.value.ok_or(code.reports)?)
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
