//! A signature that fits files of shaders.

use rootsig::diagnostic::Source;
use rootsig::{Compat, Options, RootSignature};
use rootsig_shader::{Placement, Shader};

use super::load::decompiled;
use super::variants::in_every_variant;
use crate::associate::Overrides;
use crate::diagnosed::{Diagnosed, Fallible, Log};
use crate::project::{Opened, Origin, Project, Selection};

/// What reports call the signature.
const INFERRED: &str = "<inferred>";

impl Project {
    /// A global signature that fits all of these shaders. For a library it binds what the
    /// library's own local signatures leave.
    pub fn infer(&self, origins: &[Origin], placement: Placement) -> Diagnosed<RootSignature> {
        Diagnosed::of(|log| {
            let inputs = log.all(origins.iter().map(|origin| self.open(origin)))?;
            let inputs: Vec<&Opened> = inputs.iter().collect();
            in_every_variant(&inputs, log, RootSignature::eq, |variant, log| {
                let needs: Vec<_> =
                    inputs.iter().map(|it| self.global_needs(it.select(variant), log)).collect();
                let shaders = log.all(needs)?.concat();
                let first =
                    inputs.first().map(|it| it.in_variant(variant).settings.options.clone());
                infer(&shaders, placement, &first.unwrap_or_default(), log)
            })
        })
    }

    fn global_needs(&self, selection: Selection, log: &mut Log) -> Fallible<Vec<Shader>> {
        let mut shaders = Vec::new();
        for file in selection.shaders_with_gaps(log)? {
            if file.module.library.is_some() {
                let associations = self.associate(selection.analysis, &file, &Overrides::default());
                log.reports
                    .extend(file.subobjects.iter().flat_map(|(it, _)| it.reports()).cloned());
                shaders.extend(associations.state_object().global_needs());
                continue;
            }
            for shader in &file.module.shaders {
                let shader = shaders.push_mut(shader.clone());
                shader.resources.retain(|resource| resource.registers().is_some());
            }
        }
        Ok(shaders)
    }
}

fn infer(
    shaders: &[Shader],
    placement: Placement,
    levels: &Options,
    log: &mut Log,
) -> Fallible<RootSignature> {
    // Only the version counts, so that the text leaves out whatever is a default.
    let mut options = Options::default();
    options.target = levels.target;
    let source = Source::opaque(INFERRED);
    let inferred =
        rootsig_shader::infer(shaders, placement, &options).map_err(|it| it.locate(&source))?;
    let notes = inferred.notes.into_iter().filter_map(|note| levels.leveled(note));
    log.reports.extend(notes.map(|note| note.locate(&source)));
    Ok(inferred.signature)
}

impl Diagnosed<RootSignature> {
    /// An inferred signature as source text, or as an HLSL macro of this name.
    pub fn decompile(self, macro_name: Option<&str>) -> Diagnosed<String> {
        Diagnosed::of(|log| {
            let text = decompiled(&*log.take(self)?, macro_name, Compat::default());
            text.map_err(|error| error.locate(&Source::opaque(INFERRED)))
        })
    }
}
