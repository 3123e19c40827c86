//! The shaders in a file.

use std::collections::HashSet;
use std::sync::Arc;

use rootsig::explain::Explanation;
use rootsig::text::quote;
use rootsig::{RecordKind, RootFlags, Visibility};

use crate::library::{HitGroup, Library};
use crate::resource::Resource;
use crate::stage::Stage;
use crate::varying::Io;

/// What one file or array holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Module {
    /// Its entry points, or a library's exported functions.
    pub shaders: Vec<Shader>,
    /// What ties a library's shaders to signatures. `None` if it is no library.
    pub library: Option<Library>,
    /// Whether some of its shaders have been [left out](Self::select).
    pub is_partial: bool,
}

impl Module {
    /// A module of these shaders.
    pub fn new(shaders: Vec<Shader>, library: Option<Library>) -> Self {
        Self { shaders, library, is_partial: false }
    }

    /// The names of its functions and hit groups.
    pub fn export_names(&self) -> impl Iterator<Item = &str> {
        let functions = self.shaders.iter().filter_map(|shader| shader.name.as_deref());
        functions.chain(self.subobjects().hit_groups.iter().map(|group| &*group.name))
    }

    /// Keeps only the function of this name, or the shaders of that hit group. Gives the indices
    /// that they had.
    pub fn select(&mut self, name: &str) -> Vec<usize> {
        let group = self.library.iter().flat_map(|it| &it.hit_groups).find(|it| it.name == name);
        let wanted: Vec<&str> =
            group.into_iter().flat_map(HitGroup::shaders).chain([name]).collect();
        let count = self.shaders.len();
        let all = std::mem::take(&mut self.shaders).into_iter().enumerate();
        let kept;
        (kept, self.shaders) =
            all.filter(|(_, it)| it.name.as_deref().is_some_and(|it| wanted.contains(&it))).unzip();
        self.is_partial |= self.shaders.len() < count;
        kept
    }

    /// The kind of record that its shaders have, if any has one and all of those agree.
    pub fn record_kind(&self) -> Option<RecordKind> {
        let mut kinds = self.shaders.iter().filter_map(|shader| shader.stage?.record_kind());
        kinds.next().filter(|&first| kinds.all(|kind| kind == first))
    }

    /// Each shader with its index, without the functions that only shaders call.
    pub fn entry_points(&self) -> impl Iterator<Item = (usize, &Shader)> {
        self.shaders.iter().enumerate().filter(|(_, shader)| shader.stage != Some(Stage::Library))
    }

    /// The hit groups, but for those whose shaders have all been left out.
    pub(crate) fn hit_groups(&self) -> impl Iterator<Item = &HitGroup> {
        let kept: HashSet<&str> = self.shaders.iter().filter_map(|it| it.name.as_deref()).collect();
        let groups = self.subobjects().hit_groups.iter();
        groups.filter(move |group| !self.is_partial || group.shaders().any(|it| kept.contains(it)))
    }

    pub(crate) fn subobjects(&self) -> &Library {
        static NONE: Library = Library {
            signatures: Vec::new(),
            hit_groups: Vec::new(),
            associations: Vec::new(),
            shader_configs: Vec::new(),
        };
        self.library.as_ref().unwrap_or(&NONE)
    }
}

/// An entry point, as far as a root signature and a pipeline are concerned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shader {
    /// Its function's name, if that is recorded.
    pub name: Option<String>,
    /// Its stage. Where that is unknown, a binding that any stage sees counts.
    pub stage: Option<Stage>,
    /// What it uses. The shaders of a module share their resources.
    pub resources: Vec<Arc<Resource>>,
    /// The root flags for the descriptor heaps that it indexes.
    pub heap_flags: RootFlags,
    /// Whether it has an input that comes from a vertex buffer.
    pub reads_vertex_buffers: bool,
    /// The functions that it calls and another library defines, whose resources are unknown.
    pub imports: Vec<String>,
    /// Its inputs and outputs, if it is a graphics stage and they are recorded.
    pub io: Option<Io>,
    /// The size of a hit or miss shader's payload, if that is known.
    pub payload_bytes: Option<u32>,
    /// Whether the payload may have access qualifiers, which lift the limit on its size.
    pub has_payload_qualifiers: bool,
    /// The size of a hit shader's attributes, if that is known.
    pub attribute_bytes: Option<u32>,
}

impl Shader {
    /// A shader that has no name and uses nothing.
    pub fn new(stage: Option<Stage>) -> Self {
        Self {
            name: None,
            stage,
            resources: Vec::new(),
            heap_flags: RootFlags::empty(),
            reads_vertex_buffers: false,
            imports: Vec::new(),
            io: None,
            payload_bytes: None,
            has_payload_qualifiers: false,
            attribute_bytes: None,
        }
    }

    /// Whether it sees, or for all that is known may see, a binding of this visibility.
    pub fn sees(&self, visibility: Visibility) -> bool {
        self.stage.is_none_or(|stage| visibility.includes(stage.visibility()))
    }

    /// Shows each resource at the slot that an explained signature has for it, by its name or
    /// else by its type.
    pub fn name_slots(&self, explanation: &mut Explanation<'_>) {
        let visibilities = match self.stage {
            Some(stage) => vec![stage.visibility()],
            None => Visibility::stages().collect(),
        };
        for resource in &self.resources {
            let Some(registers) = resource.registers() else { continue };
            let name =
                resource.name.clone().unwrap_or_else(|| format!("({})", resource.type_name()));
            for &visibility in &visibilities {
                explanation.name(&name, registers, visibility);
            }
        }
    }

    /// Its stage and name in prose: ``pixel shader `main` ``.
    pub(crate) fn title(&self) -> String {
        let kind = match self.stage {
            None => "shader".to_owned(),
            Some(Stage::Library) => "function".to_owned(),
            Some(stage) => format!("{stage} shader"),
        };
        match &self.name {
            Some(name) => format!("{kind} {}", quote(name)),
            None => kind,
        }
    }

    /// What a message calls it: ``the pixel shader `main` in `ps.dxil` ``. Text that is in
    /// no file has an empty `file`.
    pub(crate) fn subject(&self, file: &str) -> String {
        if file.is_empty() {
            return format!("the {}", self.title());
        }
        let joint = if self.name.is_some() { " in" } else { "" };
        format!("the {}{joint} `{file}`", self.title())
    }
}
