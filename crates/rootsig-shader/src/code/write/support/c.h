#ifndef ROOTSIG_ASSERT
#if defined(__cplusplus)
#define ROOTSIG_ASSERT(fact) static_assert(fact, #fact)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define ROOTSIG_ASSERT(fact) _Static_assert(fact, #fact)
#else
#define ROOTSIG_ASSERT(fact) extern char rootsig_layout_is_right[(fact) ? 1 : -1]
#endif

/* An element of an array that has a gap after each but the last. `index` is evaluated twice. */
#define ROOTSIG_AT(array, index) \
    (*((size_t)(index) == sizeof (array).head / sizeof (array).head[0] \
           ? &(array).last : &((array).head + (index))->value))
#endif

#ifndef ROOTSIG_MATCH
#define ROOTSIG_MATCH(type, member, offset, size, padded) \
    ROOTSIG_ASSERT(offsetof(type, member) == offset); \
    ROOTSIG_ASSERT(sizeof(((type *)0)->member) == size || sizeof(((type *)0)->member) == padded)
#endif
