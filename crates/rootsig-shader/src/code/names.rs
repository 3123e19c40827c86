//! The one model of a signature's names and structs, with every identifier final.

use std::collections::{HashMap, HashSet};

use rootsig::code::register_name;
use rootsig::diagnostic::{Location, Report};
use rootsig::layout::Layout;
use rootsig::text::quote;
use rootsig::{ResourceKind, RootSignature};

use super::group::Group;
use super::identifiers::{Language, Objection, Scope, spelling};
use super::places::{Place, Places};
use super::record::{self, Argument};
use super::remarks::Remarks;
use super::resources::{Resources, is_globals};
use super::structs::Structs;
use super::types::Struct;
use crate::resource::Resource;

pub(super) struct Names {
    /// None is empty.
    pub groups: Vec<(Group, Vec<(String, u64)>)>,
    /// Each comes after those that it holds.
    pub structs: Vec<Struct>,
}

impl Names {
    /// The model, and remarks on it. Those that are about no declaration are at `location`.
    pub fn new(
        language: Language,
        signature: &RootSignature,
        location: &Location,
        resources: &Resources,
    ) -> (Self, Vec<Report>) {
        let layout = signature.layout();
        let places = Places::new(signature, resources);
        let mut remarks = Remarks::new(language, location, resources);
        remarks.needs_profile(&places);
        remarks.unnamed(&places);
        let named = name_places(language, &places.named, &mut remarks);
        let groups = groups(signature, &layout, &named);

        let mut types = Types { structs: Structs::new(language), own: Vec::new() };
        let contents = types.add_buffers(&named, &places.unassigned, &mut remarks);
        let arguments = arguments(&layout, &named, &contents);
        match record::add(&mut types.structs, signature, &layout, &arguments) {
            Ok(index) => types.own.extend(index),
            Err(reason) => remarks.no_struct(record::NAME, &reason),
        }
        remarks.renamed_members(record::NAME, &mut types.structs);

        let mut names = Self { groups, structs: Vec::new() };
        let scope = Scope::new(language, names.beside_structs(language, signature));
        names.structs = types.finish(scope, &mut remarks);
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
            Language::Cpp => "blob by_register",
            Language::Rust => "GAP HEAD Padded Strided f32 f64 i16 i32 i64 u16 u32 u64 u8 usize",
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
    language: Language,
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
    for (place, claim) in distinct.iter().zip(Scope::new(language, []).claim_all(&wanted)) {
        let reason = match positions[place.name] {
            1 => claim.objection.map(Objection::reason),
            _ => Some("the signature binds that name in several places"),
        };
        if let Some(reason) = reason {
            remarks.renamed(place.name, &quote(place.name), &claim.identifier, reason);
        }
        identifiers.insert(key(place), claim.identifier);
    }
    places
        .iter()
        .map(|&place| Named { place, identifier: identifiers[&key(&place)].clone() })
        .collect()
}

fn groups(
    signature: &RootSignature,
    layout: &Layout,
    named: &[Named],
) -> Vec<(Group, Vec<(String, u64)>)> {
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
    Group::ALL.into_iter().map(values).filter(|(_, values)| !values.is_empty()).collect()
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

/// The structs, until they have their identifiers.
struct Types {
    structs: Structs,
    /// Those of buffers and of the record, which choose their identifiers before those inside them.
    own: Vec<usize>,
}

impl Types {
    /// Gives the index of each place's struct, if it has one.
    fn add_buffers(
        &mut self,
        named: &[Named],
        unassigned: &[&Resource],
        remarks: &mut Remarks,
    ) -> Vec<Option<usize>> {
        let mut first = HashMap::new();
        let mut disputed = HashSet::new();
        for Named { place, .. } in named {
            if *first.entry(place.name).or_insert(&place.resource.buffer) != &place.resource.buffer
            {
                disputed.insert(place.name);
            }
        }
        let mut contents = Vec::new();
        for Named { place, identifier } in named {
            let is_disputed = disputed.contains(place.name);
            let name = if is_disputed { identifier } else { plain_name(place.resource) };
            contents.push(self.add_buffer(name, place.resource, remarks));
        }
        for resource in unassigned.iter().filter(|it| it.name.is_some()) {
            self.add_buffer(plain_name(resource), resource, remarks);
        }
        contents
    }

    fn add_buffer(
        &mut self,
        name: &str,
        resource: &Resource,
        remarks: &mut Remarks,
    ) -> Option<usize> {
        if resource.kind != ResourceKind::Cbv || resource.buffer.bytes == Some(0) {
            return None;
        }
        let owner = resource.name.as_deref()?;
        let index = self.structs.of_buffer(name, &resource.buffer);
        remarks.renamed_members(owner, &mut self.structs);
        let index = index.map_err(|reason| remarks.no_struct(owner, &reason)).ok()?;
        remarks.assumed_layout(owner, &resource.buffer);
        self.own.push(index);
        Some(index)
    }

    fn finish(self, mut scope: Scope, remarks: &mut Remarks) -> Vec<Struct> {
        let mut structs = self.structs.all;
        let own: HashSet<usize> = self.own.into_iter().collect();
        let mut order: Vec<&mut Struct> = Vec::new();
        let mut inner = Vec::new();
        for (index, it) in structs.iter_mut().enumerate() {
            if own.contains(&index) { order.push(it) } else { inner.push(it) }
        }
        order.append(&mut inner);
        let wanted: Vec<&str> = order.iter().map(|it| it.name.as_str()).collect();
        let claims = scope.claim_all(&wanted);
        for (it, claim) in order.into_iter().zip(claims) {
            // A template's instance has no name of its own to keep.
            if let Some(objection) =
                claim.objection.filter(|_| claim.identifier != spelling(&it.name))
            {
                let subject = format!("the struct {}", quote(&it.name));
                remarks.renamed(&it.name, &subject, &claim.identifier, objection.reason());
            }
            it.name = claim.identifier;
        }
        structs
    }
}
