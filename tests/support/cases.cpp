#include "support/cases.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "reports/text_report.hpp"

namespace everypath::testing {

using namespace verify;

CaseResult check_text(const std::string& text, const Settings& settings) {
    return check_case({"test.case", text}, settings);
}

ClaimResult last_claim(const std::string& text, const Settings& settings) {
    const CaseResult result = check_text(text, settings);
    if (result.error) throw std::runtime_error(result.error->render());
    return result.claims.at(result.claims.size() - 1);
}

std::string problems_with(const std::string& text) {
    for (const Engine engine : {Engine::enumerate, Engine::paths}) {
        Settings settings;
        settings.engine = engine;
        const CaseResult result = check_text(text, settings);
        if (result.error) return result.error->render();
        const auto is_proved = [](const ClaimResult& claim) {
            return claim.passed() && claim.verdict != Verdict::unreached;
        };
        if (result.claims.empty() || !std::ranges::all_of(result.claims, is_proved))
            return "\n" + text_report(result, false);
    }
    return "";
}

std::string refusal_of(const std::string& text) {
    const auto error = check_text(text).error;
    return error ? std::to_string(error->place.line) + ":" + std::to_string(error->place.column) + ": " + error->what()
                 : "accepted";
}

Scratch::Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "everypath-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    path_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void Scratch::write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << text;
}

std::string Scratch::read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return text.str();
}

Outcome Scratch::run(const std::string& arguments, const std::string& input) const {
    write(".in", input);
    const std::string command = "cd '" + path_.string() +
                                "'; ROOT='" EVERYPATH_ROOT "'; '" EVERYPATH_PROGRAM "' <.in >.out 2>.err " + arguments;
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".err")};
}

}  // namespace everypath::testing
