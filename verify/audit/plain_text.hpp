#pragma once

#include "language/source.hpp"

namespace everypath::verify {

/// A document with one spelling for each sign and digit, and without what is invisible.
struct PlainText {
    /// What stands for a byte that is not UTF-8.
    static constexpr char broken = '\xff';

    explicit PlainText(std::string_view document);

    std::string text;
    /// For each of its bytes, and for its end: the offset in the document.
    std::vector<std::uint32_t> origins;
};

}  // namespace everypath::verify
