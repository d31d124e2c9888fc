#include <fmt/format.h>

#include "language/interpreter.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

/// The sum of rows[i] * weights[i], where the rows are numbers or vectors.
template <LanguageScalar S>
Value<S> weighted_rows(const Vector<S>& weights, const std::vector<Value<S>>& rows) {
    if (weights.size() != rows.size())
        throw BadArgument(
            fmt::format("the matrix has rows of {} entries, so what it multiplies needs that many, not {}",
                        weights.size(), rows.size()));
    Value<S> total = Value<S>::of(S(0));
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (i > 0 && rows[i].depth() != total.depth()) throw BadArgument("a matrix needs rows of one length");
        total = spread(total, map_numbers(rows[i], [&](const S& x) { return weights[i] * x; }), std::plus<S>());
    }
    return total;
}

template <LanguageScalar S>
Value<S> matrix_product(const Value<S>& a, const Value<S>& b) {
    if (a.depth() == 1)
        throw BadArgument(b.depth() == 1
                              ? "a product of two vectors has two meanings; write dot(x, y), or x .* y entry by entry"
                              : "a vector times a matrix is not defined; write transpose(A) * x");
    return map_entries(a, [&](const Value<S>& row) {
        if (row.depth() != 1) throw BadArgument("a matrix needs rows of one length");
        return made_from(row, made_from(b, weighted_rows(flatten(row), b.entries())));
    });
}

}  // namespace

template <LanguageScalar S>
Value<S> apply_operator(Operator operation, bool entrywise, const Value<S>& a, const Value<S>& b) {
    switch (operation) {
    case Operator::add: return spread(a, b, std::plus<S>());
    case Operator::subtract: return spread(a, b, std::minus<S>());
    case Operator::multiply:
        return !entrywise && a.list() != nullptr && b.list() != nullptr ? matrix_product(a, b)
                                                                        : spread(a, b, std::multiplies<S>());
    case Operator::divide:
        if (!entrywise && b.list() != nullptr)
            throw BadArgument("/ does not divide by a list; write ./ to divide entry by entry");
        return spread(a, b, std::divides<S>());
    default:
        if (!entrywise && (a.list() != nullptr || b.list() != nullptr))
            throw BadArgument(
                "^ takes numbers; write .^ entry by entry, normsq(x) for a squared length, or A * A for a matrix");
        return spread(a, b, [](const S& x, const S& y) { return pow(x, y); });
    }
}

#define INSTANTIATE(S) template Value<S> apply_operator(Operator, bool, const Value<S>&, const Value<S>&);
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
