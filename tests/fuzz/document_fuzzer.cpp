// Any bytes as a document of each kind: its numbers must be found and judged, or it must be refused.
#include "audit/ledger.hpp"
#include "claims/checking.hpp"
#include "language/markdown.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace everypath::verify;
    static const std::vector<CaseResult> cases{
        check_case({"values.case", "show [5/64, -sqrt(2), 1e-7 / 3, 1000 * pi]; check exp(1) ≈ 2.71828"},
                   {.gathers_values = true})};
    Ledger ledger(cases);
    for (const char* name : {"fuzz.tex", "fuzz.md", "fuzz.txt"}) {
        try {
            const Source document(name, std::string(data, data + size));
            const auto numbers = printed_numbers(document, {1 + size % 4, size % 2 == 0});
            for (const ClaimResult& judged :
                 ledger.judge_all(numbers, printed_numbers(document, {1 + size % 4, size % 2 == 0, true})))
                if (judged.text.empty() || judged.place.line == 0 || judged.place.column == 0) std::abort();
            if (is_markdown(name)) fenced_code(document);
        } catch (const InputError& error) {
            error.render();
        }
    }
    return 0;
}
