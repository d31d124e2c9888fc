#include "audit/latex_inputs.hpp"

namespace everypath::verify {

namespace fs = std::filesystem;

std::vector<fs::path> latex_inputs(const Source& document, const fs::path& folder) {
    std::vector<fs::path> files;
    const std::string_view text = document.text();
    for (std::size_t at = 0; (at = text.find_first_of("\\%", at)) < text.size();) {
        if (text[at] == '%') {
            at = text.find_first_of("\r\n", at);
            continue;
        }
        for (const std::string_view command : {"\\input{", "\\input {", "\\input ", "\\include{", "\\subfile{"}) {
            if (!text.substr(at).starts_with(command)) continue;
            const std::string_view rest = text.substr(at + command.size(), 1024);
            fs::path file = folder / rest.substr(0, rest.find_first_of(command.ends_with('{') ? "}" : " \t\r\n%"));
            if (!has_extension(file, {".tex"})) file += ".tex";
            if (std::error_code missing; fs::is_regular_file(file, missing)) files.push_back(file.lexically_normal());
        }
        at += 2;
    }
    return files;
}

}  // namespace everypath::verify
