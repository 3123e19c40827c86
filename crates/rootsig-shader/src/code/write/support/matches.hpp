#ifndef ROOTSIG_MATCH_MEMBER
namespace rootsig {
namespace match {

template <typename T> struct IsArray { static constexpr bool value = false; };
template <typename T, size_t N> struct IsArray<T[N]> { static constexpr bool value = true; };

/* 1 for floats, -1 for integers, and 0 for what may hold either. */
template <typename T> struct Kind { static constexpr int value = 0; };
template <typename T, size_t N> struct Kind<T[N]> : Kind<T> {};
template <> struct Kind<float> { static constexpr int value = 1; };
template <> struct Kind<int32_t> { static constexpr int value = -1; };
template <> struct Kind<double> : Kind<float> {};
template <> struct Kind<uint32_t> : Kind<int32_t> {};
template <> struct Kind<int64_t> : Kind<int32_t> {};
template <> struct Kind<uint64_t> : Kind<int32_t> {};

/* A plain array with the size of one that has gaps would have the wrong stride. */
template <typename Member, typename Number>
constexpr bool fits(size_t size, size_t padded) {
    return (sizeof(Member) == padded || (sizeof(Member) == size && !IsArray<Member>::value)) &&
           Kind<Member>::value * Kind<Number>::value >= 0;
}

template <typename T> T& instance();
template <typename T> T value(const T&);

} /* namespace match */
} /* namespace rootsig */

#define ROOTSIG_TYPE_OF(path) decltype(::rootsig::match::value(::rootsig::match::instance<RootsigType>().path))
#define ROOTSIG_MATCH_MEMBER(member, offset, Number, size, padded, hlsl) \
    static_assert(offsetof(RootsigType, member) == offset, "`" #member "` must be at byte " #offset); \
    static_assert(::rootsig::match::fits<decltype(RootsigType::member), Number>(size, padded), \
                  "`" #member "` must be " hlsl ", of " #padded " bytes")
#endif
