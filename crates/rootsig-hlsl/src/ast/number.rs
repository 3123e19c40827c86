//! C's arithmetic in its widest integers, for conditions and for the lengths of arrays.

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
    pub bits: u64,
    pub is_unsigned: bool,
}

impl From<bool> for Number {
    fn from(truth: bool) -> Self {
        Self { bits: truth.into(), is_unsigned: false }
    }
}

impl Number {
    pub fn signed(value: i64) -> Self {
        Self { bits: value.cast_unsigned(), is_unsigned: false }
    }

    pub fn unsigned(bits: u64) -> Self {
        Self { bits, is_unsigned: true }
    }

    /// The value of an integer literal.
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
        })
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
            "-" => Self { bits: self.bits.wrapping_neg(), ..self },
            "~" => Self { bits: !self.bits, ..self },
            _ => (!self.is_true()).into(),
        }
    }

    /// Overflow wraps, and a division by zero that is never used gives 0.
    pub fn apply(self, operator: &str, right: Self) -> Self {
        let is_shift = matches!(operator, "<<" | ">>");
        let is_unsigned = self.is_unsigned || right.is_unsigned && !is_shift;
        let widen = |it: Self| {
            if is_unsigned { i128::from(it.bits) } else { i128::from(it.bits.cast_signed()) }
        };
        let (a, b) = (widen(self), widen(right));
        let shift = right.bits.min(64);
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
        Self { bits: value as u64, is_unsigned }
    }
}
