#include "reports/html_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace everypath::verify {

namespace {

constexpr std::string_view head = R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>everypath report</title><style>
body { font: 16px/1.45 system-ui, sans-serif; max-width: 62rem; margin: auto; padding: 1rem; color: #1b1f24; background: #fff; overflow-wrap: anywhere }
h2 { font-size: 1.1rem; margin-top: 2rem }
.claim { display: grid; grid-template-columns: 7.5rem minmax(0, 1fr); padding: .35rem 0; border-top: 1px solid #dde }
.passed { color: #116329 } .failed { color: #b3001b } .open { color: #805700 }
small, figcaption { display: block; color: #505a66; font-size: .85rem }
figure { display: inline-block; vertical-align: top; width: 28rem; max-width: 100%; margin: .6rem 1rem .6rem 0 }
svg { width: 100%; font-size: 12px; fill: #1b1f24 } rect { fill: #7aa5d2 } line, polyline { fill: none; stroke: #1b1f24 }
.bound { stroke: #b3001b; stroke-dasharray: 4 } .grid { stroke: #dde } .outside { fill: #fff; stroke: #505a66 } circle.failed { fill: #b3001b }
.wide { overflow-x: auto; overflow-wrap: normal } table { border-collapse: collapse } th, td { padding: .2rem .6rem; text-align: left; border-top: 1px solid #dde }
@media (max-width: 32rem) { .claim { display: block } }
</style></head><body><h1>everypath report</h1>
)";

}  // namespace

std::string html_page(const std::string& body) { return fmt::format("{}{}</body></html>\n", head, body); }

std::string figure(const std::string& caption, std::size_t height, const std::string& shapes) {
    return fmt::format(
        "<figure><svg role=\"img\" aria-label=\"{0}\" viewBox=\"-4 0 408 "
        "{1}\">{2}</svg><figcaption>{0}</figcaption></figure>\n",
        caption, height, shapes);
}

double across(double x, double low, double high) {
    const double share = (x - low) / (high - low);
    return std::isfinite(share) ? figure_width * std::clamp(share, 0.0, 1.0) : 0;
}

const char* tone_of(Status status) {
    if (status == Status::passed) return "passed";
    return status == Status::undecided ? "open" : "failed";
}

}  // namespace everypath::verify
