#include "language/markdown.hpp"

#include <md4c.h>

#include <algorithm>

namespace everypath::verify {

namespace {

struct Extraction {
    std::string_view document;
    std::string code;
    bool is_in_fence = false;
    /// What closes the open HTML comment or <pre>, in which a fence is not meant to run.
    std::string_view closing{};
    /// The first fence that other HTML has swallowed.
    std::string_view swallowed{};
};

/// Also as Pandoc and Quarto write it, {.everypath} and {everypath}, and in any case.
bool names_the_language(std::string_view tag) {
    tag.remove_prefix(std::min(tag.size(), tag.find_first_not_of("{.")));
    std::string word(tag.begin(), std::ranges::find_if(tag, [](unsigned char byte) {
                         return byte > 127 || byte == '}' || byte == ',';
                     }));
    std::ranges::transform(word, word.begin(), [](unsigned char letter) { return std::tolower(letter); });
    return word == "everypath";
}

int enter_block(MD_BLOCKTYPE type, void* detail, void* data) {
    const auto* code = type == MD_BLOCK_CODE ? static_cast<const MD_BLOCK_CODE_DETAIL*>(detail) : nullptr;
    static_cast<Extraction*>(data)->is_in_fence =
        code != nullptr && names_the_language({code->lang.text, code->lang.size});
    return 0;
}

int leave_block(MD_BLOCKTYPE /*type*/, void* /*detail*/, void* data) {
    static_cast<Extraction*>(data)->is_in_fence = false;
    return 0;
}

int ignore_span(MD_SPANTYPE /*type*/, void* /*detail*/, void* /*data*/) { return 0; }

void note_html(Extraction& extraction, std::string_view line) {
    if (extraction.closing.empty() && line.contains("<!--")) extraction.closing = "-->";
    if (extraction.closing.empty() && line.contains("<pre")) extraction.closing = "</pre>";
    if (!line.contains(extraction.closing)) return;
    extraction.closing = {};
    if (!extraction.swallowed.empty() || !(line.starts_with("```") || line.starts_with("~~~"))) return;
    const std::string_view tag = line.substr(std::min(line.size(), line.find_first_not_of("`~ ")));
    if (names_the_language(tag.substr(0, tag.find(' ')))) extraction.swallowed = line;
}

int copy_text(MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* data) {
    Extraction& extraction = *static_cast<Extraction*>(data);
    // Line ends and indents come from md4c's own strings.
    const std::less<> is_before;
    const char* const first = extraction.document.data();
    if (is_before(text, first) || !is_before(text, first + extraction.document.size())) return 0;
    if (extraction.is_in_fence) std::copy_n(text, size, extraction.code.begin() + (text - first));
    if (type == MD_TEXT_HTML) note_html(extraction, {text, size});
    return 0;
}

}  // namespace

Source fenced_code(const Source& document) {
    Extraction extraction{document.text(), document.text()};
    std::ranges::replace_if(extraction.code, [](char byte) { return byte != '\n' && byte != '\r'; }, ' ');
    const std::string_view body = extraction.document.substr(extraction.document.starts_with("\ufeff") ? 3 : 0);
    const MD_PARSER parser{0, 0, enter_block, leave_block, ignore_span, ignore_span, copy_text, nullptr, nullptr};
    if (md_parse(body.data(), static_cast<MD_SIZE>(body.size()), &parser, &extraction) != 0)
        throw InputError(document.name(), "it could not be read as Markdown");
    if (!extraction.swallowed.empty()) {
        const auto begin = static_cast<std::size_t>(extraction.swallowed.data() - extraction.document.data());
        throw InputError(Span{&document, begin, begin + extraction.swallowed.size()},
                         "Markdown takes this fence as part of the HTML above it; put an empty line before it");
    }
    return {document.name(), std::move(extraction.code)};
}

}  // namespace everypath::verify
