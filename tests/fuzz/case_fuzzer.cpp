// Any bytes as a case: it must be judged or refused, and its verdicts must survive a cross-check.
#include <cstdio>

#include "claims/checking.hpp"
#include "reports/formats.hpp"
#include "reports/json_report.hpp"
#include "reports/text_report.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace everypath::verify;
    Settings settings;
    settings.budget.seconds = 0.2;
    settings.budget.memory_bytes = std::size_t{64} << 20U;
    settings.budget.threads = 1;
    settings.cross_checks = true;
    const Results results{check_case({"fuzz.case", std::string(data, data + size)}, settings)};
    const auto& error = results[0].error;
    if (error && std::string_view(error->what()).starts_with("internal error")) {
        static_cast<void>(std::fputs(error->render().c_str(), stderr));
        std::abort();
    }
    static_cast<void>(text_report(results[0], false) + json_report(results) + html_report(results) +
                      latex_report(results));
    return 0;
}
