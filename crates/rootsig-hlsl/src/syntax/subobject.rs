//! Reads a library's subobjects.

use rootsig_shader::{Association, HitGroup, Scope, Subobject};

use super::Parser;
use super::constant::constant;
use super::cursor::Cursor;
use crate::ast::Constant;

impl Parser {
    /// Reads a subobject, if one is here.
    pub(super) fn subobject(&mut self, cursor: &mut Cursor) -> Option<()> {
        let mut ahead = *cursor;
        let keyword = ahead.name()?.text;
        let name = ahead.name()?.text;
        ahead.expect("=")?;
        let strings = || {
            let parts = { ahead }.group("{").into_iter().flat_map(Cursor::list);
            parts.map(|mut part| part.string())
        };
        let library = &mut self.fragment.library;
        match keyword {
            "GlobalRootSignature" => library.signatures.push(Subobject::new(name, Scope::Global)),
            "LocalRootSignature" => library.signatures.push(Subobject::new(name, Scope::Local)),
            "TriangleHitGroup" | "ProceduralPrimitiveHitGroup" => {
                let mut shaders = strings().map(|it| it.filter(|name| !name.is_empty()));
                let mut group = HitGroup::new(name);
                group.any_hit = shaders.next().flatten();
                group.closest_hit = shaders.next().flatten();
                group.intersection = shaders.next().flatten();
                library.hit_groups.push(group);
            }
            "SubobjectToExportsAssociation" => {
                let mut strings = strings();
                let subobject = strings.next()??;
                // Exports that cannot be read must not make it a default for all.
                let exports = strings.next().flatten().unwrap_or_else(|| name.to_owned());
                let exports = exports.split(';').map(str::trim).filter(|it| !it.is_empty());
                let exports = exports.map(str::to_owned).collect();
                library.associations.push(Association::new(name, subobject, exports));
            }
            "RaytracingShaderConfig" => {
                let mut parts = { ahead }.group("{").into_iter().flat_map(Cursor::list);
                let sizes = [(); 2].map(|()| parts.next().map_or(Constant::Unknown, constant));
                self.fragment.shader_configs.push((name.to_owned(), sizes));
                self.fragment.configurations.push(name.to_owned());
            }
            "StateObjectConfig" | "RaytracingPipelineConfig" | "RaytracingPipelineConfig1" => {
                self.fragment.configurations.push(name.to_owned())
            }
            _ => return None,
        }
        if ahead.group("{").is_none() {
            ahead.string();
        }
        self.fragment.has_doubtful_subobject |= !cursor.up_to(ahead).is_sure();
        *cursor = ahead;
        Some(())
    }
}
