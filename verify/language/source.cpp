#include "language/source.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "language/utf8.hpp"

namespace everypath::verify {

namespace {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// Of a long line, an error quotes this many bytes on each side.
constexpr std::size_t quoted_bytes = 100;

std::string quote(const Span& span, std::size_t line) {
    const std::string_view text = span.source->text();
    const auto boundary = [&](std::size_t at) {
        while (at > 0 && at < text.size() && (static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80) --at;
        return at;
    };
    const std::size_t first =
        std::max(span.source->start_of_line(line), boundary(span.begin - std::min(span.begin, quoted_bytes)));
    const std::size_t last =
        std::min({text.find_first_of("\r\n", span.begin), text.size(), boundary(span.begin + quoted_bytes)});
    const std::size_t indent = display_width(printable(text.substr(first, span.begin - first)));
    const std::size_t marked = display_width(printable(text.substr(span.begin, std::min(span.end, last) - span.begin)));
    return "    " + printable(text.substr(first, last - first)) + "\n    " + std::string(indent, ' ') +
           std::string(std::max<std::size_t>(marked, 1), '^') + "\n";
}

}  // namespace

Source::Source(std::string name, std::string text) : name_(std::move(name)), text_(std::move(text)), line_starts_{0} {
    if (text_.starts_with(byte_order_mark)) text_.erase(0, byte_order_mark.size());
    for (std::size_t at = 0; at < text_.size(); ++at)
        if (text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n')) line_starts_.push_back(at + 1);
}

std::size_t Source::line_of(std::size_t offset) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

std::string Span::compact_text() const {
    std::string result;
    bool in_comment = false;
    for (const char byte : text()) {
        in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
        const bool blank = in_comment || byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
        if (!blank || !result.ends_with(' ')) result += blank ? ' ' : byte;
    }
    return result;
}

Place Place::of(const Span& span) {
    const std::size_t line = span.source->line_of(span.begin);
    const Span before{span.source, span.source->start_of_line(line), span.begin};
    const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; };
    return {span.source->name(), line,
            static_cast<std::size_t>(std::ranges::count_if(before.text(), starts_character)) + 1};
}

InputError::InputError(const Span& span, const std::string& message)
    : std::runtime_error(message), place(Place::of(span)), excerpt(quote(span, place.line)) {}

std::string InputError::render() const {
    const std::string where =
        place.line == 0 ? "" : ":" + std::to_string(place.line) + ":" + std::to_string(place.column);
    return printable(place.file + where + ": error: " + what()) + "\n" + excerpt;
}

InputError InputError::with_remark(const std::string& remark) const {
    InputError error(place.file, what() + (" (" + remark + ")"));
    std::tie(error.place, error.excerpt) = std::tie(place, excerpt);
    return error;
}

bool has_extension(const std::filesystem::path& name, std::initializer_list<std::string_view> extensions) {
    std::string extension = name.extension().string();
    std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return std::ranges::contains(extensions, extension);
}

Source read_source(const std::filesystem::path& path) {
    const bool piped = path == "-";
    const std::string name = piped ? "<stdin>" : path.string();
    const auto close = [](std::FILE* file) { return std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close)> opened(piped ? nullptr : std::fopen(path.c_str(), "rb"));
    std::FILE* file = piped ? stdin : opened.get();
    std::string text;
    std::array<char, 16384> buffer{};
    while (file != nullptr && std::feof(file) == 0 && std::ferror(file) == 0) {
        text.append(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
        if (text.size() > max_file_bytes) throw InputError(name, "the file passes the size limit of 16 MiB; split it");
    }
    if (file == nullptr || std::ferror(file) != 0)
        throw InputError(name, "cannot read it: " + std::generic_category().message(errno));
    if (text.contains('\0')) throw InputError(name, "this is UTF-16 or not text at all; save it as UTF-8 plain text");
    return {name, std::move(text)};
}

std::string printable(std::string_view text) {
    std::string result;
    for (const char32_t code : characters_of(text)) {
        if (code == '\t') result += ' ';
        else result += to_utf8(utf8proc_category(static_cast<int>(code)) == UTF8PROC_CATEGORY_CC ? U'\uFFFD' : code);
    }
    return result;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for (const char32_t code : characters_of(text))
        width += static_cast<std::size_t>(utf8proc_charwidth(static_cast<int>(code)));
    return width;
}

}  // namespace everypath::verify
