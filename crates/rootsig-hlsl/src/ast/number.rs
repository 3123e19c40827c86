//! Integer arithmetic, for conditions and for the lengths of arrays.

use rootsig_shader::Scalar;

/// Binary operators, from the loosest to the tightest.
pub(crate) const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Clone, Copy, Default)]
pub(crate) struct Number {
    /// Extended to 64 bits, with the sign if it has one.
    pub bits: u64,
    pub is_unsigned: bool,
    pub width: Width,
}

/// Of two operands, the one whose width is later here gives its type to the other.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    /// A literal without a suffix, or any number in an `#if`. It has 64 bits.
    #[default]
    Untyped,
    Bits32,
    Bits64,
}

impl From<bool> for Number {
    fn from(truth: bool) -> Self {
        Self::signed(truth.into())
    }
}

impl Number {
    pub fn signed(value: i64) -> Self {
        Self { bits: value.cast_unsigned(), ..Self::default() }
    }

    /// The value of an integer literal in an `#if`.
    pub fn parse(text: &str) -> Option<Self> {
        let unsuffixed = text.trim_end_matches(['u', 'U', 'l', 'L']);
        let (radix, digits) = match unsuffixed.split_at_checked(2) {
            Some(("0x" | "0X", digits)) => (16, digits),
            Some(("0b" | "0B", digits)) => (2, digits),
            _ => (if unsuffixed.starts_with('0') { 8 } else { 10 }, unsuffixed),
        };
        let bits = u64::from_str_radix(digits, radix).ok()?;
        Some(Self {
            bits,
            is_unsigned: text[unsuffixed.len()..].contains(['u', 'U']) || bits > i64::MAX as u64,
            width: Width::Untyped,
        })
    }

    /// The same in code, where a suffix gives a type.
    pub fn parse_typed(text: &str) -> Option<Self> {
        let number = Self::parse(text)?;
        let is_decimal = !text.starts_with('0');
        Some(match text.matches(['l', 'L']).count() {
            0 if !text.ends_with(['u', 'U']) => number,
            0 | 1 => number.converted(Width::Bits32, number.is_unsigned || !is_decimal),
            _ => Self { width: Width::Bits64, ..number },
        })
    }

    /// As a value of this type, if that is an integer's or `bool`.
    pub fn cast(self, scalar: Scalar) -> Option<Self> {
        let narrow = |bits| Self { bits, ..self };
        Some(match scalar {
            Scalar::Bool => self.is_true().into(),
            Scalar::Int16 => narrow(self.bits as i16 as u64).converted(Width::Bits32, false),
            Scalar::Uint16 => narrow((self.bits as u16).into()).converted(Width::Bits32, true),
            Scalar::Int32 | Scalar::MinInt16 => self.converted(Width::Bits32, false),
            Scalar::Uint32 | Scalar::MinUint16 => self.converted(Width::Bits32, true),
            Scalar::Int64 => self.converted(Width::Bits64, false),
            Scalar::Uint64 => self.converted(Width::Bits64, true),
            _ => return None,
        })
    }

    fn converted(self, width: Width, is_unsigned: bool) -> Self {
        let bits = match (width, is_unsigned) {
            (Width::Bits32, true) => (self.bits as u32).into(),
            (Width::Bits32, false) => self.bits as i32 as u64,
            _ => self.bits,
        };
        Self { bits, is_unsigned, width }
    }

    fn with_bits(self, bits: u64) -> Self {
        Self { bits, ..self }.converted(self.width, self.is_unsigned)
    }

    pub fn is_true(self) -> bool {
        self.bits != 0
    }

    pub fn to_u32(self) -> Option<u32> {
        self.bits.try_into().ok()
    }

    /// What a unary operator makes of it.
    pub fn after(self, operator: &str) -> Self {
        match operator {
            "+" => self,
            "-" => self.with_bits(self.bits.wrapping_neg()),
            "~" => self.with_bits(!self.bits),
            _ => (!self.is_true()).into(),
        }
    }

    /// Overflow wraps, and a division by zero that is never used gives 0.
    pub fn apply(self, operator: &str, right: Self) -> Self {
        let is_shift = matches!(operator, "<<" | ">>");
        let width = self.width.max(right.width);
        let left = match is_shift {
            true if self.width != Width::Untyped => self,
            true => self.converted(width, self.is_unsigned),
            false => {
                let is_unsigned =
                    [self, right].iter().any(|it| it.width == width && it.is_unsigned);
                self.converted(width, is_unsigned)
            }
        };
        let widen = |it: Self| {
            if it.is_unsigned { i128::from(it.bits) } else { i128::from(it.bits.cast_signed()) }
        };
        let (a, b) = (widen(left), widen(left.with_bits(right.bits)));
        let shift = match left.width {
            Width::Untyped => right.bits.min(64),
            Width::Bits32 => right.bits % 32,
            Width::Bits64 => right.bits % 64,
        };
        let value = match operator {
            "||" => return (a != 0 || b != 0).into(),
            "&&" => return (a != 0 && b != 0).into(),
            "==" => return (a == b).into(),
            "!=" => return (a != b).into(),
            "<" => return (a < b).into(),
            ">" => return (a > b).into(),
            "<=" => return (a <= b).into(),
            ">=" => return (a >= b).into(),
            "|" => a | b,
            "^" => a ^ b,
            "&" => a & b,
            "<<" => a << shift,
            ">>" => a >> shift,
            "+" => a + b,
            "-" => a - b,
            "*" => a.wrapping_mul(b),
            "/" => a.checked_div(b).unwrap_or(0),
            _ => a.checked_rem(b).unwrap_or(0),
        };
        left.with_bits(value as u64)
    }
}
