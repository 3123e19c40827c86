//! The rules of a ray tracing pipeline that no signature has a part in.

use std::collections::HashMap;

use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::text::quote;

use crate::finding::{Finding, Findings};
use crate::library::{HitGroup, Library, ShaderConfig};
use crate::module::{Module, Shader};
use crate::stage::Stage;

pub(super) fn check(module: &Module) -> Vec<Finding> {
    let mut findings = Findings::default();
    let shaders = module.shaders.iter().enumerate();
    let named: HashMap<&str, (usize, &Shader)> =
        shaders.filter_map(|it| Some((it.1.name.as_deref()?, it))).collect();
    findings.extend(module.hit_groups().flat_map(|group| wrong_kinds(group, &named)));
    let limits = Limits::of_exports(module.subobjects());
    for (index, shader) in module.entry_points() {
        let own = limits.get(&shader.name.as_deref()).or(limits.get(&None));
        let excesses = own.into_iter().flat_map(|limits| limits.excesses(shader));
        findings
            .extend(excesses.map(|it| Finding { shader: Some(index), ..Finding::new(it, None) }));
    }
    findings.into_vec()
}

fn wrong_kinds(
    group: &HitGroup,
    named: &HashMap<&str, (usize, &Shader)>,
) -> impl Iterator<Item = Finding> {
    let slots = [
        (&group.any_hit, Stage::AnyHit),
        (&group.closest_hit, Stage::ClosestHit),
        (&group.intersection, Stage::Intersection),
    ];
    slots.into_iter().filter_map(move |(name, wanted)| {
        let &(index, shader) = named.get(name.as_deref()?)?;
        let stage = shader.stage.filter(|&stage| stage != wanted)?;
        let message = format!(
            "the hit group {} has the {} as its {wanted} shader; name the any-hit, closest-hit and \
             intersection shaders in that order, with `\"\"` for none",
            quote(&group.name),
            shader.title()
        );
        let diagnostic = Diagnostic::new(Code::HitGroup, Span::WHOLE, message);
        let shader = (stage != Stage::Library).then_some(index);
        Some(Finding { shader, ..Finding::new(diagnostic, None) })
    })
}

/// The configs that allow most, of those that an export may get. A program may export only some.
#[derive(Clone, Copy)]
struct Limits<'a> {
    payload: &'a ShaderConfig,
    attributes: &'a ShaderConfig,
}

impl<'a> Limits<'a> {
    /// By the function's name, or under `None` for the default.
    fn of_exports(library: &'a Library) -> HashMap<Option<&'a str>, Self> {
        let groups: HashMap<&str, &HitGroup> =
            library.hit_groups.iter().map(|it| (&*it.name, it)).collect();
        let room = |bytes: Option<u32>| bytes.unwrap_or(u32::MAX);
        let mut all = HashMap::new();
        for config in &library.shader_configs {
            let named = config.exports.iter().map(String::as_str);
            let in_groups =
                named.clone().filter_map(|it| groups.get(it)).flat_map(|it| it.shaders());
            for export in named.chain(in_groups).map(Some).chain(config.is_default.then_some(None))
            {
                let most =
                    all.entry(export).or_insert(Self { payload: config, attributes: config });
                if room(config.payload_bytes) > room(most.payload.payload_bytes) {
                    most.payload = config;
                }
                if room(config.attribute_bytes) > room(most.attributes.attribute_bytes) {
                    most.attributes = config;
                }
            }
        }
        all
    }

    fn excesses(self, shader: &Shader) -> impl Iterator<Item = Diagnostic> {
        let Self { payload, attributes } = self;
        let payload_bytes = shader.payload_bytes.filter(|_| !shader.has_payload_qualifiers);
        let sizes = [
            ("a payload", payload_bytes.zip(payload.payload_bytes), payload, "first"),
            (
                "attributes",
                shader.attribute_bytes.zip(attributes.attribute_bytes),
                attributes,
                "second",
            ),
        ];
        sizes.into_iter().filter_map(move |(what, sizes, config, nth)| {
            let (bytes, most) = sizes.filter(|(bytes, most)| bytes > most)?;
            let name = quote(&config.name);
            let message = format!(
                "the {} has {what} of {bytes} bytes, and {name} allows {most}; \
                 raise the {nth} value of the `RaytracingShaderConfig` {name} to {bytes}",
                shader.title()
            );
            Some(Diagnostic::new(Code::ShaderConfig, Span::WHOLE, message))
        })
    }
}
