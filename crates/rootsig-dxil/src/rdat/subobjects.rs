//! A library's subobjects.

use std::collections::HashSet;

use rootsig::Error;
use rootsig::container::{Container, Part, PartReader};
use rootsig::limits::{MAX_FILE_BYTES, MAX_NAME_BYTES};
use rootsig_shader::{Association, HitGroup, Library, Scope, ShaderConfig};

use super::tables::{NAME, Rdat, records};
use crate::budget::Budget;

const GLOBAL_ROOT_SIGNATURE: u32 = 1;
const LOCAL_ROOT_SIGNATURE: u32 = 2;
const ASSOCIATION: u32 = 8;
const SHADER_CONFIG: u32 = 9;
const HIT_GROUP: u32 = 11;

/// A `GlobalRootSignature` or `LocalRootSignature` in a library.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subobject<'a> {
    /// Its name in HLSL.
    pub name: String,
    /// Its RTS0 bytes, for [`rootsig::read::part`].
    pub rts0: Part<'a>,
}

/// The root signatures among a library's subobjects. Any other container has none.
pub fn subobjects<'a>(container: &Container<'a>) -> Result<Vec<Subobject<'a>>, Error> {
    let Some(part) = container.part(NAME) else { return Ok(Vec::new()) };
    let rdat = Rdat::read(part)?;
    let mut found = Vec::new();
    let mut budget = Budget::of(container);
    // Subobjects may share their bytes, but that must not multiply the work without end.
    let mut bytes_left = MAX_FILE_BYTES;
    for record in records(rdat.subobjects, "a subobject")? {
        let mut record = record?;
        if scope(record.u32("a subobject's kind")?).is_none() {
            continue;
        }
        let name = rdat.string(&mut record, &mut budget, "a subobject's name")?;
        let rts0 = rdat.rts0(&mut record)?;
        bytes_left =
            bytes_left.checked_sub(rts0.data.len().max(MAX_NAME_BYTES)).ok_or_else(|| {
                let limit = MAX_FILE_BYTES >> 20;
                record.invalid(format!("the signatures together exceed the limit of {limit} MiB"))
            })?;
        found.push(Subobject { name, rts0 });
    }
    Ok(found)
}

fn scope(kind: u32) -> Option<Scope> {
    match kind {
        GLOBAL_ROOT_SIGNATURE => Some(Scope::Global),
        LOCAL_ROOT_SIGNATURE => Some(Scope::Local),
        _ => None,
    }
}

pub(super) fn library(rdat: &Rdat, budget: &mut Budget) -> Result<Library, Error> {
    let mut library = Library::default();
    let mut configurations = HashSet::new();
    for record in records(rdat.subobjects, "a subobject")? {
        let mut record = record?;
        let kind = record.u32("a subobject's kind")?;
        let name = rdat.string(&mut record, budget, "a subobject's name")?;
        match (kind, scope(kind)) {
            (_, Some(scope)) => {
                library.signatures.push(rootsig_shader::Subobject::new(name, scope))
            }
            (HIT_GROUP, _) => library.hit_groups.push(hit_group(rdat, name, record, budget)?),
            (ASSOCIATION, _) => {
                let subobject = rdat.string(&mut record, budget, "an association's subobject")?;
                let exports = rdat.strings(&mut record, budget, "an association's exports")?;
                library.associations.push(Association::new(name, subobject, exports));
            }
            (SHADER_CONFIG, _) => {
                let payload = record.u32("a shader config's payload size")?;
                let attributes = record.u32("a shader config's attribute size")?;
                library.shader_configs.push(ShaderConfig::new(
                    &name,
                    Some(payload),
                    Some(attributes),
                ));
                configurations.insert(name);
            }
            _ => drop(configurations.insert(name)),
        }
    }
    library.separate_configurations(|name| configurations.contains(name));
    Ok(library)
}

fn hit_group(
    rdat: &Rdat,
    name: String,
    mut record: PartReader,
    budget: &mut Budget,
) -> Result<HitGroup, Error> {
    record.u32("a hit group's type")?;
    let mut group = HitGroup::new(name);
    for shader in [&mut group.any_hit, &mut group.closest_hit, &mut group.intersection] {
        let name = rdat.string(&mut record, budget, "a hit group's shader")?;
        *shader = Some(name).filter(|name| !name.is_empty());
    }
    Ok(group)
}
