//! The resources behind the variables that an entry point reaches.

use std::rc::Rc;
use std::sync::Arc;

use rootsig::sort::StableSort;
use rootsig::{Registers, ResourceKind};
use rootsig_shader::{Member, Resource, Shape, Stage, Type};
use rustc_hash::{FxHashMap, FxHashSet};

use super::allocate::{Claim, Round, Turn};
use super::declared::{Declared, Declarer, Home};
use super::index::ItemId;
use super::parts::{RESOURCE_COST, Selections};
use super::reach::{Reach, Route};
use super::target::Dialect;
use super::types::{Resolver, Ty};
use crate::ast::symbol::Symbol;
use crate::ast::{ItemKind, Step, Storage};

/// A resource, and how an entry point comes to use it.
pub(super) struct Used {
    pub declared: Declared,
    pub declaration: ItemId,
    pub route: Route,
}

pub(super) struct Resources<'a> {
    resolver: Resolver<'a>,
    lays_out: bool,
    declared: FxHashMap<(Home, Option<Stage>), Rc<[Declared]>>,
    asked: FxHashMap<Option<Stage>, Rc<[Registers]>>,
}

impl<'a> Resources<'a> {
    pub fn new(resolver: Resolver<'a>) -> Self {
        Self {
            resolver,
            lays_out: true,
            declared: FxHashMap::default(),
            asked: FxHashMap::default(),
        }
    }

    pub fn without_layouts(resolver: Resolver<'a>) -> Self {
        Self { lays_out: false, ..Self::new(resolver) }
    }

    /// In the order of their declarations.
    pub fn used(&mut self, reach: &Reach, stage: Option<Stage>) -> Vec<Used> {
        let index = self.resolver.index;
        let selections = Selections::new(index, reach);
        let mut used = Vec::new();
        for (home, member, route) in self.homes(reach, &selections, stage) {
            let declaration = if let Home::Buffer(buffer) = home { buffer } else { member };
            let all = self.declared(home, stage);
            let mut is_renumbered = None;
            for declared in all.iter().take_while(|_| index.charge(RESOURCE_COST)) {
                let mut declared = declared.clone();
                if !declared.path.is_empty() {
                    let Some(is_sure) = selections.uses(member, &declared.path) else { continue };
                    declared.is_sure &= is_sure;
                } else if declared.resource.count != Some(1) {
                    self.select_elements(&mut declared, member, &selections);
                } else if all.len() > 1 && !uses_bytes(&all, member, &selections) {
                    continue;
                }
                if declared.is_held
                    && *is_renumbered.get_or_insert_with(|| self.is_renumbered(member, reach))
                {
                    self.lose_register(&mut declared, member);
                }
                if declared.resource.shape == Shape::StructuredBuffer
                    && let Some(is_surely_counted) = reach.counted.get(&member)
                {
                    declared.is_sure &= is_surely_counted;
                    Arc::make_mut(&mut declared.resource).has_counter = true;
                }
                if let Some(array) = self.indexed_array(home, &declared.resource, reach) {
                    Arc::make_mut(&mut declared.resource).indexed_array = Some(array);
                }
                // Before 5.1 a pixel shader's targets take the first `u` registers.
                if self.resolver.target.dialect == Dialect::Fxc50
                    && declared.resource.kind == ResourceKind::Uav
                    && stage.is_none_or(|it| it == Stage::Pixel)
                    && declared.claim != Claim::Given
                {
                    declared.claim = Claim::Unknown;
                }
                let is_sure = route.is_sure && declared.is_sure && index.item(declaration).is_sure;
                used.push(Used { declared, declaration, route: Route { is_sure, ..route } });
            }
        }
        used
    }

    /// Each home that is reached, with the variable in it that is reached best, and how.
    fn homes(
        &mut self,
        reach: &Reach,
        selections: &Selections,
        stage: Option<Stage>,
    ) -> Vec<(Home, ItemId, Route)> {
        let mut homes: FxHashMap<Home, (ItemId, Route)> = FxHashMap::default();
        for (&id, &route) in &reach.routes {
            let [mut buffer, own] = Home::of(self.resolver, id);
            if let Some(own) = own.filter(|_| buffer.is_some()) {
                buffer = buffer.filter(|_| uses_bytes(&self.declared(own, stage), id, selections));
            }
            for home in buffer.into_iter().chain(own) {
                let order =
                    |(id, route): (ItemId, Route)| (!route.is_sure, route.call.is_some(), id);
                let best = homes.entry(home).or_insert((id, route));
                if order((id, route)) < order(*best) {
                    *best = (id, route);
                }
            }
        }
        let mut homes: Vec<_> = homes.into_iter().map(|(home, (id, it))| (home, id, it)).collect();
        homes.stable_sort_by_key(|&(home, id, _)| {
            (if let Home::Buffer(it) = home { it } else { id }, home)
        });
        homes
    }

    /// The name of an array in a constant buffer, if code gives one an index that is no constant.
    fn indexed_array(&self, home: Home, resource: &Resource, reach: &Reach) -> Option<String> {
        fn find<'m>(
            members: &'m [Member],
            depths: &FxHashMap<Symbol, usize>,
        ) -> Option<&'m Member> {
            members.iter().find_map(|member| {
                let arrays = std::iter::successors(Some(&member.data_type), |it| match it {
                    Type::Array(element, _) => Some(element),
                    _ => None,
                });
                // A deeper index is into a vector or a matrix.
                let depth = depths.get(&Symbol::of(&member.name));
                let is_indexed = depth.is_some_and(|depth| depth + 1 < arrays.count());
                is_indexed.then_some(member).or_else(|| find(member.data_type.members(), depths))
            })
        }
        let members = Some(&resource.buffer.members).filter(|it| !it.is_empty())?;
        let indexed = reach.indexed.iter().take_while(|_| self.resolver.index.charge(1));
        let mut depths = FxHashMap::default();
        for (&(_, array), &depth) in
            indexed.filter(|((id, _), _)| self.buffer_of(*id) == Some(home))
        {
            depths.entry(array).and_modify(|it| *it = depth.min(*it)).or_insert(depth);
        }
        Some(find(members, &Some(depths).filter(|it| !it.is_empty())?)?.name.clone())
    }

    /// FXC treats an array by the elements that are used.
    fn select_elements(&self, declared: &mut Declared, id: ItemId, selections: &Selections) {
        let dialect = self.resolver.target.dialect;
        if dialect == Dialect::Dxc || declared.resource.kind == ResourceKind::Cbv {
            return;
        }
        let (elements, are_all) = selections.elements(id, &self.resolver.at(id).variable_type());
        match (dialect, &mut declared.claim) {
            (Dialect::Fxc50, _) if are_all => {
                declared.is_sure &= selections.are_sure(id);
                let resource = Arc::make_mut(&mut declared.resource);
                let first = resource.register.unwrap_or(0);
                resource.used_registers = elements.iter().map(|it| it.checked_add(first)).collect();
            }
            (Dialect::Fxc50, _) => declared.is_sure = false,
            // One that is unbounded, or whose first element is not used, comes after the others.
            (_, Claim::Open(turn)) if turn.block.is_none() || are_all && !elements.contains(&0) => {
                turn.round = Round::Unordered;
            }
            _ => {}
        }
    }

    /// DXC files the register of a resource in a `cbuffer` under that buffer's number, and looks it
    /// up after it has removed unused buffers, `$Globals` first among them, and renumbered the rest.
    fn is_renumbered(&self, id: ItemId, reach: &Reach) -> bool {
        let index = self.resolver.index;
        let Some(owner) = self.buffer_of(id).filter(|_| self.resolver.target.is_dxc()) else {
            return false;
        };
        if owner == Home::Globals || !index.charge(id + reach.routes.len()) {
            return false;
        }
        let kept: FxHashSet<Home> =
            reach.routes.keys().filter_map(|&it| self.buffer_of(it)).collect();
        let mut earlier = (0..id).filter_map(|it| self.buffer_of(it)).chain([Home::Globals]);
        earlier.any(|it| !kept.contains(&it))
    }

    /// The lookup then finds nothing, or what an earlier buffer's variable asked for.
    fn lose_register(&self, declared: &mut Declared, id: ItemId) {
        let index = self.resolver.index;
        let owner = self.buffer_of(id);
        let is_other = |it| match self.buffer_of(it) {
            Some(Home::Variable(_)) | None => false,
            buffer => buffer != owner,
        };
        let mut earlier = (0..id).take_while(|_| index.charge(1));
        let may_be_mixed_up =
            earlier.any(|it| !index.item(it).registers().is_empty() && is_other(it));
        let resource = Arc::make_mut(&mut declared.resource);
        if resource.register.take().is_some() {
            declared.gap =
                Some("is in a buffer, where DXC loses its `register`; declare it outside");
        }
        declared.claim = match declared.claim {
            _ if may_be_mixed_up => Claim::Unknown,
            Claim::Given => {
                let position = (id, declared.place);
                Claim::Open(Turn { round: Round::Unordered, position, block: Some(1), before: 0 })
            }
            claim => claim,
        };
    }

    /// The constant buffer that DXC keeps a variable in, even if it has no bytes.
    fn buffer_of(&self, id: ItemId) -> Option<Home> {
        match self.resolver.index.item(id).variable()?.storage {
            Storage::InBuffer(distance) => Some(Home::Buffer(id - distance)),
            Storage::Uniform => match self.resolver.at(id).variable_type().flattened().0 {
                Ty::Object(object, _) => object.is_struct().then_some(Home::Variable(id)),
                _ => Some(Home::Globals),
            },
            Storage::Field | Storage::Private => None,
        }
    }

    /// The resources that a global or a buffer is or has, whoever uses them.
    pub fn of_item(&mut self, id: ItemId) -> Vec<Arc<Resource>> {
        let Some(declared) = self.own_home(id).map(|it| self.declared(it, None)) else {
            return Vec::new();
        };
        let affordable = declared.iter().take_while(|_| self.resolver.index.charge(RESOURCE_COST));
        affordable.map(|it| Arc::clone(&it.resource)).collect()
    }

    /// The buffer of loose globals, if there are any, and the first of them.
    pub fn globals(&mut self) -> Option<(Arc<Resource>, ItemId)> {
        let mut ids = self.resolver.index.items().map(|(id, _)| id);
        let first = ids.find(|&id| Home::of(self.resolver, id)[0] == Some(Home::Globals))?;
        Some((Arc::clone(&self.declared(Home::Globals, None)[0].resource), first))
    }

    /// The registers that any declaration asks for.
    pub fn all_asked(&mut self, stage: Option<Stage>) -> Rc<[Registers]> {
        if !self.asked.contains_key(&stage) {
            let declarer = Declarer { resolver: self.resolver, stage, lays_out: false };
            let asking = self.resolver.index.items().filter(|(_, it)| !it.registers().is_empty());
            let homes = asking.filter_map(|(id, _)| self.own_home(id));
            let declared = homes.flat_map(|home| declarer.resources(home));
            let declared = declared.filter(|it| !(it.is_held && self.resolver.target.is_dxc()));
            let asked = declared.filter_map(|it| it.resource.registers()).collect();
            self.asked.insert(stage, asked);
        }
        Rc::clone(&self.asked[&stage])
    }

    fn own_home(&self, id: ItemId) -> Option<Home> {
        match self.resolver.index.item(id).kind {
            ItemKind::Buffer(_) => Some(Home::Buffer(id)),
            _ => Home::of(self.resolver, id)[1],
        }
    }

    fn declared(&mut self, home: Home, stage: Option<Stage>) -> Rc<[Declared]> {
        // Only FXC heeds the stage in a `register`.
        let stage = stage.filter(|_| !self.resolver.target.is_dxc());
        let declarer = Declarer { resolver: self.resolver, stage, lays_out: self.lays_out };
        let known = self.declared.entry((home, stage));
        Rc::clone(known.or_insert_with(|| declarer.resources(home).into()))
    }
}

/// Whether code may use a variable for more than the resources in its fields.
fn uses_bytes(declared: &[Declared], id: ItemId, selections: &Selections) -> bool {
    let paths: Vec<&[Step]> =
        declared.iter().map(|it| &*it.path).filter(|it| !it.is_empty()).collect();
    paths.is_empty() || selections.uses_more_than(id, &paths)
}
