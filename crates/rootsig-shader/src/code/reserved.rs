//! The words that HLSL allows as names and a host program does not.

use std::collections::HashSet;
use std::sync::LazyLock;

type Words = LazyLock<HashSet<&'static str>>;

/// Those of both languages, since a C header is included in both, and the types that we write.
const C_KEYWORDS: &str = "
    _Alignas _Alignof _Atomic _Bool _Complex _Generic _Imaginary _Noreturn _Pragma _Static_assert
    _Thread_local _asm _cdecl _fastcall _inline _stdcall alignas alignof and and_eq asm auto bitand
    bitor bool break case catch char char16_t char32_t char8_t class co_await co_return co_yield
    compl concept const const_cast consteval constexpr constinit continue contract_assert decltype
    default delete do double dynamic_cast else enum explicit export extern false float for friend
    goto if inline int int16_t int32_t int64_t long mutable namespace new noexcept not not_eq nullptr
    operator or or_eq private protected public register reinterpret_cast requires restrict return
    short signed size_t sizeof static static_assert static_cast struct switch template this
    thread_local throw true try typedef typeid typename typeof typeof_unqual uint16_t uint32_t
    uint64_t uint8_t union unsigned using virtual void volatile wchar_t while xor xor_eq";

/// The likely names among those that `windows.h`, the C library or a compiler define. Macros that
/// take arguments, as `min` and `max` do, are harmless to members and constants.
const C_MACROS: &str = "
    ABSOLUTE ALTERNATE ASPECTX ASPECTY BLACKNESS CALLBACK CDECL CONST DELETE DIFFERENCE DOMAIN
    DUPLICATE EOF ERROR FALSE FAR HALFTONE HUGE IGNORE IN INFINITE INFINITY INTERFACE MAXINT MAXUINT
    MAX_PATH MININT NAN NEAR NULL NUMCOLORS OPAQUE OPTIONAL OUT OVERFLOW PASCAL PASSTHROUGH PLANES
    PURE REGISTERED RELATIVE SING STRICT SYNCHRONIZE TECHNOLOGY THIS TRANSPARENT TRUE UNALIGNED
    UNDERFLOW UNICODE VOID WHITENESS WIN32 WIN64 WINAPI WINDING abnormal_termination cdecl ctlFirst
    ctlLast environ errno exception_code exception_info far h_addr h_errno hyper i386 interface linux
    near pascal pshHelp s_addr s_host s_imp s_impno s_lh s_net small stderr stdin stdout sys_errlist
    sys_nerr unix BUFSIZ CHAR_BIT DECIMAL_DIG MB_LEN_MAX M_E M_PI M_PI_2 M_PI_4 M_SQRT2 NDEBUG PATH_MAX
    RAND_MAX ROOTSIG_INLINE ROOTSIG_STRIDED _DEBUG _WIN32 _WIN64";

/// The C library has a macro `TYPE_LIMIT` for most pairs of these.
const LIMITED_TYPES: &str = "
    BOOL CHAR DBL FLT INT INTMAX INTPTR LDBL LLONG LONG PTRDIFF RSIZE SCHAR SHRT SIG_ATOMIC SIZE SSIZE
    UCHAR UINT UINTMAX UINTPTR ULLONG ULONG USHRT WCHAR WINT";
const LIMITS: &str = "
    DECIMAL_DIG DIG EPSILON EVAL_METHOD HAS_SUBNORM MANT_DIG MAX MAX_10_EXP MAX_EXP MIN MIN_10_EXP
    MIN_EXP RADIX ROUNDS TRUE_MIN WIDTH";

/// `windows.h` numbers each kind of a dialog's controls from 1, as in `rad1` and `scr2`.
const DIALOG_CONTROLS: [(&str, u8); 13] = [
    ("chx", 16),
    ("cmb", 16),
    ("ctl", 1),
    ("edt", 16),
    ("frm", 4),
    ("grp", 4),
    ("ico", 4),
    ("lst", 16),
    ("psh", 16),
    ("rad", 16),
    ("rct", 4),
    ("scr", 8),
    ("stc", 32),
];

const RUST_KEYWORDS: &str = "
    Self _ abstract as async await become box break const continue crate do dyn else enum extern
    false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return
    self static struct super trait true try type typeof unsafe unsized use virtual where while yield";

pub(super) fn is_c_keyword(word: &str) -> bool {
    static WORDS: Words = LazyLock::new(|| C_KEYWORDS.split_whitespace().collect());
    WORDS.contains(word)
}

pub(super) fn is_c_macro(word: &str) -> bool {
    static WORDS: Words = LazyLock::new(|| C_MACROS.split_whitespace().collect());
    let is_control = |&(kind, last): &(&str, u8)| {
        word.strip_prefix(kind).is_some_and(|rest| (1..=last).any(|it| it.to_string() == rest))
    };
    WORDS.contains(word) || is_limit(word) || DIALOG_CONTROLS.iter().any(is_control)
}

/// Whether it is such as `FLT_MAX` or `INT_LEAST16_MIN`.
fn is_limit(word: &str) -> bool {
    let is_type = |name: &str| {
        let integer = name.trim_start_matches('U').strip_prefix("INT").unwrap_or_default();
        let bits = integer.trim_start_matches("_LEAST").trim_start_matches("_FAST");
        matches!(bits, "8" | "16" | "32" | "64")
            || LIMITED_TYPES.split_whitespace().any(|it| it == name)
    };
    let of_type = |limit| word.strip_suffix(limit)?.strip_suffix('_');
    word.starts_with(char::is_uppercase)
        && LIMITS.split_whitespace().filter_map(of_type).any(is_type)
}

pub(super) fn is_rust_keyword(word: &str) -> bool {
    static WORDS: Words = LazyLock::new(|| RUST_KEYWORDS.split_whitespace().collect());
    WORDS.contains(word)
}
