#include "commands/files.hpp"

#include <unistd.h>

#include <fstream>

#include "language/source.hpp"

namespace everypath::verify {

namespace fs = std::filesystem;

void require_apart(const std::string& output, const std::vector<std::string>& inputs) {
    std::error_code missing;
    for (const std::string& input : inputs)
        if (fs::equivalent(input, output, missing))
            throw InputError(output, "the output would replace an input; give --output a name of its own");
}

void require_report_file(const std::string& output, const std::vector<std::string>& inputs) {
    if (has_extension(output, {".case"}))
        throw InputError(output, "the report would replace a case, or pass for one; give --output a name of its own");
    require_apart(output, inputs);
}

void replace_file(const fs::path& path, std::string_view text) {
    std::error_code error;
    // A device or a pipe is written to, and a link is followed.
    const bool is_special = fs::exists(path, error) && !fs::is_regular_file(path, error);
    const fs::path target = is_special ? path : fs::weakly_canonical(fs::absolute(path, error), error);
    const fs::path draft = is_special ? path : fs::path(target.string() + ".part" + std::to_string(getpid()));
    std::ofstream file(draft, std::ios::binary);
    file << text;
    file.close();
    error = file ? std::error_code() : std::error_code(errno, std::generic_category());
    if (!error && !is_special) fs::rename(draft, target, error);
    if (!error) return;
    const std::string reason = error.message();
    if (!is_special) fs::remove(draft, error);
    throw InputError(path.string(), "cannot write it: " + reason);
}

}  // namespace everypath::verify
