// Calcium's headers, wherever this FLINT keeps them. For source files only.
#pragma once

#include <type_traits>

#include "everypath/numbers/flint.hpp"

#if __FLINT_VERSION >= 3
#include <flint/acb.h>
#include <flint/ca.h>
#include <flint/fmpq_poly.h>
#include <flint/qqbar.h>
#else
#include <acb.h>
#include <antic/nf_elem.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_mpoly.h>

namespace everypath {

/// Calcium's inline functions assign void* to typed pointers, as only C allows.
struct AnyPointer {
    void* pointer;
    template <class T>
        requires std::is_object_v<T>
    operator T*() const {
        return static_cast<T*>(pointer);
    }
};

}  // namespace everypath

#define flint_malloc(size) (everypath::AnyPointer{flint_malloc(size)})
#define flint_realloc(old, size) (everypath::AnyPointer{flint_realloc(old, size)})
#include <calcium/ca.h>
#undef flint_malloc
#undef flint_realloc
#endif
