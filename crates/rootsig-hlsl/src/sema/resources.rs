//! The resources behind the variables that an entry point reaches.

use std::sync::Arc;

use rootsig::ResourceKind;
use rootsig_shader::{Buffer, Resource, Shape, Stage};
use rustc_hash::FxHashMap;

use super::index::ItemId;
use super::layout;
use super::reach::{Reach, Route};
use super::types::{Length, Resolver, Ty};
use crate::ast::{ItemKind, Object, Register, Storage};

/// What a resource costs of the limit on lookups, each time that a shader has it.
const RESOURCE_COST: usize = 64;

/// A resource, and how an entry point comes to use it.
pub(super) struct Used {
    pub resource: Arc<Resource>,
    pub declaration: ItemId,
    pub route: Route,
    /// Whether it is an array whose length could not be worked out, and which is given as unbounded.
    pub lacks_length: bool,
    pub is_size_sure: bool,
}

/// What a variable is, or is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Home {
    Variable(ItemId),
    Buffer(ItemId),
    Globals,
}

/// A resource as it is declared.
#[derive(Clone)]
struct Declared {
    resource: Arc<Resource>,
    lacks_length: bool,
    /// False for a field, which may go unused although its struct is used, and for a type in doubt.
    is_sure: bool,
    is_size_sure: bool,
}

pub(super) struct Resources<'a> {
    resolver: Resolver<'a>,
    lays_out: bool,
    declared: FxHashMap<(Home, Option<Stage>), Vec<Declared>>,
}

impl<'a> Resources<'a> {
    pub fn new(resolver: Resolver<'a>) -> Self {
        Self { resolver, lays_out: true, declared: FxHashMap::default() }
    }

    pub fn without_layouts(resolver: Resolver<'a>) -> Self {
        Self { lays_out: false, ..Self::new(resolver) }
    }

    /// In the order of their declarations.
    pub fn used(&mut self, reach: &Reach, stage: Option<Stage>) -> Vec<Used> {
        let mut homes: FxHashMap<Home, (ItemId, Route)> = FxHashMap::default();
        for (&id, &route) in &reach.routes {
            for home in self.homes(id).into_iter().flatten() {
                let order =
                    |(id, route): (ItemId, Route)| (!route.is_sure, route.call.is_some(), id);
                let best = homes.entry(home).or_insert((id, route));
                if order((id, route)) < order(*best) {
                    *best = (id, route);
                }
            }
        }
        let mut used = Vec::new();
        for (home, (member, route)) in homes {
            let declaration = if let Home::Buffer(buffer) = home { buffer } else { member };
            for Declared { mut resource, lacks_length, mut is_sure, is_size_sure } in
                self.declared(home, stage)
            {
                if resource.shape == Shape::StructuredBuffer
                    && let Some(is_surely_counted) = reach.counted.get(&member)
                {
                    is_sure &= is_surely_counted;
                    Arc::make_mut(&mut resource).has_counter = true;
                }
                let route = Route {
                    is_sure: route.is_sure
                        && is_sure
                        && self.resolver.index.item(declaration).is_sure,
                    ..route
                };
                if self.resolver.index.charge(RESOURCE_COST) {
                    used.push(Used { resource, declaration, route, lacks_length, is_size_sure });
                }
            }
        }
        used.sort_by(|a, b| {
            (a.declaration, &a.resource.name).cmp(&(b.declaration, &b.resource.name))
        });
        used
    }

    /// The resources that a global or a buffer is or has, whoever uses them.
    pub fn of_item(&mut self, id: ItemId) -> Vec<Arc<Resource>> {
        let home = match self.resolver.index.item(id).kind {
            ItemKind::Buffer(_) => Some(Home::Buffer(id)),
            _ => self.homes(id).into_iter().flatten().find(|&it| it == Home::Variable(id)),
        };
        let declared = home.map(|home| self.declared(home, None)).unwrap_or_default();
        let affordable = declared.into_iter().filter(|_| self.resolver.index.charge(RESOURCE_COST));
        affordable.map(|it| it.resource).collect()
    }

    /// The buffer of loose globals, if there are any, and the first of them.
    pub fn globals(&self) -> Option<(Arc<Resource>, ItemId)> {
        let mut ids = self.resolver.index.items().map(|(id, _)| id);
        let first = ids.find(|&id| self.homes(id).contains(&Some(Home::Globals)))?;
        Some((self.of_globals().resource, first))
    }

    /// A struct can have both bytes in a buffer and resources of its own.
    fn homes(&self, id: ItemId) -> [Option<Home>; 2] {
        let Some(variable) = self.resolver.index.item(id).variable() else { return [None; 2] };
        let buffer = match variable.storage {
            Storage::Uniform => Home::Globals,
            Storage::InBuffer(distance) => Home::Buffer(id - distance),
            Storage::Field | Storage::Private => return [None; 2],
        };
        let resolver = self.resolver.at(id);
        let ty = resolver.variable_type();
        let has_bytes = match ty.flattened().0 {
            Ty::Numeric(_) => true,
            Ty::Record(record, _) => has_bytes(resolver, *record),
            Ty::Unknown => buffer != Home::Globals && variable.annotations.registers.is_empty(),
            _ => false,
        };
        let has_objects = matches!(ty.flattened().0, Ty::Object(..) | Ty::Record(..));
        [has_bytes.then_some(buffer), has_objects.then_some(Home::Variable(id))]
    }

    fn declared(&mut self, home: Home, stage: Option<Stage>) -> Vec<Declared> {
        if let Some(known) = self.declared.get(&(home, stage)) {
            return known.clone();
        }
        let declared = match home {
            Home::Variable(id) => self.of_variable(id, stage),
            Home::Buffer(id) => self.of_buffer(id, stage).into_iter().collect(),
            Home::Globals => vec![self.of_globals()],
        };
        self.declared.insert((home, stage), declared.clone());
        declared
    }

    fn of_variable(&self, id: ItemId, stage: Option<Stage>) -> Vec<Declared> {
        let resolver = self.resolver.at(id);
        let item = resolver.index.item(id);
        let registers = item.registers();
        let mut found = Vec::new();
        resolver.index.met_doubt.set(false);
        let ty = resolver.variable_type();
        objects(resolver, item.name.to_string(), &ty, Length::Known(1), &mut found);
        let is_sure = !resolver.index.met_doubt.get();

        // The resources in a struct take registers one after another.
        let mut taken: FxHashMap<ResourceKind, u32> = FxHashMap::default();
        let declare = |(name, object, contents, length): Found| {
            let is_field = name.len() > item.name.len();
            let mut resource = resource(name, object, registers, stage);
            resource.count = if let Length::Known(count) = length { Some(count) } else { None };
            let before = taken.entry(object.kind).or_default();
            resource.register = resource.register.and_then(|first| first.checked_add(*before));
            *before = before.saturating_add(resource.count.unwrap_or(u32::MAX));
            let layout = || match object.is_struct() {
                true => layout::of_struct(resolver, &contents),
                false => Buffer::default(),
            };
            Declared {
                lacks_length: length == Length::Unknown,
                is_sure: is_sure && !is_field,
                ..self.with_layout(resource, layout)
            }
        };
        found.into_iter().map(declare).collect()
    }

    fn of_buffer(&self, id: ItemId, stage: Option<Stage>) -> Option<Declared> {
        let item = self.resolver.index.item(id);
        let ItemKind::Buffer(buffer) = &item.kind else { return None };
        let object = match buffer.is_texture {
            true => Object::new(ResourceKind::Srv, Shape::TextureBuffer),
            false => Object::new(ResourceKind::Cbv, Shape::ConstantBuffer),
        };
        let resource = resource(item.name.to_string(), object, &buffer.registers, stage);
        Some(self.with_layout(resource, || {
            let is_member =
                |&member: &ItemId| self.is_stored(member, Storage::InBuffer(member - id));
            let members: Vec<ItemId> = buffer.members.known(id).filter(is_member).collect();
            layout::of_variables(self.resolver, &members, buffer.members.before_gap.is_none())
        }))
    }

    fn of_globals(&self) -> Declared {
        let object = Object::new(ResourceKind::Cbv, Shape::ConstantBuffer);
        self.with_layout(resource(Resource::GLOBALS.to_owned(), object, &[], None), || {
            let all = self.resolver.index.items().map(|(id, _)| id);
            let members: Vec<ItemId> =
                all.filter(|&id| self.is_stored(id, Storage::Uniform)).collect();
            layout::of_variables(self.resolver, &members, true)
        })
    }

    fn with_layout(&self, mut resource: Resource, layout: impl FnOnce() -> Buffer) -> Declared {
        let index = self.resolver.index;
        index.met_doubt.set(false);
        index.met_narrowing.set(false);
        if self.lays_out {
            resource.buffer = layout();
        }
        let is_size_sure = !index.met_doubt.get() && !index.met_narrowing.get();
        Declared { resource: resource.into(), lacks_length: false, is_sure: true, is_size_sure }
    }

    fn is_stored(&self, id: ItemId, storage: Storage) -> bool {
        self.resolver.index.item(id).variable().is_some_and(|it| it.storage == storage)
    }
}

fn has_bytes(resolver: Resolver, record: ItemId) -> bool {
    let has_own = |owner| {
        let is_object =
            |field| matches!(resolver.at(field).variable_type().flattened().0, Ty::Object(..));
        !layout::fields(resolver, owner).all(is_object)
    };
    resolver.index.lineage(record).into_iter().any(has_own)
}

/// A resource's name, its type, its template's argument, and how many of it there are.
type Found = (String, Object, Ty, Length);

/// The resources that `outer` values of a type are, or have as fields.
fn objects(resolver: Resolver, name: String, ty: &Ty, outer: Length, into: &mut Vec<Found>) {
    let (element, length) = ty.flattened();
    let length = outer.times(length);
    match element {
        Ty::Object(object, contents) => {
            let contents = contents.as_deref().cloned().unwrap_or(Ty::Unknown);
            into.push((name, *object, contents, length));
        }
        Ty::Record(id, bound) => {
            let Some(resolver) = resolver.within(*id, bound) else { return };
            for field in layout::fields(resolver, *id) {
                let ty = resolver.at(field).variable_type();
                if !matches!(ty.flattened().0, Ty::Numeric(_))
                    && resolver.index.charge(RESOURCE_COST + name.len())
                {
                    let name = format!("{name}.{}", resolver.index.item(field).name);
                    objects(resolver, name, &ty, length, into);
                }
            }
        }
        _ => {}
    }
}

fn resource(
    name: String,
    object: Object,
    registers: &[Register],
    stage: Option<Stage>,
) -> Resource {
    let suits = |it: &&Register| it.slot.is_none_or(|(letter, _)| letter == object.kind.letter());
    let for_stage = |stage| registers.iter().filter(suits).find(|it| it.stage == stage);
    let register = for_stage(stage).or(for_stage(None)).copied().unwrap_or_default();
    let mut resource = Resource::new(object.kind, object.shape, 0);
    resource.name = Some(name);
    resource.register = register.slot.map(|(_, number)| number);
    resource.space = register.space;
    resource.has_counter = object.has_counter;
    resource.compares = (object.shape == Shape::Sampler).then_some(object.compares);
    resource
}
