//! From what each shader uses to what one signature must bind, with no register bound twice.

use rootsig::diagnostic::{Code, Diagnostic, Span};
use rootsig::sort::StableSort;
use rootsig::{Error, Registers, Visibility};

use crate::module::Shader;
use crate::resource::{Resource, Shape};
use crate::stage::Stage;

/// Registers that must be bound together.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub registers: Registers,
    pub visibility: Visibility,
    /// Whether it is one resource, which every shader could take from a bare address.
    is_address: bool,
    /// Whether a shader can index past its end, as it can with all but an acceleration structure.
    pub has_bounds: bool,
    /// How many root constants would hold it, if they could.
    pub constants: Option<u32>,
}

impl Need {
    pub fn fits_root_descriptor(&self, is_bounds_checked: bool) -> bool {
        self.is_address && !(is_bounds_checked && self.has_bounds)
    }
}

/// One shader's use of a resource.
#[derive(Clone, Copy)]
struct Use<'a> {
    registers: Registers,
    visibility: Visibility,
    resource: &'a Resource,
}

pub(super) fn of(shaders: &[&Shader]) -> Result<Vec<Need>, Error> {
    let mut uses = Vec::new();
    for shader in shaders {
        let visibility = shader.stage.map_or(Visibility::ALL, Stage::visibility);
        for resource in &shader.resources {
            let registers = resource.registers().ok_or_else(|| unassigned(shader, resource))?;
            if resource.required().next().is_some() {
                uses.push(Use { registers, visibility, resource });
            }
        }
    }
    uses.stable_sort_by_key(|it| (it.registers, it.visibility));
    Ok(clusters(&uses).flat_map(reconcile).collect())
}

fn unassigned(shader: &Shader, resource: &Resource) -> Diagnostic {
    let message = format!(
        "the {} uses {}, which has no register, so no signature can bind it",
        shader.title(),
        resource.mention(None)
    );
    Diagnostic::new(Code::Unbound, Span::WHOLE, message)
}

/// Splits sorted uses into runs that are linked by overlaps.
fn clusters<'a, 'b>(mut uses: &'a [Use<'b>]) -> impl Iterator<Item = &'a [Use<'b>]> {
    std::iter::from_fn(move || {
        let mut reach = uses.first()?.registers;
        let linked = uses.iter().take_while(|Use { registers, .. }| {
            let is_linked = (registers.kind, registers.space) == (reach.kind, reach.space)
                && registers.first <= reach.last;
            reach.last = reach.last.max(registers.last);
            is_linked
        });
        uses.split_off(..linked.count())
    })
}

/// Stages that declare the same resource share one binding. Otherwise each gets its own, unless a
/// shader is among them that sees only what all stages see.
fn reconcile(cluster: &[Use]) -> Vec<Need> {
    if is_one_resource(cluster) || cluster.iter().any(|it| it.visibility == Visibility::ALL) {
        return vec![merge(cluster)];
    }
    let mut needs = Vec::new();
    for stage in Visibility::stages() {
        let own: Vec<Use> = cluster.iter().filter(|it| it.visibility == stage).copied().collect();
        needs.extend(clusters(&own).map(merge));
    }
    needs
}

/// Whether nothing that is known tells the resources apart.
fn is_one_resource(cluster: &[Use]) -> bool {
    let resources = || cluster.iter().map(|it| it.resource);
    all_equal(cluster.iter().map(|it| it.registers))
        && all_equal(resources().map(|it| (it.fits_root_descriptor(), it.has_counter)))
        && all_equal(resources().map(|it| it.shape).filter(|&shape| shape != Shape::Typed))
        && all_equal(resources().filter_map(|it| it.name.as_ref()))
        && all_equal(resources().filter_map(|it| it.stride))
        && all_equal(resources().filter_map(|it| it.compares))
        && all_equal(resources().filter_map(|it| it.buffer.bytes))
        && all_equal(resources().map(member_places).filter(|places| !places.is_empty()))
}

fn member_places(resource: &Resource) -> Vec<(&str, u32)> {
    resource.buffer.members.iter().map(|member| (&*member.name, member.offset)).collect()
}

fn all_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn merge(cluster: &[Use]) -> Need {
    let resources = || cluster.iter().map(|it| it.resource);
    let mut registers = cluster[0].registers;
    registers.last = cluster.iter().map(|it| it.registers.last).max().unwrap_or(registers.last);
    let is_single = registers.first == registers.last;
    let is_one_stage = all_equal(cluster.iter().map(|it| it.visibility));
    let most_constants = resources().try_fold(0, |most, it| Some(constants(it)?.max(most)));
    Need {
        registers,
        visibility: if is_one_stage { cluster[0].visibility } else { Visibility::ALL },
        is_address: is_single && resources().all(Resource::fits_root_descriptor),
        has_bounds: resources().any(|it| it.shape != Shape::AccelerationStructure),
        constants: most_constants.filter(|&count| is_single && count > 0),
    }
}

/// Direct3D cannot index root constants, so a buffer with an array in it is never made of them.
fn constants(resource: &Resource) -> Option<u32> {
    let buffer = &resource.buffer;
    let bytes = buffer.bytes.filter(|_| resource.shape == Shape::ConstantBuffer)?;
    let has_array = buffer.members.iter().any(|member| member.data_type.has_array());
    (!has_array).then(|| bytes.div_ceil(4))
}
