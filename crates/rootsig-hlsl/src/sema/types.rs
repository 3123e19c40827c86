//! What types and constants come to, through aliases and templates.

use std::rc::Rc;

use rootsig::limits::MAX_NESTING;
use rootsig_shader::{MatrixOrder, Scalar, Type};

use super::index::{Index, ItemId};
use crate::ast::number::Number;
use crate::ast::symbol::Symbol;
use crate::ast::{
    Argument, BuiltIn, Constant, Element, ItemKind, Lengths, Name, Object, Parameter, Qualifier,
    TypeName,
};

#[derive(Clone)]
pub(super) enum Ty {
    /// A scalar, a vector or a matrix.
    Numeric(Type),
    /// With its template's argument.
    Object(Object, Option<Rc<Self>>),
    Record(ItemId, Bound),
    Array(Rc<Self>, Length),
    /// A template's argument that is no type.
    Value(Number),
    Immaterial,
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Length {
    Known(u32),
    Unbounded,
    Unknown,
}

impl Length {
    /// The elements in this many arrays of that length.
    pub fn times(self, inner: Self) -> Self {
        match (self, inner) {
            (Self::Known(a), Self::Known(b)) => a.checked_mul(b).map_or(Self::Unknown, Self::Known),
            (Self::Unbounded, _) | (Self::Known(1), Self::Unbounded) => Self::Unbounded,
            _ => Self::Unknown,
        }
    }
}

/// What a template's parameters stand for.
pub(super) type Bound = Rc<[(Symbol, Ty)]>;

impl Ty {
    /// The innermost elements of an array, and how many there are in all.
    pub fn flattened(&self) -> (&Self, Length) {
        let Self::Array(element, outer) = self else { return (self, Length::Known(1)) };
        let (innermost, inner) = element.flattened();
        (innermost, outer.times(inner))
    }

    fn with_order(self, order: MatrixOrder) -> Self {
        match self {
            Self::Numeric(Type::Matrix { scalar, rows, columns, .. }) => {
                Self::Numeric(Type::Matrix { scalar, rows, columns, order })
            }
            Self::Array(element, length) => {
                Self::Array(Rc::new(Self::clone(&element).with_order(order)), length)
            }
            other => other,
        }
    }
}

/// Where a type or a constant is written.
#[derive(Clone, Copy)]
pub(super) struct Resolver<'a> {
    pub index: &'a Index<'a>,
    /// Whether `half` and the `min16` types take 16 bits.
    pub has_16_bit_types: bool,
    pub item: ItemId,
    bound: &'a [(Symbol, Ty)],
    depth: usize,
}

impl<'a> Resolver<'a> {
    pub fn new(index: &'a Index<'a>, has_16_bit_types: bool) -> Self {
        Self { index, has_16_bit_types, item: 0, bound: &[], depth: 0 }
    }

    pub fn at(self, item: ItemId) -> Self {
        Self { item, ..self }
    }

    /// The resolver of what this one refers to, unless that leads too far.
    pub fn within(self, item: ItemId, bound: &'a [(Symbol, Ty)]) -> Option<Self> {
        Some(Self { item, bound, ..self.deeper()? })
    }

    fn deeper(self) -> Option<Self> {
        let is_allowed = self.depth < MAX_NESTING && self.index.charge(1);
        is_allowed.then_some(Self { depth: self.depth + 1, ..self })
    }

    fn note_doubt(self, item: ItemId) {
        self.index.met_doubt.update(|met| met || !self.index.item(item).is_sure);
    }

    /// The type of the variable that is this resolver's item.
    pub fn variable_type(self) -> Ty {
        self.note_doubt(self.item);
        let variable = self.index.item(self.item).variable();
        variable.map_or(Ty::Unknown, |it| self.array(self.resolve(&it.type_name), &it.lengths))
    }

    pub fn resolve(self, type_name: &TypeName) -> Ty {
        let ty = self.unordered(type_name).unwrap_or(Ty::Unknown);
        match type_name.order {
            Some(order) => ty.with_order(order),
            None => ty,
        }
    }

    fn unordered(self, type_name: &TypeName) -> Option<Ty> {
        if let Some(bound) = self.parameter(type_name.name) {
            return Some(bound.clone());
        }
        let Some(id) = self.index.find_type(type_name.name, self.item) else {
            return self.deeper()?.built_in(type_name);
        };
        self.note_doubt(id);
        match &self.index.item(id).kind {
            ItemKind::Record(record) => {
                Some(Ty::Record(id, self.bind(&record.parameters, &type_name.arguments)?))
            }
            ItemKind::Alias(alias) => {
                let bound = self.bind(&alias.parameters, &type_name.arguments)?;
                let resolver =
                    self.within(id, if bound.is_empty() { self.bound } else { &bound })?;
                let ty = resolver.array(resolver.resolve(&alias.type_name), &alias.lengths);
                // The pragma counts where a variable is declared, unless the alias has its own say.
                let follows_pragma =
                    alias.type_name.order.is_none() && alias.type_name.built_in.is_some();
                Some(if follows_pragma { ty.with_order(type_name.default_order) } else { ty })
            }
            _ => None,
        }
    }

    fn built_in(self, type_name: &TypeName) -> Option<Ty> {
        let argument = |index: usize| type_name.arguments.get(index).map(|it| self.argument(it));
        let element = || match argument(0) {
            None => Some(Scalar::Float32),
            Some(Ty::Numeric(Type::Scalar(scalar))) => Some(scalar),
            Some(_) => None,
        };
        let size = |index: usize| match argument(index) {
            None => Some(4),
            Some(Ty::Value(size)) => size.to_u32().filter(|&size| size > 0),
            Some(_) => None,
        };
        let order = type_name.default_order;
        let matrix = |scalar, rows, columns| Type::Matrix { scalar, rows, columns, order };
        Some(Ty::Numeric(match type_name.built_in? {
            BuiltIn::Scalar(element) => Type::Scalar(self.scalar(element)),
            BuiltIn::Vector(element, length) => Type::Vector(self.scalar(element), length),
            BuiltIn::Matrix(element, rows, columns) => matrix(self.scalar(element), rows, columns),
            BuiltIn::AnyVector => Type::Vector(element()?, size(1)?),
            BuiltIn::AnyMatrix => matrix(element()?, size(1)?, size(2)?),
            BuiltIn::Object(object) => {
                return Some(Ty::Object(object, argument(0).map(Rc::new)));
            }
            BuiltIn::Immaterial => return Some(Ty::Immaterial),
        }))
    }

    fn scalar(self, element: Element) -> Scalar {
        match element {
            Element::Narrowing(_, narrow) if self.has_16_bit_types => narrow,
            Element::Narrowing(scalar, _) => {
                self.index.met_narrowing.set(true);
                scalar
            }
            Element::Fixed(scalar) => scalar,
        }
    }

    fn array(self, element: Ty, lengths: &Lengths) -> Ty {
        let length = |constant: &Option<Constant>| match constant {
            None => Length::Unbounded,
            Some(constant) => {
                let value = self.value(constant).and_then(Number::to_u32);
                value.filter(|&it| it > 0).map_or(Length::Unknown, Length::Known)
            }
        };
        lengths.iter().rfold(element, |inner, it| Ty::Array(Rc::new(inner), length(it)))
    }

    fn bind(self, parameters: &[Parameter], arguments: &[Argument]) -> Option<Bound> {
        let resolver = self.deeper()?;
        let bind = |(index, parameter): (usize, &Parameter)| {
            let argument = arguments.get(index).or(parameter.default.as_ref());
            (parameter.symbol, argument.map_or(Ty::Unknown, |it| resolver.argument(it)))
        };
        Some(parameters.iter().enumerate().map(bind).collect())
    }

    fn argument(self, argument: &Argument) -> Ty {
        match argument.as_type.as_ref().map(|it| self.resolve(it)) {
            None | Some(Ty::Unknown) => {
                self.value(&argument.as_value).map_or(Ty::Unknown, Ty::Value)
            }
            Some(ty) => ty,
        }
    }

    fn parameter(self, name: Name) -> Option<&'a Ty> {
        let mut bound = self.bound.iter().filter(|_| name.qualifier == Qualifier::None);
        bound.find(|(symbol, _)| *symbol == name.symbol).map(|(_, ty)| ty)
    }

    pub fn value(self, constant: &Constant) -> Option<Number> {
        let resolver = self.deeper()?;
        match constant {
            Constant::Unknown => None,
            Constant::Number(number) => Some(*number),
            Constant::Name(name) => resolver.value_of(*name),
            Constant::Cast(scalar, operand) => cast(*scalar, resolver.value(operand)?),
            Constant::Unary(operator, operand) => Some(resolver.value(operand)?.after(operator)),
            Constant::Binary(operator, operands) => {
                let [left, right] = operands.each_ref().map(|it| resolver.value(it));
                binary(operator, left, right)
            }
            Constant::Choice(operands) => {
                let [test, yes, no] = &**operands;
                resolver.value(if resolver.value(test)?.is_true() { yes } else { no })
            }
        }
    }

    fn value_of(self, name: Name) -> Option<Number> {
        if let Some(bound) = self.parameter(name) {
            return if let Ty::Value(value) = bound { Some(*value) } else { None };
        }
        let [id] = self.index.find(name, self.item, |it| it.variable().is_some())[..] else {
            return None;
        };
        let resolver = self.at(id);
        let value = resolver.value(&self.index.item(id).variable()?.value)?;
        match resolver.variable_type() {
            Ty::Numeric(Type::Scalar(scalar)) => cast(scalar, value),
            _ => None,
        }
    }
}

fn binary(operator: &str, left: Option<Number>, right: Option<Number>) -> Option<Number> {
    let either_is = |truth| [left, right].iter().flatten().any(|it| it.is_true() == truth);
    match operator {
        "&&" if either_is(false) => Some(false.into()),
        "||" if either_is(true) => Some(true.into()),
        "/" | "%" if !right?.is_true() => None,
        "min" => {
            if left?.apply("<", right?).is_true() {
                left
            } else {
                right
            }
        }
        "max" => {
            if left?.apply(">", right?).is_true() {
                left
            } else {
                right
            }
        }
        _ => Some(left?.apply(operator, right?)),
    }
}

fn cast(scalar: Scalar, value: Number) -> Option<Number> {
    let bits = value.bits;
    Some(match scalar {
        Scalar::Bool => value.is_true().into(),
        Scalar::Int16 | Scalar::Int32 | Scalar::MinInt16 => Number::signed((bits as i32).into()),
        Scalar::Uint16 | Scalar::Uint32 | Scalar::MinUint16 => {
            Number::unsigned((bits as u32).into())
        }
        Scalar::Int64 => Number::signed(bits.cast_signed()),
        Scalar::Uint64 => Number::unsigned(bits),
        _ => return None,
    })
}
