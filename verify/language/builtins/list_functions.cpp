#include "language/builtins/builtin.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

/// Combines a list's entries, which may themselves be vectors. A number is a list of one.
template <LanguageScalar S, std::invocable<const S&, const S&> Combine>
Value<S> reduce(const Value<S>& list, const S& empty, const Combine& combine) {
    if (list.list() == nullptr) return Value<S>::of(list.scalar());
    Value<S> total = Value<S>::of(empty);
    for (const Value<S>& entry : list.entries()) total = spread(total, entry, combine);
    return total;
}

template <LanguageScalar S>
std::size_t length_of(const Value<S>& list) {
    return list.number() != nullptr ? 1 : list.entries().size();
}

template <LanguageScalar S>
Value<S> mean(Arguments<S>& arguments) {
    const std::size_t length = length_of(arguments[0]);
    if (length == 0) return Value<S>::of(S(0).undefined_if(S(1), "an empty list has no mean"));
    return map_numbers(reduce(arguments[0], S(0), std::plus<S>()), [&](const S& total) { return total / S(length); });
}

/// The first place of the greatest entry.
template <LanguageScalar S>
Value<S> place_of_largest(const Vector<S>& entries) {
    if (entries.empty()) return Value<S>::of(S(0).undefined_if(S(1), "an empty list has no least or greatest entry"));
    S best = entries[0];
    S place = S(1).undefined_with(best);
    for (std::size_t i = 1; i < entries.size(); ++i) {
        place = select(entries[i] > best, S(i + 1), place);
        best = max(best, entries[i]);
    }
    return Value<S>::of(place);
}

template <LanguageScalar S>
Value<S> transposed(Arguments<S>& arguments) {
    const Value<S> matrix = arguments[0];
    if (matrix.depth() != 2)
        throw BadArgument(
            "transpose takes a matrix; for vectors write dot(x, y), or [a * y for a in x] for an outer product", "A");
    const std::size_t columns = matrix.entries()[0].entries().size();
    for (const Value<S>& row : matrix.entries())
        if (row.entries().size() != columns) throw BadArgument("a matrix needs rows of one length", "A");
    std::vector<Value<S>> rows;
    rows.reserve(columns);
    for (std::size_t j = 0; j < columns; ++j)
        rows.push_back(map_entries(matrix, [&](const Value<S>& row) { return row.entries()[j]; }));
    const S existence = existence_within(matrix);
    return existence.is_plain() ? Value<S>::of(std::move(rows))
                                : undefined_with(Value<S>::of(std::move(rows)), existence);
}

template <LanguageScalar S>
Value<S> filled(const Value<S>& entry, std::size_t length) {
    if (length > max_list_numbers / entry.size())
        throw TooLarge("this list would pass the size limit of ten million entries");
    return Value<S>::of(std::vector(length, entry));
}

template <LanguageScalar S>
Value<S> identity_matrix(Arguments<S>& arguments) {
    const std::size_t n = arguments.count("n", 0);
    Value<S> matrix = filled(filled(Value<S>::of(S(0)), n), n);
    for (std::size_t i = 0; i < n; ++i) matrix.own_list().entries[i].own_list().entries[i] = Value<S>::of(S(1));
    return matrix;
}

template <LanguageScalar S>
Value<S> appended(Arguments<S>& arguments) {
    std::vector<Value<S>> entries = arguments.list("list");
    entries.push_back(arguments[1]);
    return Value<S>::of(std::move(entries));
}

template <LanguageScalar S>
Matrix<S> symmetric_matrix(Arguments<S>& arguments) {
    Matrix<S> A = arguments.read("A", [&](const Value<S>&) { return matrix_of(arguments.constants("A")); });
    for (std::size_t i = 0; i < A.size(); ++i) {
        if (A[i].size() != A.size())
            throw BadArgument("the matrix must be square; for singular values take transpose(A) * A", "A");
        for (std::size_t j = 0; j < i; ++j)
            require(truth(A[i][j] == A[j][i]), "A", "the matrix must be symmetric, as transpose(A) * A is");
    }
    return A;
}

template <LanguageScalar S>
Value<S> least_eigenvalue(Arguments<S>& arguments) {
    Matrix<S> A = symmetric_matrix(arguments);
    for (Vector<S>& row : A) row = S(-1) * row;
    return Value<S>::of(-arguments.in.world.largest_eigenvalue(A));
}

}  // namespace

template <LanguageScalar S>
Builtins<S> list_builtins() {
    using A = Arguments<S>&;
    using V = Value<S>;
    return {
        {"sum(list)", [](A a) { return reduce(a[0], S(0), std::plus<S>()); }},
        {"prod(list)", [](A a) { return reduce(a[0], S(1), std::multiplies<S>()); }},
        {"mean(list)", mean<S>},
        {"length(list)", [](A a) { return V::of(S(length_of(a[0]))); }},
        {"argmin(list)", [](A a) { return place_of_largest(S(-1) * vector_of(a[0])); }},
        {"argmax(list)", [](A a) { return place_of_largest(vector_of(a[0])); }},
        {"dot(x, y)", [](A a) { return V::of(dot(vector_of(a[0]), vector_of(a[1]))); }},
        {"norm(x)", [](A a) { return V::of(norm(vector_of(a[0]))); }},
        {"normsq(x)", [](A a) { return V::of(normsq(vector_of(a[0]))); }},
        {"norm1(x)", [](A a) { return V::of(norm1(vector_of(a[0]))); }},
        {"norminf(x)", [](A a) { return V::of(norminf(vector_of(a[0]))); }},
        {"transpose(A)", transposed<S>},
        {"eigmax(A)", [](A a) { return V::of(a.in.world.largest_eigenvalue(symmetric_matrix(a))); }},
        {"eigmin(A)", least_eigenvalue<S>},
        {"identity(n)", identity_matrix<S>},
        {"zeros(n)", [](A a) { return filled(V::of(S(0)), a.count("n", 0)); }},
        {"fill(value, n)", [](A a) { return filled(a[0], a.count("n", 0)); }},
        {"append(list, x)", appended<S>},
    };
}

#define INSTANTIATE(S) template Builtins<S> list_builtins<S>();
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
