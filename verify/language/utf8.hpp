#pragma once

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

namespace everypath::verify {

struct Character {
    /// Negative for a byte that is not UTF-8.
    int code = 0;
    std::size_t bytes = 0;
};

/// A character of no bytes at the end of the text.
inline Character first_character(std::string_view text) {
    Character result;
    if (text.empty()) return result;
    const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                        static_cast<utf8proc_ssize_t>(text.size()), &result.code);
    return bytes > 0 ? Character{result.code, static_cast<std::size_t>(bytes)} : Character{-1, 1};
}

inline std::u32string characters_of(std::string_view text) {
    std::u32string result;
    for (Character next; (next = first_character(text)).bytes > 0; text.remove_prefix(next.bytes))
        result += next.code < 0 ? U'\uFFFD' : static_cast<char32_t>(next.code);
    return result;
}

/// In a normal form such as utf8proc_NFC; unchanged if it is not UTF-8.
inline std::string normalised(utf8proc_uint8_t* (*form)(const utf8proc_uint8_t*), const std::string& text) {
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> result(
        form(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
    return result ? reinterpret_cast<const char*>(result.get()) : text;
}

inline std::string to_utf8(char32_t code) {
    std::string bytes(4, '\0');
    bytes.resize(static_cast<std::size_t>(
        utf8proc_encode_char(static_cast<int>(code), reinterpret_cast<utf8proc_uint8_t*>(bytes.data()))));
    return bytes;
}

}  // namespace everypath::verify
