//! The one model of a signature's names and structs, with every identifier final.

use std::collections::{HashMap, HashSet};

use rootsig::code::register_name;
use rootsig::diagnostic::{Location, Report};
use rootsig::layout::Layout;
use rootsig::text::quote;
use rootsig::{ResourceKind, RootSignature};

use super::buffers::{Buffers, StructName};
use super::group::Group;
use super::identifiers::{Language, Objection, Scope};
use super::places::{Place, Places};
use super::record::{self, Argument};
use super::remarks::{Owner, Remarks};
use super::resources::{Resources, is_globals};
use super::structs::Structs;
use crate::resource::{Resource, Shape};

/// `D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT`, which a view's size must be a multiple of.
const VIEW_ALIGNMENT: u64 = 256;

/// A group, and each of its constants.
type Constants = (Group, Vec<(String, u64)>);

pub(super) struct Names {
    /// None is empty.
    pub groups: Vec<Constants>,
    /// Each struct comes after those that it holds.
    pub structs: Vec<StructName>,
}

impl Names {
    /// The model, and remarks on it. Those that are about no declaration are at `location`.
    pub fn new(
        structs: &mut Structs,
        signature: &RootSignature,
        location: &Location,
        resources: &Resources,
    ) -> (Self, Vec<Report>) {
        let (language, layout) = (structs.language, signature.layout());
        let places = Places::new(signature, resources);
        let mut remarks = Remarks::new(language, location, resources);
        remarks.needs_profile(&places);
        remarks.unnamed(&places);
        let mut scope = Scope::new(language, []);
        let named = name_places(&mut scope, &places.named, &mut remarks);
        let unplaced = name_unplaced(&mut scope, &places, &mut remarks);
        let mut groups = groups(signature, &layout, &named);
        groups.extend(sizes(&named, &unplaced, &mut remarks));
        groups.retain(|(_, values)| !values.is_empty());

        let mut buffers = Buffers::new(structs, resources.types);
        let contents = add_placed(&mut buffers, &named, &mut remarks);
        for Unplaced { resource, owner, .. } in &unplaced {
            buffers.add(plain_name(resource), resource, *owner, &mut remarks);
        }
        let arguments = arguments(&layout, &named, &contents);
        let owner = Owner { name: record::NAME, declaration: None };
        match record::add(buffers.structs, signature, &layout, &arguments) {
            Ok(index) => index.into_iter().for_each(|it| buffers.add_record(it)),
            Err(reason) => remarks.no_struct(owner, &reason),
        }
        remarks.renamed_members(owner, buffers.structs);

        let mut names = Self { groups, structs: Vec::new() };
        let scope = Scope::new(language, names.beside_structs(language, signature));
        names.structs = buffers.finish(scope, &mut remarks);
        (names, remarks.reports)
    }

    /// What C, which has no namespaces, calls each constant after the prefix.
    pub fn flat_constants(&self) -> impl Iterator<Item = String> {
        self.groups.iter().flat_map(|(group, values)| {
            values.iter().map(|(name, _)| format!("{}_{name}", group.name()))
        })
    }

    /// The names that the writers put in the same scope as the structs.
    fn beside_structs(&self, language: Language, signature: &RootSignature) -> Vec<String> {
        let own = match language {
            Language::C => {
                let by_register = signature.constants().into_iter().map(|it| it.name);
                return self
                    .flat_constants()
                    .chain(by_register)
                    .chain(["BLOB".to_owned()])
                    .collect();
            }
            Language::Cpp => "blob by_register matches RootsigType",
            Language::Rust => {
                "GAP HEAD Padded Strided f32 f64 i16 i32 i64 matches u16 u32 u64 u8 usize"
            }
        };
        own.split(' ').chain(Group::ALL.map(Group::name)).map(str::to_owned).collect()
    }
}

/// A place with its identifier, which those of one name and position share.
struct Named<'a> {
    place: Place<'a>,
    identifier: String,
}

/// What a resource is called, but for keywords and clashes.
fn plain_name(resource: &Resource) -> &str {
    if is_globals(resource) { "Globals" } else { resource.name.as_deref().unwrap_or_default() }
}

/// A name that has several positions gets none of them, so code that takes it for one is stale.
fn name_places<'a>(
    scope: &mut Scope,
    places: &[Place<'a>],
    remarks: &mut Remarks,
) -> Vec<Named<'a>> {
    let key = |place: &Place<'a>| (place.name, place.position());
    let mut seen = HashSet::new();
    let distinct: Vec<&Place> = places.iter().filter(|it| seen.insert(key(it))).collect();
    let mut positions: HashMap<&str, usize> = HashMap::new();
    let mut for_stage: HashMap<_, usize> = HashMap::new();
    for place in &distinct {
        *positions.entry(place.name).or_default() += 1;
        *for_stage.entry((place.name, place.visibility)).or_default() += 1;
    }
    let wanted = |place: &&Place| {
        let name = plain_name(place.resource);
        match (positions[place.name], for_stage[&(place.name, place.visibility)]) {
            (1, _) => name.to_owned(),
            (_, 1) => format!("{name}_{}", place.visibility.stage_name()),
            _ => format!("{name}_{}", register_name(place.registers)),
        }
    };
    let wanted: Vec<String> = distinct.iter().map(wanted).collect();
    let wanted: Vec<&str> = wanted.iter().map(String::as_str).collect();

    let mut identifiers = HashMap::new();
    for (place, claim) in distinct.iter().zip(scope.claim_all(&wanted)) {
        let reason = match positions[place.name] {
            1 => claim.objection.map(Objection::reason),
            _ => Some("the signature binds that name in several places"),
        };
        if let Some(reason) = reason {
            remarks.renamed(
                remarks.owner(place.name),
                &quote(place.name),
                &claim.identifier,
                reason,
            );
        }
        identifiers.insert(key(place), claim.identifier);
    }
    places
        .iter()
        .map(|&place| Named { place, identifier: identifiers[&key(&place)].clone() })
        .collect()
}

/// A buffer that has no place in the signature, but still has a size and a struct.
struct Unplaced<'a> {
    resource: &'a Resource,
    owner: Owner<'a>,
    identifier: String,
}

/// Locals in different functions often share a name, so one that is contested has its type too.
fn name_unplaced<'a>(
    scope: &mut Scope,
    places: &Places<'a>,
    remarks: &mut Remarks<'a>,
) -> Vec<Unplaced<'a>> {
    let mut by_name: HashMap<&str, Vec<&Resource>> = HashMap::new();
    for place in &places.named {
        by_name.entry(place.name).or_default().push(place.resource);
    }
    let unassigned = places.unassigned.iter().map(|&it| (it, None));
    let from_heap = places.from_heap.iter().map(|it| (&*it.resource, Some(it)));
    let mut all = Vec::new();
    for (resource, declaration) in unassigned.chain(from_heap) {
        let Some(name) = resource.name.as_deref() else { continue };
        let is_buffer = matches!(resource.shape, Shape::ConstantBuffer | Shape::StructuredBuffer);
        let namesakes = by_name.entry(name).or_default();
        if is_buffer && !namesakes.iter().any(|it| it.has_layout_of(resource)) {
            namesakes.push(resource);
            let declaration = declaration.or(remarks.owner(name).declaration);
            all.push((resource, Owner { name, declaration }));
        }
    }
    let is_contested = |owner: &Owner| by_name[owner.name].len() > 1;
    let wanted = |(resource, owner): &(&Resource, Owner)| {
        let contents = resource.element.as_ref().map(ToString::to_string);
        match contents.or_else(|| resource.buffer.struct_name.clone()) {
            Some(contents) if is_contested(owner) => format!("{}_{contents}", owner.name),
            _ => plain_name(resource).to_owned(),
        }
    };
    let wanted: Vec<String> = all.iter().map(wanted).collect();
    let claims = scope.claim_all(&wanted.iter().map(String::as_str).collect::<Vec<_>>());
    let mut unplaced = Vec::new();
    for ((resource, owner), claim) in all.into_iter().zip(claims) {
        let contest = is_contested(&owner).then_some("buffers of several types have that name");
        if let Some(reason) = contest.or(claim.objection.map(Objection::reason)) {
            remarks.renamed(owner, &quote(owner.name), &claim.identifier, reason);
        }
        unplaced.push(Unplaced { resource, owner, identifier: claim.identifier });
    }
    unplaced
}

/// Where shaders disagree about a buffer, its view must serve them all, and no stride can.
fn sizes(named: &[Named], unplaced: &[Unplaced], remarks: &mut Remarks) -> [Constants; 2] {
    let placed = named.iter().map(|it| (&it.identifier, it.place.resource));
    let mut order = Vec::new();
    let mut by_identifier: HashMap<&String, Vec<&Resource>> = HashMap::new();
    for (identifier, resource) in
        placed.chain(unplaced.iter().map(|it| (&it.identifier, it.resource)))
    {
        let all = by_identifier.entry(identifier).or_default();
        order.extend(all.is_empty().then_some(identifier));
        all.push(resource);
    }
    let (mut view_sizes, mut strides) = (Vec::new(), Vec::new());
    for identifier in order {
        let all = &by_identifier[identifier];
        let sizes = all.iter().map(|it| it.buffer.bytes.filter(|_| it.kind == ResourceKind::Cbv));
        if let Some(bytes) = sizes.reduce(|a, b| Some(a?.max(b?))).flatten() {
            view_sizes
                .push((identifier.clone(), u64::from(bytes).next_multiple_of(VIEW_ALIGNMENT)));
        }
        if all.iter().all(|it| it.stride == all[0].stride) {
            strides.extend(all[0].stride.map(|it| (identifier.clone(), it.into())));
        } else {
            remarks.no_stride(remarks.owner(plain_name(all[0])));
        }
    }
    [(Group::ViewSize, view_sizes), (Group::Stride, strides)]
}

fn groups(signature: &RootSignature, layout: &Layout, named: &[Named]) -> Vec<Constants> {
    let table_sizes: Vec<_> = layout.parameters.iter().map(|it| it.table_size()).collect();
    let mut seen = HashSet::new();
    let distinct: Vec<&Named> = named.iter().filter(|it| seen.insert(&it.identifier)).collect();
    let values = |group: Group| {
        let value = |Named { place, identifier }: &&Named| {
            let element = &signature.elements()[layout.parameters[place.parameter].element];
            Some((identifier.clone(), group.value(place, element, table_sizes[place.parameter])?))
        };
        (group, distinct.iter().filter_map(value).collect::<Vec<_>>())
    };
    Group::ALL.into_iter().map(values).collect()
}

/// For each parameter, the resource that it begins with, if there is just one.
fn arguments(
    layout: &Layout,
    named: &[Named],
    contents: &[Option<usize>],
) -> Vec<Option<Argument>> {
    let mut candidates = vec![Vec::new(); layout.parameters.len()];
    for (Named { place, identifier }, &contents) in named.iter().zip(contents) {
        if place.offset.is_none_or(|offset| offset == 0) {
            candidates[place.parameter].push((identifier, contents));
        }
    }
    let only = |all: Vec<(&String, Option<usize>)>| {
        let &(name, contents) = all.first()?;
        let contents = contents.filter(|_| all.iter().all(|it| it.1 == contents));
        all.iter().all(|it| it.0 == name).then(|| Argument { name: name.clone(), contents })
    };
    candidates.into_iter().map(only).collect()
}

/// Adds each place's struct, and gives its index if it is a constant buffer's.
fn add_placed(buffers: &mut Buffers, named: &[Named], remarks: &mut Remarks) -> Vec<Option<usize>> {
    let mut first = HashMap::new();
    let mut disputed = HashSet::new();
    for Named { place, .. } in named {
        if !first.entry(place.name).or_insert(place.resource).has_layout_of(place.resource) {
            disputed.insert(place.name);
        }
    }
    let add = |Named { place, identifier }: &Named| {
        let is_disputed = disputed.contains(place.name);
        let name = if is_disputed { identifier } else { plain_name(place.resource) };
        buffers.add(name, place.resource, remarks.owner(place.name), remarks)
    };
    named.iter().map(add).collect()
}
