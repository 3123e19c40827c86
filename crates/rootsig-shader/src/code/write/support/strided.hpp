#ifndef ROOTSIG_STRIDED
#define ROOTSIG_STRIDED
namespace rootsig {

/* An array as a constant buffer holds it: each element begins a row of 16 bytes, and whatever
   follows the array may use the rest of the last row. */
template <typename T, size_t N>
struct Strided {
    struct Padded {
        T value;
        unsigned char gap[16 - sizeof(T) % 16];
    };
    Padded head[N - 1];
    T last;

    Strided() = default;
    constexpr Strided(const T (&elements)[N]) : head{}, last{} {
        for (size_t index = 0; index < N; ++index) assign((*this)[index], elements[index]);
    }

    static constexpr size_t size() { return N; }
    constexpr T& operator[](size_t index) { return *(index == N - 1 ? &last : &head[index].value); }
    constexpr const T& operator[](size_t index) const {
        return *(index == N - 1 ? &last : &head[index].value);
    }

private:
    template <typename U>
    static constexpr void assign(U& to, const U& from) { to = from; }
    template <typename U, size_t M>
    static constexpr void assign(U (&to)[M], const U (&from)[M]) {
        for (size_t index = 0; index < M; ++index) assign(to[index], from[index]);
    }
};

} /* namespace rootsig */
#endif
