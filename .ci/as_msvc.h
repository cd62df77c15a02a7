/* Sends clang down the library's branches for MSVC. Microsoft's headers are not to be had on Linux,
 * and MinGW's need the GNU names, so those are read first. */
#include <assert.h>
#include <intrin.h>
#include <stdlib.h>
#include <string.h>

#undef __GNUC__
#undef __clang__
#undef __x86_64__
#undef __aarch64__
#undef __forceinline

/* Clang frowns on __forceinline, and lacks fp_contract. */
#pragma clang diagnostic ignored "-Wlanguage-extension-token"
#pragma clang diagnostic ignored "-Wunknown-pragmas"
