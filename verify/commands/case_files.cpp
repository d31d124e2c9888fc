#include "commands/case_files.hpp"

#include <algorithm>

#include "claims/checking.hpp"
#include "language/markdown.hpp"

namespace everypath::verify {

namespace fs = std::filesystem;

namespace {

/// Notepad saves a.case as a.case.txt.
bool is_checked(const fs::path& file) {
    return has_extension(has_extension(file, {".txt"}) ? file.stem() : file, {".case"}) || is_markdown(file);
}

/// In order, and without hidden files.
std::vector<fs::path> case_files_in(const fs::path& folder) {
    std::vector<fs::path> files;
    try {
        for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator();
             ++entry) {
            if (entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
            else if (is_checked(entry->path()) && !entry->is_directory() && !entry->is_other())
                files.push_back(entry->path());
        }
    } catch (const fs::filesystem_error& error) {
        throw InputError(folder.string(), "cannot read all of it: " + error.code().message());
    }
    if (files.empty()) throw InputError(folder.string(), "this folder holds no .case or .md files");
    std::ranges::sort(files);
    return files;
}

CaseResult check_file(const fs::path& path, const Settings& settings) {
    try {
        return check_case(read_source(path), settings);
    } catch (const InputError& error) {
        return {error.place.file, {}, error};
    }
}

}  // namespace

void check_path(const std::string& path, const Settings& settings, const std::function<void(CaseResult)>& take) {
    std::vector<fs::path> files{path};
    std::error_code unreadable;
    try {
        if (fs::is_directory(path, unreadable)) files = case_files_in(path);
    } catch (const InputError& error) {
        return take({error.place.file, {}, error});
    }
    // In a folder, a file without claims may be there to be included, so only the path as a whole must have some.
    bool is_empty = true;
    for (const fs::path& file : files) {
        CaseResult result = check_file(file, settings);
        if (!result.error && result.claims.empty()) continue;
        is_empty = false;
        take(std::move(result));
    }
    const std::string name = path == "-" ? "<stdin>" : path;
    if (is_empty) take({name, {}, InputError(name, "there are no claims here; add one, such as check E[x] <= 1")});
}

}  // namespace everypath::verify
