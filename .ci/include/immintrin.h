/* The parts of the compiler's header that the kernels use. Parsing all of it costs more than most
 * kernels do, forty times over. Only builds that use .ci/compilers see this one. */
#define _IMMINTRIN_H_INCLUDED /* GCC's */
#define __IMMINTRIN_H         /* Clang's */

/* Each needs those before it. */
#include <smmintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>

#ifdef __AVX512BW__
#include <avx512fintrin.h>

#ifndef __clang__ /* GCC declares a mask type there */
#include <avx512vlintrin.h>
#endif

#include <avx512bwintrin.h>
#endif
