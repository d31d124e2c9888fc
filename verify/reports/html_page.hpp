// What the HTML reports share. Every argument is HTML already.
#pragma once

#include "claims/result.hpp"

namespace everypath::verify {

inline constexpr double figure_width = 400;

/// A whole page that loads nothing and runs nothing.
std::string html_page(const std::string& body);
std::string figure(const std::string& caption, std::size_t height, const std::string& shapes);
/// Where x lies in a figure, if `low` and `high` are its edges.
double across(double x, double low, double high);
/// The class that colours a verdict.
const char* tone_of(Status status);

}  // namespace everypath::verify
