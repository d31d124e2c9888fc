// Text that a user wrote, places in it, and errors about those places.
#pragma once

#include <cstddef>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace everypath::verify {

inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;

class Source {
public:
    Source(std::string name, std::string text);

    const std::string& name() const { return name_; }
    const std::string& text() const { return text_; }
    /// Counted from 1.
    std::size_t line_of(std::size_t offset) const;
    std::size_t start_of_line(std::size_t line) const { return line_starts_[line - 1]; }

private:
    std::string name_;
    std::string text_;
    std::vector<std::size_t> line_starts_;
};

struct Span {
    const Source* source = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;

    std::string_view text() const { return std::string_view(source->text()).substr(begin, end - begin); }
    /// On one line, without comments.
    std::string compact_text() const;
    Span through(const Span& last) const { return {source, begin, last.end}; }
};

struct Place {
    std::string file;
    /// Counted from 1, the column in characters. Zero when the whole file is meant.
    std::size_t line = 0;
    std::size_t column = 0;

    static Place of(const Span& span);
};

/// Bad input. The message says what is wrong and how to mend it.
struct InputError : std::runtime_error {
    InputError(const Span& span, const std::string& message);
    InputError(std::string file, const std::string& message) : std::runtime_error(message), place{std::move(file)} {}

    /// FILE:LINE:COLUMN: error: MESSAGE, then the line with the place marked.
    std::string render() const;
    /// The same, with a remark in brackets after the message.
    InputError with_remark(const std::string& remark) const;

    Place place;
    std::string excerpt;
};

/// The extensions are in lower case, and the name's may be in any.
bool has_extension(const std::filesystem::path& name, std::initializer_list<std::string_view> extensions);

/// Reads a file, or standard input for "-".
Source read_source(const std::filesystem::path& path);

/// The text with control characters and broken UTF-8 replaced, so that it cannot steer a terminal.
std::string printable(std::string_view text);
/// How many columns of a terminal it takes.
std::size_t display_width(std::string_view text);

}  // namespace everypath::verify
