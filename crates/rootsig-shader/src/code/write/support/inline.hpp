#ifndef ROOTSIG_INLINE
#ifdef __cpp_inline_variables
#define ROOTSIG_INLINE inline
#else
#define ROOTSIG_INLINE
#endif
#endif
