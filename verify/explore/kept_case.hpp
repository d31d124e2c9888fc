#pragma once

#include "explore/subject.hpp"

namespace everypath::verify {

/// The case as one file, with these values written in and the `broken` statement as a `refute`. Its hypotheses stay,
/// and its other claims go, since they were about other values.
std::string kept_case(const Subject& subject, const Assignments& point, std::size_t broken);

}  // namespace everypath::verify
